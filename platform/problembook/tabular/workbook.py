"""XLSX workbooks: every visible sheet that has the expected columns."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice, pairwise
from typing import Any

import openpyxl

from problembook.tabular.archive import Archive, open_archive, read_member
from problembook.tabular.columns import Schema
from problembook.tabular.header import SEARCHED_ROWS, STRAY_ROW, Header, find_header
from problembook.tabular.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES, UnreadableFile
from problembook.tabular.records import Cell, Ignored, Record, Unusable
from problembook.tabular.spreadsheet_damage import CURE, number_as_typed
from problembook.tabular.text import excerpt
from problembook.tabular.workbook_text import MAX_LENGTH, rejoined, unescaped

_NOT_A_WORKBOOK = (
    "The file is not an XLSX workbook, or is damaged or protected by a password. "
    "Save it again as an Excel workbook (.xlsx), with no password."
)
_EXCEL_ROWS = 1_048_576
MAX_ROW_BYTES = 8 * 2**20
MAX_ROWS_AND_TEXTS = 4_000_000
_PARSED_PART = re.compile(r"xl/(?:worksheets/[^/]+|sharedStrings|styles|workbook)\.xml")
_END_OF_ROW_OR_TEXT = re.compile(rb"</(?:\w+:)?(?:row|si)>")


def read_workbook(content: bytes, schema: Schema) -> Iterator[Record | Ignored]:
    _check_rows_fit(open_archive(content, max_unpacked=MAX_UNPACKED_BYTES, otherwise=_NOT_A_WORKBOOK))
    with _refusing_damage():
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    headers = {
        sheet.title: find_header(list(islice(_rows(sheet), SEARCHED_ROWS)), schema)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    best = max(headers.values(), key=lambda header: header.score, default=Header(0, [], 0))
    best.check(schema)
    # One familiar word on a sheet of notes does not make it a second table.
    tables = {title: header for title, header in headers.items() if header.score >= min(best.score, 2)}
    for sheet in book.worksheets:
        name = f"sheet “{excerpt(sheet.title)}”"
        if header := tables.get(sheet.title):
            header.check(schema)
            yield from _read_sheet(sheet, header, f"{name}, row" if len(tables) > 1 else "row")
        elif sheet.title not in headers or headers[sheet.title].names:
            yield Ignored(f"all of {name}")


def _check_rows_fit(archive: Archive) -> None:
    """openpyxl builds a whole row before it yields it, at up to a hundred times the size of its XML."""
    for name in filter(_PARSED_PART.fullmatch, archive.namelist()):
        xml = read_member(archive, name) or b""
        ends = chain([0], (end.end() for end in _END_OF_ROW_OR_TEXT.finditer(xml)), [len(xml)])
        for count, (start, end) in enumerate(pairwise(ends)):
            if end - start > MAX_ROW_BYTES or count > MAX_ROWS_AND_TEXTS:
                raise UnreadableFile(
                    f"The workbook has a row or a text of over {MAX_ROW_BYTES // 2**20} MiB, "
                    f"or over {MAX_ROWS_AND_TEXTS:,} of them. Import it as JSON Lines."
                )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception:  # openpyxl has no error of its own for a malformed file
        raise UnreadableFile(_NOT_A_WORKBOOK) from None


def _read_sheet(sheet: Any, header: Header, place: str) -> Iterator[Record]:
    rows = _rows(sheet)
    top = list(islice(rows, header.index + 1))
    for index in header.strays(top):
        yield Record(f"{place} {index + 1}", header.name_cells(top[index]), STRAY_ROW)
    for number, row in enumerate(rows, len(top) + 1):
        if header.is_data(row):
            cells = header.name_cells(row + [""] * (len(header.names) - len(row)))
            yield Record(f"{place} {number}", rejoined(cells))


def _rows(sheet: Any) -> Iterator[list[Cell]]:
    sheet.reset_dimensions()  # some programs record too small a range, which would hide rows
    with _refusing_damage():
        for row in islice(sheet.iter_rows(), _EXCEL_ROWS):
            yield [_read_cell(cell) for cell in row[: MAX_COLUMNS + 1]]


def _read_cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    match cell.data_type:
        case "f":
            shown = f" ({excerpt(value, 40)})" if isinstance(value, str) else ""
            return Unusable(f"is a spreadsheet formula{shown}. {CURE}")
        case "d":
            shown = str(value).removesuffix(" 00:00:00")
            return Unusable(f"was turned into a date or time ({shown}) by the spreadsheet. {CURE}")
        case "e":
            return Unusable(f"is a spreadsheet error ({excerpt(value)}). {CURE}")
        case "b":
            return "true" if value else "false"
        case "n":
            return number_as_typed(value, cell.number_format)
    text = unescaped(value)
    if len(text) == MAX_LENGTH:
        return Unusable("was cut off at the 32,767 characters that a cell can hold. Import it as JSON Lines.")
    return text
