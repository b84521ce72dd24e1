from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from problembook.accounts.models import User
from problembook.backups.writing import back_up
from problembook.commands import SiteCommand
from problembook.operations import schema
from problembook.operations.opening import open_site
from problembook.projects import events
from problembook.projects.models import Project


class Command(SiteCommand):
    help = "Write the whole site to one private file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--without-secret", action="store_true", help="leave out the secret that unlocks stored keys"
        )

    def site(self) -> AbstractContextManager[None]:
        return open_site(self.say, upgrade=False)  # A backup before an upgrade is of the site as it was.

    def handle(self, *, file: Path, without_secret: bool, **options: Any) -> None:
        manifest = back_up(file, with_secret=not without_secret)
        if schema.applied() == schema.shipped():  # An earlier release's tables are only read.
            events.record_of_site("site.backed-up", file=file.name, with_secret=bool(manifest.secret))
        rows, files = sum(manifest.rows.values()), len(manifest.files)
        self.say(
            f"Wrote {file}: {rows:,} rows and {files:,} release files, in {file.stat().st_size:,} bytes."
        )
        if manifest.secret:
            self.say("It holds every question and the secret that unlocks stored keys. Keep it private.")
        else:
            self.say("It does not hold the site's secret. Keep that too: stored keys and links need it.")
        if not any(manifest.rows[model._meta.db_table] for model in (User, Project)):
            self.say(f"The site in {settings.DATA} has no accounts or projects. Is it the one you meant?")
