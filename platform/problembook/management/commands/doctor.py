from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.core import checks
from django.core.management import CommandError

from problembook.commands import SiteCommand
from problembook.operations.doctor import examine_site


class Command(SiteCommand):
    help = "Name what is misconfigured, and its cure. It migrates nothing, and contacts no model provider."

    def site(self) -> AbstractContextManager[None]:
        return nullcontext()

    def handle(self, **options: Any) -> None:
        messages = examine_site()
        for message in messages:
            grade = (
                "ERROR" if message.is_serious() else "warning" if message.level >= checks.WARNING else "ok"
            )
            self.stdout.write(f"{grade:9}{message.obj}: {message.msg}")
            if message.hint:
                self.stdout.write(f"{'':9}Cure: {message.hint}")
        if serious := sum(message.is_serious() for message in messages):
            raise CommandError(f"Serious problems: {serious}.")
