"""The rows as an XLSX workbook in which every cell is text."""

from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from problembook.errors import Refusal
from problembook.tabular.limits import MAX_COLUMNS
from problembook.tabular.workbook_text import column_names, into_cells
from questions.files.list_cells import readable_cell
from releases.formats.book import LIST_FIELDS, Book
from releases.formats.folders import TimelessZip

_WIDE = ("statement", "solution", "marking_guide", "formal_statement")
_WRAPPED = Alignment(vertical="top", wrap_text=True)


def write_workbook(book: Book, path: Path) -> None:
    columns = _columns_needed(book)
    workbook = Workbook(write_only=True)
    workbook.properties.creator = "Problembook"
    workbook.properties.created = workbook.properties.modified = datetime.combine(book.date, time())
    sheet = workbook.create_sheet("Questions")
    sheet.freeze_panes = "B2"
    names = [name for field in book.fields for name in column_names(field, columns[field])]
    for number, name in enumerate(names, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = 70 if name in _WIDE else 20
        column.number_format = FORMAT_TEXT  # For the rows that someone adds.
    headings = [_cell(sheet, name) for name in names]
    for heading in headings:
        heading.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(headings)
    for row in _rows(book):
        padded = (pieces + [""] * (columns[field] - len(pieces)) for field, pieces in row.items())
        sheet.append([_cell(sheet, piece) for pieces in padded for piece in pieces])
    ExcelWriter(workbook, TimelessZip(path)).save()  # `workbook.save` would write the time of day.


def _rows(book: Book) -> Iterator[dict[str, list[str]]]:
    for row in book.questions():
        yield {
            field: into_cells(readable_cell(field, row[field]) if field in LIST_FIELDS else row[field])
            for field in book.fields
        }


def _columns_needed(book: Book) -> dict[str, int]:
    columns = dict.fromkeys(book.fields, 1)
    for row in _rows(book):
        columns = {field: max(columns[field], len(pieces)) for field, pieces in row.items()}
    if sum(columns.values()) > MAX_COLUMNS:
        raise Refusal("These texts are too long for a workbook. Export them as JSON Lines or CSV.")
    return columns


def _cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, text or None)
    if text:
        cell.data_type = "s"  # openpyxl takes `=x` for a formula, and `#N/A` for an error.
    cell.number_format, cell.alignment = FORMAT_TEXT, _WRAPPED
    return cell
