"""The parts of a question in the order in which a reader meets them, for the formats that are read."""

from dataclasses import dataclass

from questions.answers import answer_markup
from releases.formats.book import Book, Row

_LANGUAGES = {"lean4": "Lean 4", "hol-light": "HOL Light", "coq": "Coq"}


@dataclass(frozen=True)
class Part:
    heading: str
    text: str  # Markdown with LaTeX, unless it is code.
    is_code: bool = False


def question_parts(row: Row) -> list[Part]:
    language = _LANGUAGES.get(row["kind"], "")
    return _filled(
        Part("", row["statement"]),
        *(Part(f"Subquestion {number}", text) for number, text in enumerate(row.get("subquestions", ()), 1)),
        Part(f"{language} header".strip(), row.get("header", ""), is_code=True),
        Part(f"{language} statement".strip(), row.get("formal_statement", ""), is_code=True),
    )


def answer_parts(row: Row) -> list[Part]:
    """Empty for a book without answers."""
    answer, language = row.get("answer", ""), _LANGUAGES.get(row["kind"])
    return _filled(
        Part(f"{language} proof", answer, is_code=True)
        if language
        else Part("Answer", answer_markup(answer)),
        Part("Also accepted", "; ".join(map(answer_markup, row.get("also_accept", ())))),
        Part(
            "Variables",
            "; ".join(row.get("variables", "").splitlines()).replace(">=", "≥").replace("<=", "≤"),
        ),
        Part("Tolerance", row.get("tolerance", "")),
        *(
            Part(f"Answer to subquestion {number}", answer_markup(text))
            for number, text in enumerate(row.get("subanswers", ()), 1)
        ),
        Part("Proof" if row["kind"] == "proof" else "Solution", row.get("solution", "")),
        Part("Marking guide", row.get("marking_guide", "")),
        Part("References", row.get("references", "")),
    )


def is_plain(title: str) -> bool:
    """As on the site, a title is read as markup only if it has LaTeX in it."""
    return "$" not in title and "\\" not in title


def imprint(book: Book) -> list[str]:
    """What stands under the title."""
    facts = [
        book.version and f"Version {book.version}",
        book.date.isoformat(),
        f"{book.size:,} {'question' if book.size == 1 else 'questions'}",
        "with answers" if book.with_answers else "without answers",
        book.licence and f"licence: {book.licence}",
    ]
    return list(filter(None, facts))


def _filled(*parts: Part) -> list[Part]:
    return [part for part in parts if part.text.strip()]
