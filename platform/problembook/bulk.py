from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Field, JSONField, Model

M = TypeVar("M", bound=Model)
T = TypeVar("T")
_NEED_NO_PREPARING = (int, str, bool, type(None))


def batched(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """By default, pieces short enough for an IN clause: SQLite takes 32,766 parameters at most."""
    remaining = iter(items)
    while some := list(islice(remaining, size)):
        yield some


def save_all(model: type[M], rows: Collection[M], fields: Sequence[str]) -> None:
    """Does what `bulk_update` does, with one prepared statement in place of a CASE expression per value.

    Building those expressions costs more than all the rest of an attempt's bookkeeping.
    """
    if not rows:
        return
    quote = connection.ops.quote_name
    by_name = {field.name: field for field in model._meta.concrete_fields}
    columns = [by_name[name] for name in fields]
    assignments = ", ".join(f"{quote(str(field.column))} = %s" for field in columns)
    key: Field[object, object] = model._meta.pk
    statement = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE {quote(str(key.column))} = %s"
    _for_each(statement, rows, [*columns, key])


def insert_all(model: type[M], rows: Collection[M]) -> None:
    """Does what `bulk_create` does in less time, but leaves the rows without their keys."""
    quote = connection.ops.quote_name
    columns = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, values = ", ".join(quote(str(field.column)) for field in columns), ", ".join(["%s"] * len(columns))
    _for_each(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({values})", rows, columns)


def _for_each(statement: str, rows: Collection[M], fields: Sequence["Field[Any, Any]"]) -> None:
    read = attrgetter(*(field.attname for field in fields))
    columns = [(field, () if isinstance(field, JSONField) else _NEED_NO_PREPARING) for field in fields]

    def values(row: M) -> list[Any]:
        return [
            value if type(value) in plain else field.get_db_prep_save(value, cursor.db)
            for (field, plain), value in zip(columns, read(row), strict=True)
        ]

    with connection.cursor() as cursor:
        cursor.executemany(statement, list(map(values, rows)))
