"""Opens the site for a command: set up or migrated, and never while it is being restored."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from problembook.errors import Refusal
from problembook.operations import database, schema
from problembook.projects import events

_IN_USE = "Stop `problembook serve` and every worker first."


@contextmanager
def open_site(say: Callable[[str], None], *, upgrade: bool = True) -> Iterator[None]:
    """Any number of commands share the site."""
    with _lock_file() as lock:
        with FileLock(settings.DATA / "migrate.lock"):
            _take(lock, fcntl.LOCK_SH, "The site is being restored. Try again when that has finished.")
            database.require_reachable()
            applied = schema.applied()
            schema.require_known(applied, "The database")
            if not applied or (upgrade and applied != schema.shipped()):
                _migrate(lock, say, is_new=not applied)
        yield


@contextmanager
def site_to_ourselves() -> Iterator[None]:
    with _lock_file() as lock:
        _take(lock, fcntl.LOCK_EX, f"The site is running. {_IN_USE}")
        database.require_reachable()
        if others := database.other_processes():
            raise Refusal(f"The site is running elsewhere ({', '.join(others)}). {_IN_USE}")
        yield


def _migrate(lock: IO[str], say: Callable[[str], None], *, is_new: bool) -> None:
    _take(
        lock, fcntl.LOCK_EX, f"The database must be migrated, but an earlier release is using it. {_IN_USE}"
    )
    backup = _back_up() if database.is_embedded() and not is_new else None
    if backup:
        say(f"Migrating the database. A backup of it as it was is in {backup}")
    with database.rebuilding():
        schema.migrate()
    if backup:
        events.record_of_site("site.backed-up", file=backup.name)
        database.erase_traces(at_any_size=True)
    fcntl.flock(lock, fcntl.LOCK_SH)


def _back_up() -> Path:
    """Named by the day and the schema, so that a migration that keeps failing does not fill the disk."""
    from problembook.backups.writing import back_up

    name = f"before-migrating-{timezone.localdate()}-schema-{len(schema.applied())}.zip"
    path = Path(settings.DATA) / "backups" / name
    path.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(path)
    return path


def _lock_file() -> IO[str]:
    return (Path(settings.DATA) / "site.lock").open("a+")


def _take(lock: IO[str], mode: int, otherwise: str) -> None:
    try:
        fcntl.flock(lock, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Refusal(otherwise) from None
