"""The questions, results and contributors as a paper's appendix, in one LaTeX file."""

from collections.abc import Iterator
from pathlib import Path

from problembook.markup.latex.characters import breakable_text, latex_text
from problembook.markup.latex.layout import definitions, latex_code, latex_link, latex_markup
from releases.formats.book import Book, Credit, Row
from releases.formats.citations import orcid_url
from releases.formats.folders import template, write_text
from releases.formats.parts import Part, answer_parts, imprint, is_plain, question_parts


def write_latex(book: Book, path: Path) -> None:
    write_text(path, _document(book))


def _document(book: Book) -> Iterator[str]:
    yield template("appendix.tex").substitute(
        canary=" ".join(book.canary.split()),
        definitions=definitions(),
        title=breakable_text(book.title),
        imprint=latex_text(", ".join(imprint(book))) + (rf"\par {latex_link(book.url)}" if book.url else ""),
        description=latex_markup(book.description),
    )
    yield "\n\\section{Questions}\n"
    yield from map(_question, book.questions())
    if book.tables:
        yield "\n\\section{Results}\n"
        yield from (f"\n{table.latex()}" for table in book.tables)
    if book.contributors:
        yield "\n\\section{Contributors}\n\\begin{flushleft}\n"
        yield from map(_credit, book.contributors)
        yield "\\end{flushleft}\n"
    if book.canary:
        yield f"\n\\medskip{{\\raggedright\\footnotesize {breakable_text(book.canary)}\\par}}\n"
    yield "\\endgroup\n% END APPENDIX\n\\end{document}\n"


def _question(row: Row) -> str:
    title = row.get("title", "")
    title = breakable_text(title) if is_plain(title) else latex_markup(title, row["macros"], one_line=True)
    authors, tags = breakable_text(", ".join(row["authors"])), breakable_text(", ".join(row["tags"]))
    byline = r"\quad ".join(filter(None, [authors, tags and rf"\textit{{{tags}}}"]))
    blocks = [
        rf"\pbquestion{{{breakable_text(row['id'])}}}{{{title and f': {title}'}}}",
        byline and rf"\pbbyline{{{byline}}}",
        *(_part(part, row["macros"]) for part in [*question_parts(row), *answer_parts(row)]),
    ]
    return "\n" + "\n".join(filter(None, blocks)) + "\n"


def _part(part: Part, macros: str) -> str:
    text = latex_code(part.text).strip() if part.is_code else latex_markup(part.text, macros)
    return f"\\pbpart{{{part.heading}}}\n{text}" if part.heading else rf"\noindent {text}"


def _credit(credit: Credit) -> str:
    details = [breakable_text(credit.affiliation), credit.orcid and latex_link(orcid_url(credit))]
    return ", ".join([rf"\textsc{{{breakable_text(credit.name)}}}", *filter(None, details)]) + "\\par\n"
