from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    attempts, calls, verdicts, entrants, configurations = (
        apps.get_model("evaluations", name).objects.using(schema_editor.connection.alias)
        for name in ("Attempt", "Call", "Verdict", "Entrant", "Configuration")
    )
    reply = calls.filter(attempt=OuterRef("pk"), response=OuterRef("response"), output_tokens__isnull=False)
    attempts.exclude(response=None).update(cost=Subquery(reply.values("cost")[:1]))
    grader = verdicts.filter(pk=OuterRef("verdict")).values("grader")
    attempts.filter(outcome__in=("correct", "incorrect"), verdict__isnull=False).update(
        grader=Subquery(grader)
    )

    # A model run elsewhere carried the site's default token limit, which nobody had vouched for.
    for assumed in list(configurations.filter(provider="external").exclude(max_tokens=0)):
        unknown, _ = configurations.get_or_create(
            provider="external", model_id=assumed.model_id, effort="", max_tokens=0
        )
        for rows in (attempts, entrants):
            rows.filter(configuration=assumed).update(configuration=unknown)


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0002_results_and_releases")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
