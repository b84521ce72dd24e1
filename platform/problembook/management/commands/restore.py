from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from problembook.backups.reading import open_backup
from problembook.backups.restoring import restore
from problembook.commands import SiteCommand
from problembook.operations.opening import site_to_ourselves


class Command(SiteCommand):
    help = "Fill an empty site from a backup, on either database. Every stage is left paused."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--no-migrate",
            action="store_true",
            help="keep the tables as they were, to go back to that release",
        )

    def site(self) -> AbstractContextManager[None]:
        return site_to_ourselves()

    def handle(self, *, file: Path, no_migrate: bool, **options: Any) -> None:
        with open_backup(file) as backup:
            notes = restore(backup, migrate=not no_migrate)
        made_at = timezone.localtime(datetime.fromisoformat(backup.manifest.made_at))
        self.say("\n".join([f"Restored the site as it was on {made_at:%Y-%m-%d at %H:%M %Z}.", *notes]))
