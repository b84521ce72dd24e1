"""What a format is given to write. Whatever must stay secret has been left out already."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from problembook.tables import Table

Row = Mapping[str, Any]
LIST_FIELDS = ("tags", "authors", "also_accept", "subquestions", "subanswers")


@dataclass(frozen=True)
class Credit:
    name: str
    affiliation: str = ""
    orcid: str = ""

    @property
    def name_parts(self) -> tuple[str, str, str]:
        """Given names, particle and family name, as BibTeX reads them: "Bartel", "van der", "Waerden"."""
        before, comma, given = self.name.partition(",")
        words = before.split()
        small = [place for place, word in enumerate(words[:-1]) if word[0].islower()]
        end = small[-1] + 1 if small else 0 if comma else len(words) - 1
        start = 0 if comma else small[0] if small else end
        return given.strip() or " ".join(words[:start]), " ".join(words[start:end]), " ".join(words[end:])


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

    - Always: id, kind, statement, macros (every definition that the row needs), tags and authors.
    - With answers: title, answer, answer_type, variables, tolerance, also_accept, solution, references,
      script and script_language.
    - If the project has proof questions: header, formal_statement, time_limit and subquestions, and with
      answers also marking_guide and subanswers.

    The `LIST_FIELDS` are lists of strings, and every other value is a string. For the kind `proof`,
    `solution` is the reference proof. For the formal kinds, header, formal_statement and answer are code.
    """
    prompt: str  # A solver's prompt, in which the question replaces {statement}.
    tables: Sequence[Table]  # The results; none if no stage has run.
