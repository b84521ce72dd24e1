"""Which migrations a database has had, and giving it the others."""

from collections.abc import Collection
from importlib.util import find_spec
from pkgutil import iter_modules

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from problembook.errors import Refusal
from problembook.operations.database import is_embedded

Migration = tuple[str, str]  # The app's label, and the migration's name.


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def shipped() -> set[Migration]:
    """Read from the files' names, since every command asks, and importing them is slow."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        if (package := find_spec(f"{app.name}.migrations"))
        for module in iter_modules(package.submodule_search_locations)
    }


def require_known(migrations: Collection[Migration], holder: str) -> None:
    if unknown := set(migrations) - shipped():
        raise Refusal(
            f"{holder} was made by a newer release of Problembook: it has {'.'.join(min(unknown))}, "
            "which this one does not know. Install that release or a later one."
        )


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    """Every model with a table, as these migrations left it."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def create(migrations: Collection[Migration]) -> None:
    """Gives an empty database the tables that these migrations would, in a fraction of their time."""
    with connection.schema_editor() as editor:
        for model in models_after(migrations):
            if not model._meta.auto_created:  # Those come with the model that they belong to.
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.migration_qs.bulk_create(
        recorder.Migration(app=app, name=name) for app, name in sorted(migrations)
    )


def migrate() -> None:
    """Call it within `database.rebuilding`."""
    from django.core.management.sql import emit_post_migrate_signal
    from django.db.migrations.executor import MigrationExecutor

    def settle(*_: object) -> None:
        if not is_embedded():  # PostgreSQL alters no table while checks of its rows are put off.
            connection.check_constraints()

    if not applied():
        create(shipped())
    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    emit_post_migrate_signal(0, False, connection.alias)
