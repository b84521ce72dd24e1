"""Word-level differences between two texts of a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from questions.models import TEXT_FIELDS, Text

Piece = tuple[Literal["same", "removed", "added"], str]

MAX_WORDS = 5000  # Matching is quadratic at worst, so longer passages are shown as replaced whole.


@dataclass(frozen=True)
class FieldDiff:
    name: str
    label: str
    after: str
    pieces: list[Piece]


def compare(before: Text, after: Text) -> list[FieldDiff]:
    texts = {name: (as_typed(before, name), as_typed(after, name)) for name in TEXT_FIELDS}
    return [
        FieldDiff(name, str(before._meta.get_field(name).verbose_name), new, list(word_diff(old, new)))  # type: ignore[union-attr]
        for name, (old, new) in texts.items()
        if old != new
    ]


def as_typed(text: Text, name: str) -> str:
    value: str | list[str] = getattr(text, name)
    return value if isinstance(value, str) else (", " if name == "tags" else "\n").join(value)


def word_diff(old: str, new: str) -> Iterator[Piece]:
    """Lines are matched first, then the words within the lines that differ."""
    for same, old_lines, new_lines in _blocks(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        if same:
            yield "same", old_lines
            continue
        for same_words, removed, added in _blocks(_words(old_lines), _words(new_lines)):
            if same_words:
                yield "same", removed
                continue
            if removed:
                yield "removed", removed
            if added:
                yield "added", added


def _words(text: str) -> list[str]:
    return re.findall(r"\\?\w+|\s+|.", text)


def _blocks(old: list[str], new: list[str]) -> Iterator[tuple[bool, str, str]]:
    if len(old) + len(new) > 2 * MAX_WORDS:
        yield False, "".join(old), "".join(new)
        return
    for operation, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        yield operation == "equal", "".join(old[i:j]), "".join(new[k:m])
