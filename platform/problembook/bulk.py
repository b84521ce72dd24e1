from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from django.db import connection
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def batched(items: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """Pieces short enough for an IN clause: SQLite takes 32,766 parameters at most."""
    return (items[start : start + size] for start in range(0, len(items), size))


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
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE {quote(str(key.column))} = %s",
            [
                [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in (*columns, key)]
                for row in rows
            ],
        )
