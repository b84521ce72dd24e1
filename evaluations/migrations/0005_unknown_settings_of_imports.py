from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Imported attempts of a site's model carried the site's settings, which nobody had vouched for."""
    attempts, configurations = (
        apps.get_model("evaluations", name).objects.using(schema_editor.connection.alias)
        for name in ("Attempt", "Configuration")
    )
    elsewhere = attempts.filter(origin__in=("imported", "pasted"))
    for assumed in list(configurations.exclude(provider="external")):
        if (own := elsewhere.filter(configuration=assumed)).exists():
            unknown, _ = configurations.get_or_create(
                provider="external", model_id=assumed.model_id, effort="", max_tokens=0
            )
            own.update(configuration=unknown)


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0004_proofs")]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
