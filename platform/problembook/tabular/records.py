"""What every format's reader yields: named cells, before anything is known of their meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Unusable:
    """A cell that cannot be read as text. It spoils its row only if its column is used."""

    reason: str  # continues "“Answer” ..."


Cell = str | list[str] | Unusable | None


def texts_of(cell: Cell) -> list[str]:
    return [cell] if isinstance(cell, str) else cell if isinstance(cell, list) else []


@dataclass(frozen=True)
class Record:
    place: str
    cells: Sequence[tuple[str, Cell]] = ()
    # Why the record cannot be read. Its cells then serve only to name it.
    fault: str = ""
    # Looks for the format's own kind of damage in a cell's text, given whether the field is exact.
    find_damage: Callable[[str, bool], str] | None = None

    def texts(self) -> list[str]:
        return [text for _, cell in self.cells for text in texts_of(cell)]


@dataclass(frozen=True)
class Ignored:
    """A part of the file that holds no records, to be listed with the ignored columns."""

    name: str
