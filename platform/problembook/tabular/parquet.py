"""Parquet files. Importing this module needs pyarrow, which is optional."""

import math
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from problembook.tabular.columns import Schema
from problembook.tabular.header import Header
from problembook.tabular.limits import (
    MAX_CELL_CHARACTERS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    UnreadableFile,
    check_rows,
    check_size,
)
from problembook.tabular.records import Cell, Record, Unusable

_BYTES_PER_VALUE = 8
_NOT_TEXT = Unusable("is neither text nor a whole number. Store the column as text.")
_FLOAT = Unusable("is a floating-point number, which may have been rounded. Store the column as text.")


def read_parquet(content: bytes, schema: Schema) -> Iterator[Record]:
    try:
        yield from _records(content, schema)
    except MemoryError:  # pyarrow's own is also an ArrowException.
        raise
    except (pa.ArrowException, OSError, UnicodeDecodeError):
        raise UnreadableFile("The file is not Parquet, or is damaged. Write it again.") from None


def _records(content: bytes, schema: Schema) -> Iterator[Record]:
    metadata = pq.read_metadata(pa.BufferReader(content))
    names = metadata.schema.to_arrow_schema().names
    Header(0, names, schema.header_score(names)).check(schema)
    check_rows(metadata.num_rows)
    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
    size = sum(chunk.total_uncompressed_size + _BYTES_PER_VALUE * chunk.num_values for chunk in chunks)
    check_size("Unpacked, the file", size, MAX_UNPACKED_BYTES)
    # A text that is stored once and repeated in every row stays one text until its rows are counted.
    shared = {chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page}
    shared -= {chunk.path_in_schema for chunk in chunks if "DELTA" in "".join(chunk.encodings)}
    file = pq.ParquetFile(pa.BufferReader(content), metadata=metadata, read_dictionary=sorted(shared))
    batches = (
        batch
        for index, group in enumerate(groups)
        for batch in file.iter_batches(_rows_that_fit(group), [index], use_threads=False)
    )
    rows = (row for batch in batches for row in zip(*batch.columns, strict=True))
    for number, row in enumerate(rows, 1):
        yield Record(f"row {number}", list(zip(names, map(_cell, row), strict=True)))


def _rows_that_fit(group: Any) -> int:
    """pyarrow writes these values out in full, and each can be as long as its whole stored column."""
    longest_row = sum(
        chunk.total_uncompressed_size
        for chunk in map(group.column, range(group.num_columns))
        if "DELTA" in "".join(chunk.encodings) or chunk.physical_type == "FIXED_LEN_BYTE_ARRAY"
    )
    return int(min(MAX_ROWS, MAX_UNPACKED_BYTES // max(longest_row, 1)))


def _cell(scalar: Any) -> Cell:
    if not scalar.is_valid:
        return None
    match scalar:
        case pa.DictionaryScalar():
            return _cell(scalar.value)
        case pa.StringScalar():
            return str(scalar.as_py())
        case pa.ListScalar():
            return _items(scalar.values)
    if pa.types.is_integer(scalar.type) or pa.types.is_boolean(scalar.type):
        return str(scalar.as_py()).lower()
    if pa.types.is_decimal(scalar.type):
        return f"{scalar.as_py():f}"
    if pa.types.is_floating(scalar.type):
        return None if math.isnan(scalar.as_py()) else _FLOAT  # NaN is how data frames write a gap.
    return _NOT_TEXT


def _items(values: Any) -> Cell:
    items, length = [], 0
    for item in map(_cell, values):
        if not isinstance(item, str):
            return item if isinstance(item, Unusable) else _NOT_TEXT
        if (length := length + len(item) + 1) > MAX_CELL_CHARACTERS:
            return Unusable(f"is longer than {MAX_CELL_CHARACTERS:,} characters.")
        items.append(item)
    return items
