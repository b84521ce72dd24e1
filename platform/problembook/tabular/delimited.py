"""CSV and TSV, read strictly so that a lost quote mark spoils one row and no more."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Self

from problembook.tabular.columns import Schema
from problembook.tabular.header import SEARCHED_ROWS, STRAY_ROW, Header, find_header
from problembook.tabular.limits import MAX_BYTES, UnreadableFile
from problembook.tabular.records import Record
from problembook.tabular.spreadsheet_damage import find_damage_in_text
from problembook.tabular.text import read_lines

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
_ONE_WORD = re.compile(r"[\w./:#-]+")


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
        self.row.append(self._returned.popleft() if self._returned else next(self._unread))
        return self.row[-1]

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
    header = find_header([names], schema)
    header.check(schema)
    lines.advance(len(lines.row))
    yield from _read_body(lines, separator, header, range(len(header.names), len(names) + 1))


def _read_body(lines: _Lines, separator: str, header: Header, widths: range) -> Iterator[Record]:
    while (row := _read_row(lines, separator)) is None or lines.row:
        start = lines.row_start
        if row is None:
            row = _split_loosely(lines.row[0], separator)
            _skip_broken_row(lines, separator, widths, starts_with_word=bool(_ONE_WORD.fullmatch(row[0])))
            fault = 'A quote mark (") is missing, or one inside a cell is not doubled ("").'
            if lines.row_start > start + 1:
                fault += f" Lines {start} to {lines.row_start - 1} cannot be read."
            yield Record(f"line {start}", header.name_cells(row), fault)
            continue
        lines.advance(len(lines.row))
        if header.is_data(row):
            fault = "" if len(row) in widths else _wrong_width(len(row), widths[-1], _SEPARATORS[separator])
            yield Record(f"line {start}", header.name_cells(row), fault, find_damage_in_text)


def _read_row(lines: _Lines, separator: str) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


def _split_loosely(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _skip_broken_row(lines: _Lines, separator: str, widths: range, *, starts_with_word: bool) -> None:
    """Go to the next line that starts a row: an open quote may have swallowed good ones.

    A line of prose can have just the right number of commas, so a row must also look like one: no formula
    cut in two, no closing quote left over, and an id in front if the broken row has one.
    """
    while True:
        lines.advance(1)
        row = _read_row(lines, separator)
        if not lines.row:
            return
        if (
            row
            and len(row) in widths
            and (_ONE_WORD.fullmatch(row[0].strip()) or not starts_with_word)
            and not any(
                (cell.count("$") - cell.count(r"\$")) % 2 or cell.count('"') % 2 > cell.count('\\"')
                for cell in row
            )
        ):
            lines.advance(0)
            return


def _wrong_width(found: int, expected: int, separator: str) -> str:
    return (
        f"It has {found} {'cell' if found == 1 else 'cells'}, and the header has {expected}. Give every "
        f'column a cell, and put quote marks (") around text that holds a {separator} or a line break.'
    )
