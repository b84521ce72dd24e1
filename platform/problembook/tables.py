"""A table of figures, which a page shows and which downloads as CSV or LaTeX. Plain Python."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from io import StringIO

from problembook.markup.latex.longtables import longtables
from problembook.tabular.writing import Figure, write_csv

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]{1,6})?")


@dataclass(frozen=True)
class Value:
    """`text` is for readers, and `figures` for programs: one for each of its column's `parts`."""

    text: str
    figures: Sequence[str | float | None] = ()
    behind: Mapping[str, object] | None = None  # The query that lists the attempts behind it.


@dataclass(frozen=True)
class Column:
    heading: str
    parts: Sequence[str] = ()  # Its headings in CSV, if it holds several figures.
    numeric: bool = True


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    notes: Sequence[str] = field(default_factory=list)

    def csv(self) -> str:
        headings = [part for column in self.columns for part in column.parts or [column.heading]]
        write_csv([headings, *map(self._figures, self.rows)], file := StringIO())
        return file.getvalue()

    def text(self) -> str:
        """For a terminal."""
        lines = [
            [column.heading for column in self.columns],
            *([value.text for value in row] for row in self.rows),
        ]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        pads = [str.rjust if column.numeric else str.ljust for column in self.columns]
        laid_out = (
            "  ".join(pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True))
            for line in lines
        )
        return "\n".join([self.title, *laid_out, *self.notes])

    def latex(self) -> str:
        """For pasting into a paper. Its first line names the packages that it needs."""
        return longtables(
            self.title,
            [column.heading for column in self.columns],
            [column.numeric for column in self.columns],
            [[value.text for value in row] for row in self.rows],
            self.notes,
        )

    def _figures(self, row: Sequence[Value]) -> list[Figure]:
        """In a numeric column, a figure that is given as text is still a number."""
        return [
            Decimal(figure)
            if column.numeric and _NUMBER.fullmatch(str(figure)) and isinstance(figure, str)
            else figure
            for value, column in zip(row, self.columns, strict=True)
            for figure in value.figures or [value.text]
        ]
