"""Any model's rows to JSON Lines and back, the same from both databases."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from typing import IO, Any
from uuid import UUID

from django.db import connection, connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from problembook.operations.database import is_embedded

ROWS_AT_ONCE = 100
BYTES_AT_ONCE = 2**21

_STORED_AS_READ = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields = {
            str(field.column): field for field in model._meta.local_concrete_fields if not field.generated
        }
        self._quoted = connection.ops.quote_name(self.name)

    def dump(self, file: IO[bytes]) -> int:
        """Returns how many rows it wrote."""
        # JSON goes as its text, which tells a JSON null from none at all.
        wanted = [
            Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields.values()
        ]
        rows = self.model._base_manager.order_by("pk").values_list(*wanted).iterator(ROWS_AT_ONCE)
        encode, count = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode, 0
        for row in rows:
            file.write(f"{encode(row)}\n".encode())
            count += 1
        return count

    def load(self, file: IO[bytes], columns: Sequence[str]) -> int:
        """Returns how many rows it read."""
        readers = [
            (place, read) for place, name in enumerate(columns) if (read := _reader(self.fields[name]))
        ]
        count = 0
        for rows in _batches(file):
            for row in rows:
                for place, read in readers:
                    if row[place] is not None:
                        row[place] = read(row[place])
            self._insert(columns, rows)
            count += len(rows)
        return count

    def _insert(self, columns: Sequence[str], rows: list[list[Any]]) -> None:
        target = f"{self._quoted} ({', '.join(map(connection.ops.quote_name, columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if is_embedded():
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
            else:
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)

    def last_id(self) -> int:
        """The highest id ever given out, or 0. The audit log names deleted rows by theirs."""
        if not (key := self.model._meta.auto_field):
            return 0
        with connection.cursor() as cursor:
            if is_embedded():
                cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            else:
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [self._quoted, key.column],
                )
            counted = cursor.fetchone()[0] or 0
        return int(max(counted, self.model._base_manager.aggregate(top=models.Max("pk"))["top"] or 0))

    def set_last_id(self, last: int) -> None:
        if not (last and (key := self.model._meta.auto_field)):
            return
        with connection.cursor() as cursor:
            if is_embedded():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [self._quoted, key.column, last]
                )

    def drop(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": self._quoted})


def _batches(file: IO[bytes]) -> Iterator[list[list[Any]]]:
    while lines := file.readlines(BYTES_AT_ONCE):
        yield [json.loads(line) for line in lines]


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads. Django's own encoder drops microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """What makes a dumped value ready for the database, unless it is ready as it is."""
    if isinstance(field, models.ForeignKey):
        return _reader(field.target_field)
    if isinstance(field, models.JSONField) or (
        isinstance(field, _STORED_AS_READ) and not hasattr(field, "from_db_value")
    ):
        return None
    prepare = partial(field.get_db_prep_save, connection=connections["default"])
    return lambda value: prepare(field.to_python(value))
