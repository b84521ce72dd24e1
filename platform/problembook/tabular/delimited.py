"""CSV and TSV, read strictly so that a lost quote mark spoils one row and no more."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

from problembook.tabular.apostrophes import is_protected
from problembook.tabular.columns import Schema
from problembook.tabular.header import SEARCHED_ROWS, STRAY_ROW, Header, find_header
from problembook.tabular.limits import MAX_BYTES, MAX_COLUMNS, UnreadableFile
from problembook.tabular.records import Record
from problembook.tabular.spreadsheet_damage import find_damage_in_text
from problembook.tabular.text import read_lines

MAX_IN_ROW = 1_000_000  # Lines in a row, and separators in a line. Each is an object in memory.
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
_ID = re.compile(r"[\w./:#-]{0,100}\d[A-Za-z]?")
_QUOTED_CELL = re.compile(r'(?<![^,;\t ])"(?:[^"]++|"")*+"')
_SPLIT_FORMULA = 'A formula is split between two cells. Put quote marks (") around the text that holds it.'
_BROKEN_QUOTE = 'A quote mark (") is missing, or one inside a cell is not doubled ("").'


@dataclass(frozen=True)
class _Layout:
    separator: str
    widths: range  # the header may end in empty cells, which a row need not have
    padded: bool  # with a space after each separator


class _Lines:
    """A file's lines, with a way back into a row that turned out to be broken."""

    def __init__(self, content: bytes) -> None:
        self._unread = read_lines(content)
        self._returned: deque[str] = deque()
        self._rereading_allowance = 4 * len(content) + 10_000_000
        self.row: list[str] = []
        self.row_start = 1

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._unread)
        self.row.append(line)
        is_wide = len(line) > MAX_IN_ROW and sum(map(line.count, _SEPARATORS)) > MAX_IN_ROW
        if is_wide or len(self.row) > MAX_IN_ROW:
            number = self.row_start + (len(self.row) - 1 if is_wide else 0)
            raise UnreadableFile(
                f"The row at line {number} has over {MAX_IN_ROW:,} lines or separators. "
                "Look there for a lost quote mark."
            )
        return line

    def advance(self, count: int) -> None:
        """Start the next row `count` lines after the start of this one."""
        again = self.row[count:]
        self._rereading_allowance -= sum(map(len, again))
        if self._rereading_allowance < 0:
            raise UnreadableFile(
                f"Too many quote marks are left open, as on line {self.row_start}. Export the file again."
            )
        self._returned.extendleft(reversed(again))
        self.row_start += count
        self.row = []


def read_delimited(content: bytes, schema: Schema) -> Iterator[Record]:
    csv.field_size_limit(MAX_BYTES)  # process-wide, and 128 kB by default
    lines = _Lines(content)
    top = list(islice(lines, SEARCHED_ROWS))
    tables = {separator: [_split_loosely(line, separator) for line in top] for separator in _SEPARATORS}
    headers = {separator: find_header(rows, schema) for separator, rows in tables.items()}
    separator = max(headers, key=lambda each: (headers[each].score, len(headers[each].names)))
    header, rows = headers[separator], tables[separator]
    header.check(schema)
    for index in header.strays(rows):
        if not top[index].startswith("#"):
            yield Record(f"line {index + 1}", header.name_cells(rows[index]), STRAY_ROW)
    # The header's own line may go on, if a column's name has a line break in it.
    lines.advance(header.index)
    names = _read_row(lines, separator) or rows[header.index]
    padded = f"{separator} " in lines.row[0]
    header = find_header([names], schema)
    header.check(schema)
    lines.advance(len(lines.row))
    layout = _Layout(separator, range(len(header.names), len(names) + 1), padded)
    yield from _read_body(lines, layout, header)


def _read_body(lines: _Lines, layout: _Layout, header: Header) -> Iterator[Record]:
    while (row := _read_row(lines, layout.separator)) is None or lines.row:
        start = lines.row_start
        if row is not None and not header.is_data(row):
            lines.advance(len(lines.row))
        elif row is not None and len(row) in layout.widths:
            fault = _SPLIT_FORMULA if _splits_formula(lines.row, layout) else ""
            lines.advance(len(lines.row))
            yield _record(f"line {start}", header, row, fault)
        else:
            fault = _BROKEN_QUOTE if row is None else _wrong_width(len(row), layout)
            cells = row or _split_loosely(lines.row[0], layout.separator)
            lines.advance(len(lines.row) if row else 1)
            _skip_to_next_row(lines, layout, cells[0].strip())
            if lines.row_start > start + 1:
                fault += f" Lines {start} to {lines.row_start - 1} cannot be read."
            yield Record(f"line {start}", header.name_cells(cells), fault)


def _record(place: str, header: Header, row: list[str], fault: str) -> Record:
    protected = {cell for cell in row if is_protected(cell)}

    def find_damage(text: str, exact: bool) -> str:
        return "" if f"'{text}" in protected and text not in row else find_damage_in_text(text, exact)

    texts = [cell[1:] if cell in protected else cell for cell in row]
    return Record(place, header.name_cells(texts), fault, find_damage)


def _read_row(lines: _Lines, separator: str) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


def _split_loosely(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])[: MAX_COLUMNS + 1]


def _skip_to_next_row(lines: _Lines, layout: _Layout, first_cell: str) -> None:
    """Pass over the rest of a broken row, but not the good ones that its open quote may have swallowed."""
    has_id = _ID.fullmatch(first_cell)
    while (row := _read_row(lines, layout.separator)) is None or lines.row:
        first = lines.row[0].partition(layout.separator)[0].strip(' "')
        # An id like the broken row's marks a row even if that is broken too, so that each gets its message.
        if has_id and _shape(first) == _shape(first_cell):
            break
        fits = row and len(row) in layout.widths and not (has_id and " " in first)
        if fits and not _is_prose(lines.row, layout):
            break
        lines.advance(1)
    lines.advance(0)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _is_prose(row_lines: list[str], layout: _Layout) -> bool:
    """A line from inside a cell can have just the right number of commas. It seldom looks like a row."""
    unquoted = _unquoted(row_lines)
    spaced = ", " in unquoted and layout.separator == "," and not layout.padded
    return spaced or '"' in unquoted or any(cell.count("$") % 2 for cell in unquoted.split(layout.separator))


def _splits_formula(row_lines: list[str], layout: _Layout) -> bool:
    """As in `q1,Let $x, y$ be real`, which has three cells by chance. `$5` is taken for a price."""
    cells = _unquoted(row_lines).split(layout.separator)
    open_cells = [cell for cell in cells if (cell.count("$") - cell.count(r"\$")) % 2]
    return len(open_cells) > 1 and not re.search(r"\$\d", open_cells[1])


def _unquoted(row_lines: list[str]) -> str:
    return _QUOTED_CELL.sub("", "".join(row_lines))


def _wrong_width(found: int, layout: _Layout) -> str:
    return (
        f"It has {found} {'cell' if found == 1 else 'cells'}, and the header has {layout.widths[-1]}. "
        f'Give every column a cell, and put quote marks (") around text that holds a '
        f"{_SEPARATORS[layout.separator]} or a line break."
    )
