from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import transaction

from evaluations import checking
from evaluations.checkers import KINDS, Checkers, Missing
from evaluations.models import Check
from evaluations.models.checks import MISSING
from problembook.commands import SiteCommand


class Command(SiteCommand):
    help = (
        "Find and self-test the proof checkers. Proofs that waited for one that now works are queued again."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--kind", choices=KINDS, help="only this one, which must then work")

    def handle(self, *, kind: str | None, **options: Any) -> None:
        broken = []
        with Checkers(**settings.CHECKERS) as checkers:
            for each in [kind] if kind else KINDS:
                if checkers.installed(each):
                    self.say(f"Testing {each} …")
                try:
                    self.stdout.write(f"{each}: works ({checkers.self_test(each)})")
                except Missing as why:
                    self.stdout.write(f"{each}: {why}")
                    broken += [each] * bool(kind or checkers.installed(each))
                    continue
                with transaction.atomic():
                    if queued := checking.check_again(Check.objects.filter(language=each, result=MISSING)):
                        self.say(f"Proofs queued again: {queued}.")
        if broken:
            raise CommandError(f"Not working: {', '.join(broken)}.")
