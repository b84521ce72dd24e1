"""Reads JSON Lines, JSON, CSV, TSV, XLSX and Parquet into rows of text, and names every row that it cannot.

`read_records` splits a file into records. `collect` maps their columns to the fields of a `Schema`, and
builds a row from each.
"""

from problembook.tabular.columns import Field, Schema
from problembook.tabular.formats import read_records
from problembook.tabular.json_escapes import json_line
from problembook.tabular.limits import MAX_BYTES, UnreadableFile
from problembook.tabular.records import Record
from problembook.tabular.rows import BadRow, Fields, Parsed, RowError, collect

__all__ = [
    "MAX_BYTES",
    "BadRow",
    "Field",
    "Fields",
    "Parsed",
    "Record",
    "RowError",
    "Schema",
    "UnreadableFile",
    "collect",
    "json_line",
    "read_records",
]
