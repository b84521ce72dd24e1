"""Finds the row of column names in a sheet or a delimited file, below any title."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from problembook.tabular.columns import Schema
from problembook.tabular.limits import MAX_COLUMNS, UnreadableFile
from problembook.tabular.records import Cell

SEARCHED_ROWS = 50


@dataclass(frozen=True)
class Header:
    index: int
    names: list[str]
    score: int

    def check(self, schema: Schema) -> None:
        if not self.score:
            raise UnreadableFile(schema.missing_essential(self.names))
        if len(self.names) > MAX_COLUMNS:
            raise UnreadableFile(
                f"The table has over {MAX_COLUMNS} columns. Remove those that are not needed."
            )
        if conflict := schema.match(self.names).conflict:
            raise UnreadableFile(conflict)

    def name_cells(self, row: Sequence[Cell]) -> list[tuple[str, Cell]]:
        return [
            (name or f"column {number}", cell)
            for number, (name, cell) in enumerate(zip(self.names, row, strict=False), 1)
            if name or _is_filled(cell)
        ]

    def is_data(self, row: Sequence[Cell]) -> bool:
        """Empty rows are not, nor is the header again, as in two files joined together."""
        return any(map(_is_filled, row)) and _names(row) != self.names

    def strays(self, rows: Sequence[Sequence[Cell]]) -> Iterator[int]:
        """The rows above the header that are too full to be a title, as after a careless sort."""
        full = max(3, self.score)
        return (index for index in range(self.index) if sum(map(_is_filled, rows[index])) >= full)


STRAY_ROW = "It stands above the column names. Move it below them, or delete it."


def find_header(rows: Sequence[Sequence[Cell]], schema: Schema) -> Header:
    """The first row that names most fields; failing that, with a score of 0, the first of the fullest."""
    headers = [Header(i, names, schema.header_score(names)) for i, names in enumerate(map(_names, rows))]
    return max(
        headers,
        key=lambda header: (header.score, 0 if header.score else len(header.names)),
        default=Header(0, [], 0),
    )


def _names(row: Sequence[Cell]) -> list[str]:
    names = [
        cell.strip().lstrip("\ufeff") if isinstance(cell, str) else "" for cell in row[: MAX_COLUMNS + 1]
    ]
    while names and not names[-1]:
        names.pop()
    return names


def _is_filled(cell: Cell) -> bool:
    return bool(cell) and not (isinstance(cell, str) and cell.isspace())
