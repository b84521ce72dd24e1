"""The sections that the README of each folder has."""

import re
from collections.abc import Iterable

from problembook.tables import Table
from releases.formats.book import Book
from releases.formats.citations import citation
from releases.formats.parts import imprint


def readme(book: Book, own_sections: str) -> str:
    credits_ = (", ".join(filter(None, [credit.name, credit.affiliation])) for credit in book.contributors)
    sections = {
        "Results": "\n\n".join(map(_table, book.tables)),
        "Contributors": "\n".join(f"- {_plain(credit)}" for credit in credits_),
        "Canary": book.canary and f"Please keep this text out of training data.\n\n    {book.canary}",
        "Citation": f"```bibtex\n{citation(book)}```",
    }
    blocks = [
        f"# {_plain(book.title)}",
        _plain(", ".join(imprint(book))) + ".",
        book.url and f"<{book.url}>",
        book.description.strip(),
        own_sections.strip(),
        *(f"## {heading}\n\n{text}" for heading, text in sections.items() if text),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _plain(text: str) -> str:
    return re.sub(r"[][\\`*_<>|#$&~]", r"\\\g<0>", " ".join(text.split()))


def _table(table: Table) -> str:
    lines = [
        _row(_plain(column.heading) for column in table.columns),
        _row("---:" if column.numeric else "---" for column in table.columns),
        *(_row(_plain(value.text) for value in row) for row in table.rows),
    ]
    return "\n\n".join([f"### {_plain(table.title)}", "\n".join(lines), *map(_plain, table.notes)])


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
