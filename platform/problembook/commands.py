"""The base of the management commands that `problembook` exposes."""

from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from problembook.money import parse_dollars
from problembook.projects.models import Project
from problembook.tabular.limits import MAX_BYTES, check_size


def migrate_if_needed() -> None:
    with FileLock(settings.DATA / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


class SiteCommand(BaseCommand):
    """Sets up the data folder first. Data goes to standard output, and messages through `say`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        migrate_if_needed()
        return super().execute(*args, **options)

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
        self.stderr.flush()


def project_named(slug: str) -> Project:
    try:
        return Project.objects.get(slug=slug)
    except Project.DoesNotExist:
        raise CommandError(
            f"There is no project {slug!r}. Make it with: problembook project create {slug}"
        ) from None


def read_file(path: Path) -> bytes:
    check_size(path.name, path.stat().st_size, MAX_BYTES)
    return path.read_bytes()


def dollars_argument(text: str) -> int:
    try:
        return parse_dollars(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
