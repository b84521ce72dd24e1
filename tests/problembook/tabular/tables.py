"""A small schema, and writers for the files that it is read from."""

import csv
import io

import openpyxl

from problembook.tabular import Field, Schema, collect, read_records

SCHEMA = Schema(
    Field("id", exact=True),
    Field("statement", ("problem",), ("prompt",)),
    Field("answer", ("short answer",), exact=True),
    essential="statement",
    label="id",
)
HEADER = ["id", "statement", "answer"]


def read(filename, content):
    return collect(
        read_records(filename, content.encode() if isinstance(content, str) else content, SCHEMA, {}),
        SCHEMA,
        lambda fields: (fields.text("id"), fields.required("statement"), fields.text("answer")),
        identity=lambda row: row[0],
        identity_name="id",
    )


def good_rows(filename, content):
    parsed = read(filename, content)
    assert parsed.bad_rows == []
    return parsed.rows


def places(parsed):
    return [row.place for row in parsed.bad_rows]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows, *, edit=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
