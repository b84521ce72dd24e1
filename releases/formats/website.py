"""The whole book as one web page that opens from disk."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

import problembook
from problembook.markup import render
from problembook.markup.elements import code_block, element, link
from problembook.tables import Table
from questions.headings import opening_words
from releases.formats.book import Book, Credit, Row
from releases.formats.citations import citation, orcid_url
from releases.formats.folders import FILES, template, write_checksums, write_text
from releases.formats.parts import Part, answer_parts, imprint, is_plain, question_parts

_ONE_PARAGRAPH = re.compile(r'<div class="markup"><p>(.*)</p>\s*</div>')
_STATIC = Path(problembook.__file__).with_name("static")
_ASSETS = ("katex/**/*", "problembook/markup.css", "problembook/math.js", "problembook/icon.svg")


def write_html(book: Book, folder: Path) -> None:
    write_text(folder / "index.html", (f"{piece}\n" for piece in _page(book)))
    for source in (path for pattern in _ASSETS for path in _STATIC.glob(pattern) if path.is_file()):
        target = folder / "assets" / source.relative_to(_STATIC)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    shutil.copyfile(FILES / "book.css", folder / "assets" / "book.css")
    write_checksums(folder)


def _page(book: Book) -> Iterator[str]:
    yield template("index.html").substitute(
        title=escape(book.title),
        imprint=escape(" · ".join(imprint(book))) + (book.url and f"<br>{link(book.url)}"),
        description=book.description and render(book.description),
    )
    entries, subjects = [], defaultdict(list)
    for number, row in enumerate(book.questions(), 1):
        reference = element("a", escape(row["id"]), href=f"#q{number}")
        entries.append(f"{reference} {_line(row.get('title') or opening_words(row['statement']), row)}")
        for tag in row["tags"]:
            subjects[tag].append(reference)
    sections: dict[str, Iterable[str]] = {
        "Questions": (_question(number, row) for number, row in enumerate(book.questions(), 1)),
        "Subjects": [_subjects(subjects)] if subjects else [],
        "Results": list(map(_table, book.tables)),
        "Contributors": [_list("plain", map(_credit, book.contributors))] if book.contributors else [],
        "Citation": [element("pre", escape(citation(book)))],
    }
    sections = {heading: pieces for heading, pieces in sections.items() if pieces}
    links = (element("a", heading, href=f"#{heading.lower()}") for heading in sections)
    yield element(
        "nav", f"<h2>Contents</h2>{_list('plain.sections', links)}{_list('plain.entries', entries)}"
    )
    yield "<main>"
    for heading, pieces in sections.items():
        yield f'<section id="{heading.lower()}"><h2>{heading}</h2>'
        yield from pieces
        yield "</section>"
    yield f"</main>{element('footer.quiet', escape(book.canary))}</body></html>"


def _question(number: int, row: Row) -> str:
    heading = element("a", f"Question {escape(row['id'])}", href=f"#q{number}")
    if row.get("title"):
        heading += f": {_line(row['title'], row)}"
    byline = " · ".join(filter(None, [", ".join(row["authors"]), ", ".join(row["tags"])]))
    answers = "".join(_part(part, row) for part in answer_parts(row))
    pieces = [
        element("h3", heading),
        element("p.quiet", escape(byline)),
        *(_part(part, row) for part in question_parts(row)),
        answers and element("details", f"<summary>Show the answer</summary>{answers}"),
    ]
    return element("article", "".join(pieces), id=f"q{number}")


def _part(part: Part, row: Row) -> str:
    html = element("div.markup", code_block(part.text)) if part.is_code else render(part.text, row["macros"])
    return (part.heading and element("h4.part", escape(part.heading))) + html


def _line(text: str, row: Row) -> str:
    paragraph = None if is_plain(text) else _ONE_PARAGRAPH.fullmatch(render(text, row["macros"]))
    return element("span.markup", paragraph[1] if paragraph else escape(text))


def _list(classes: str, items: Iterable[str]) -> str:
    return element(f"ul.{classes}", "\n".join(element("li", item) for item in items))


def _subjects(references: dict[str, list[str]]) -> str:
    entries = (
        element("dt", escape(tag)) + element("dd", ", ".join(references[tag]))
        for tag in sorted(references, key=str.casefold)
    )
    return element("dl", "\n".join(entries))


def _table(table: Table) -> str:
    def row(tag: str, texts: Iterable[str]) -> str:
        cells = zip(table.columns, texts, strict=True)
        return element(
            "tr", "".join(element(tag + ".numeric" * column.numeric, escape(text)) for column, text in cells)
        )

    head = element("thead", row("th", (column.heading for column in table.columns)))
    body = element("tbody", "\n".join(row("td", (value.text for value in values)) for values in table.rows))
    html = element("table", element("caption", escape(table.title)) + head + body)
    return element("div.results", html, tabindex=0) + "".join(
        element("p.quiet", escape(note)) for note in table.notes
    )


def _credit(credit: Credit) -> str:
    details = [escape(credit.affiliation), credit.orcid and link(orcid_url(credit))]
    return f"{escape(credit.name)} {element('span.quiet', ' · '.join(filter(None, details)))}"
