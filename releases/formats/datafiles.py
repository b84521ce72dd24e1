"""The formats that hold the rows and nothing else, and that `import-questions` reads back."""

from collections.abc import Iterable
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

from problembook.errors import Refusal
from problembook.tabular import json_line
from problembook.tabular.formats import NEEDS_PYARROW
from problembook.tabular.writing import write_csv as write_cells
from questions.files.list_cells import list_cell
from releases.formats.book import LIST_FIELDS, Book, Row
from releases.formats.folders import write_text

_ROWS_PER_GROUP = 100


def write_jsonl(book: Book, path: Path) -> None:
    write_lines(book.questions(), path)


def write_lines(rows: Iterable[Row], path: Path) -> None:
    write_text(path, (json_line(dict(row)) + "\n" for row in rows))


def write_csv(book: Book, path: Path) -> None:
    rows = (
        [list_cell(row[field]) if field in LIST_FIELDS else row[field] for field in book.fields]
        for row in book.questions()
    )
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        write_cells(chain([book.fields], rows), file, quote_all=True)


def write_parquet(book: Book, path: Path) -> None:
    if not find_spec("pyarrow"):
        raise Refusal(NEEDS_PYARROW)
    import pyarrow as pa
    import pyarrow.parquet as pq

    text = pa.string()
    schema = pa.schema([(field, pa.list_(text) if field in LIST_FIELDS else text) for field in book.fields])
    rows = map(dict, book.questions())
    with path.open("xb") as file, pq.ParquetWriter(file, schema) as writer:
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def write_xlsx(book: Book, path: Path) -> None:
    from releases.formats.workbook import write_workbook  # openpyxl is slow to import

    write_workbook(book, path)
