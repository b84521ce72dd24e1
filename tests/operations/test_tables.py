"""Kinds of field and of reference that a model may come to have."""

import io
import uuid
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from django.db import connection, models
from django.test.utils import isolate_apps

from problembook.backups.tables import Table
from problembook.operations import database

VALUES = {
    "moment": (models.DateTimeField, datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)),
    "day": (models.DateField, date(2030, 1, 2)),
    "span": (models.DurationField, timedelta(days=-1, microseconds=1)),
    "data": (models.BinaryField, bytes(range(256))),
    "tree": (models.JSONField, {"a": [1, None, "\\ \t é"], "b": 2**70}),
    "key": (models.UUIDField, uuid.UUID(int=7)),
    "share": (models.FloatField, 0.1 + 0.2),
    "large": (models.BigIntegerField, 2**63 - 1),
    "text": (models.TextField, "\\N\t\r\n\\.\n\u2028 𝔽 %s"),
    "flag": (models.BooleanField, False),
    "amount": (lambda null: models.DecimalField(max_digits=9, decimal_places=3, null=null), Decimal("1.100")),
}


@pytest.mark.django_db(transaction=True)
@isolate_apps("problembook")
def test_every_kind_of_value_comes_back_exactly():
    fields = {name: field(null=True) for name, (field, _) in VALUES.items()}
    fields |= {"other": models.ForeignKey("self", models.PROTECT), "__module__": "problembook.models"}
    model = type("Sample", (models.Model,), fields)
    table, file, rows = Table(model), io.BytesIO(), model.objects.order_by("pk")
    with database.rebuilding():
        with connection.schema_editor() as editor:
            editor.create_model(model)
        rows.create(pk=1, other_id=2, **{name: value for name, (_, value) in VALUES.items()})
        rows.create(pk=2, other_id=1)
        rows.create(pk=3, other_id=3, tree=models.Value(None, models.JSONField()))
        before = list(rows.values())

        assert table.dump(file) == 3
        connection.cursor().execute(f"DELETE FROM {table.name}")
        table.load(io.BytesIO(file.getvalue()), list(table.fields))

        connection.check_constraints()
        assert list(rows.values()) == before
        assert [row.pk for row in rows.filter(tree__isnull=True)] == [2]
        table.drop()
