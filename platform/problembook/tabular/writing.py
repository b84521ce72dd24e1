"""Writes text so that a spreadsheet or LaTeX shows it as it is."""

import csv
import re
from collections.abc import Iterable
from typing import IO

_FORMULA = re.compile(r"\s*[-=+@']")
_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "–": "--",
}


def write_csv(rows: Iterable[Iterable[str | float | None]], file: IO[str]) -> None:
    """Numbers stay numbers, and text stays text."""
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )


def latex_text(text: str) -> str:
    """Plain text, such as a name, for pdflatex."""
    return "".join(_LATEX.get(character, character) for character in text)
