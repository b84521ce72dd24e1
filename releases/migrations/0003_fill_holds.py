from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    items, holds = (
        apps.get_model("releases", name).objects.using(schema_editor.connection.alias)
        for name in ("ReleasedQuestion", "Hold")
    )
    held = items.filter(held_back=True).values_list("question").annotate(Max("release__created_at"))
    holds.bulk_create(holds.model(question_id=question, renewed_at=at) for question, at in held.order_by())


class Migration(migrations.Migration):
    dependencies = [("releases", "0002_holds")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
