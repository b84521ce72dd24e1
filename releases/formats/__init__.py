"""Writes a `Book` in each export format. Plain Python. See docs/formats.md."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from releases.formats import datafiles
from releases.formats.book import Book, Credit
from releases.formats.citations import citation
from releases.formats.folders import pack

__all__ = ["FORMATS", "Book", "Credit", "Format", "citation", "pack"]


@dataclass(frozen=True)
class Format:
    label: str
    summary: str
    suffix: str  # Of the download, which for a folder is the zip that `pack` makes.
    content_type: str
    needs_answers: bool
    write: Callable[[Book, Path], None]  # Makes the file or folder at a path that does not exist yet.
    is_folder: bool


FORMATS = {
    "jsonl": Format(
        "JSON Lines",
        "One question a line, for programs.",
        ".jsonl",
        "application/jsonl",
        needs_answers=False,
        write=datafiles.write_jsonl,
        is_folder=False,
    ),
}
