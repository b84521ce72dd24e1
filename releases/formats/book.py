"""What a format is given to write. Whatever must stay secret has been left out already."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from problembook.tables import Table

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Credit:
    name: str
    affiliation: str = ""
    orcid: str = ""


@dataclass(frozen=True)
class Book:
    name: str  # A slug.
    title: str
    description: str  # Markdown with LaTeX.
    version: str  # Empty unless it is a release.
    date: date
    licence: str  # An SPDX id; empty if none has been chosen.
    url: str  # Of the release's public page; may be empty.
    canary: str
    contributors: Sequence[Credit]
    with_answers: bool
    size: int  # The number of questions.
    fields: Sequence[str]  # The keys of every question's row, in order.
    questions: Callable[[], Iterable[Row]]
    """Rows in the fields that `import-questions` reads, which can be walked many times.

    `tags`, `authors` and `also_accept` are lists of strings, and every other value is a string. Always there:
    id, kind, statement, macros, tags and authors. `macros` holds all the definitions that the row needs.
    """
    prompt: str  # A solver's prompt, in which the question replaces {statement}.
    tables: Sequence[Table]  # The results; none if no stage has run.
