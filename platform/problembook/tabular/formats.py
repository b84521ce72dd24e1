"""Chooses a file's reader by its extension."""

from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import PurePath

from problembook.tabular.columns import Schema
from problembook.tabular.delimited import read_delimited
from problembook.tabular.json_records import read_json, read_json_lines
from problembook.tabular.limits import (
    MAX_BYTES,
    MAX_EXPANSION,
    MAX_UNPACKED_BYTES,
    UnreadableFile,
    check_size,
)
from problembook.tabular.records import Ignored, Record
from problembook.tabular.text import excerpt

Reader = Callable[[bytes, Schema], Iterator[Record | Ignored]]
NEEDS_PYARROW = "Parquet needs pyarrow. Install Problembook with its “parquet” extra, or use JSON Lines."


def _read_workbook(content: bytes, schema: Schema) -> Iterator[Record | Ignored]:
    from problembook.tabular.workbook import read_workbook  # openpyxl is slow to import

    return read_workbook(content, schema)


def _read_parquet(content: bytes, schema: Schema) -> Iterator[Record | Ignored]:
    if not find_spec("pyarrow"):
        raise UnreadableFile(NEEDS_PYARROW)
    from problembook.tabular.parquet import read_parquet

    return read_parquet(content, schema)


_READERS: dict[str, Reader] = {
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".json": read_json,
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,  # Excel's name for tab-separated files
    ".xlsx": _read_workbook,
    ".parquet": _read_parquet,
}


def read_records(
    filename: str, content: bytes, schema: Schema, more_readers: Mapping[str, Reader]
) -> Iterator[Record | Ignored]:
    readers = {**_READERS, **more_readers}
    reader = readers.get(PurePath(filename).suffix.lower())
    if reader is None:
        raise UnreadableFile(
            f"“{excerpt(PurePath(filename).name)}” is not a kind of file that can be imported. "
            f"Save it as one of: {', '.join(readers)}."
        )
    check_size("The file", len(content), MAX_BYTES)
    if not content or content.isspace():
        raise UnreadableFile("The file is empty. Check that it was saved in full.")
    return _within_memory(reader(content, schema), max(MAX_UNPACKED_BYTES, MAX_EXPANSION * len(content)))


def _within_memory(records: Iterator[Record | Ignored], limit: int) -> Iterator[Record | Ignored]:
    """A small file can repeat one stored text in every row. Python may take four bytes for a character."""
    size = 0
    try:
        for record in records:
            if isinstance(record, Record):
                size += sum(len(text) * (1 if text.isascii() else 4) for text in record.texts())
                check_size("Unpacked, the file's text", size, limit)
            yield record
    except MemoryError:
        raise UnreadableFile("This machine has too little memory for the file. Split it.") from None
