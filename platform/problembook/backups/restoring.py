"""Fills an empty site from a backup, wholly or not at all."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, IntegrityError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.module_loading import autodiscover_modules

from problembook.backups import layout, restored, restored_unmigrated
from problembook.backups.reading import Backup
from problembook.backups.tables import Table
from problembook.data_folder import SECRET_FILE, secret_is_given, whole_file
from problembook.errors import Refusal
from problembook.operations import database, schema

# A site has these once it has been started, before anyone has used it.
NOBODYS_DATA = {
    *("auth.permission", "contenttypes.contenttype", "sessions.session"),
    *("evaluations.worker", "projects.event", "projects.invitation"),
}

_AT_STAKE = "stored keys, two-factor sign-in and invitation links will not work"


def restore(backup: Backup, *, migrate: bool = True) -> list[str]:
    """Returns what the administrator needs to know. Nothing else may be using the site."""
    with ExitStack() as undo:
        with database.rebuilding():
            _clear_unused_site()
            schema.create(backup.migrations)
            _load_tables(backup)
            _load_releases(backup, undo)
            notes = list(_adopt_secret(backup, undo))
            if migrate:
                schema.migrate()
            tables = {model._meta.label: model for model in schema.models_after(schema.applied())}
            _record(backup, tables)
            notes += _let_apps_settle(tables)
            connection.check_constraints()
        undo.pop_all()
    return notes


def _clear_unused_site() -> None:
    applied = schema.applied()
    if not applied:
        return
    schema.require_known(applied, "The database")
    models = schema.models_after(applied)
    if any(model._base_manager.exists() for model in models if model._meta.label_lower not in NOBODYS_DATA):
        place = "PROBLEMBOOK_DATA to a new folder" if database.is_embedded() else "up an empty database"
        raise Refusal(f"This site already holds data, and a restore never overwrites any. Set {place}.")
    for model in models:
        Table(model).drop()
    MigrationRecorder(connection).flush()


def _load_tables(backup: Backup) -> None:
    manifest, tables = backup.manifest, [Table(model) for model in schema.models_after(backup.migrations)]
    expected = {table.name: sorted(table.fields) for table in tables}
    if expected != {name: sorted(columns) for name, columns in manifest.columns.items()}:
        raise backup.damaged()
    for table in tables:
        try:
            with backup.table(table.name) as file:
                count = table.load(file, manifest.columns[table.name])
        except DatabaseError as error:
            reason = str(error).splitlines()[0]
            raise Refusal(
                f"The database refused a row of {table.name}: {reason}. Nothing was changed."
            ) from None
        if count != manifest.rows[table.name]:
            raise backup.damaged()
        table.set_last_id(manifest.last_ids[table.name])
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise backup.damaged() from error
    if not database.is_embedded():
        with connection.cursor() as cursor:  # Without statistics, the first queries are planned for no rows.
            cursor.execute(f"ANALYZE {', '.join(connection.ops.quote_name(table.name) for table in tables)}")


def _load_releases(backup: Backup, undo: ExitStack) -> None:
    for name in backup.manifest.files:
        path = layout.releases_folder() / name
        if not path.exists():  # Files are named by their checksums.
            path.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(path.unlink, missing_ok=True)
            with backup.release_file(name) as source, whole_file(path) as file:
                shutil.copyfileobj(source, file)


def _adopt_secret(backup: Backup, undo: ExitStack) -> Iterator[str]:
    secret, path = backup.manifest.secret, Path(settings.DATA) / SECRET_FILE
    if backup.manifest.secret_check == layout.secret_check():
        return
    if not secret:
        yield (
            f"The backup does not hold its site's secret, and this site has another: {_AT_STAKE} "
            "until PROBLEMBOOK_SECRET_KEY is set to the old one."
        )
        return
    undo.callback(_store, path, path.read_text() if path.exists() else "")
    _store(path, secret)
    settings.SECRET_KEY = secret  # A migration may need it.
    if secret_is_given():
        yield (
            f"PROBLEMBOOK_SECRET_KEY is not the backup's secret, which is now in {path}: {_AT_STAKE} "
            "until the variable is removed or set to that."
        )


def _store(path: Path, secret: str) -> None:
    with whole_file(path) as file:
        file.write(secret.encode())


def _record(backup: Backup, tables: Mapping[str, Any]) -> None:
    """In each project's log too, whose organisers will find their stages paused."""
    for project in (None, *tables["projects.Project"].objects.values_list("pk", flat=True)):
        tables["projects.Event"].objects.create(
            project_id=project,
            kind="site.restored",
            subject="site",
            details={"made_at": backup.manifest.made_at},
        )


def _let_apps_settle(tables: Mapping[str, Any]) -> list[str]:
    autodiscover_modules("restoring")
    signal = restored if schema.applied() == schema.shipped() else restored_unmigrated
    return [note for _, notes in signal.send(None, tables=tables) for note in notes or ()]
