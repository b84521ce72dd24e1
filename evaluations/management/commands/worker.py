import sys
import threading
from argparse import SUPPRESS
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from evaluations.runner.tasks import QUEUES
from evaluations.runner.worker import Runner
from problembook.commands import SiteCommand


class Command(SiteCommand):
    help = "Run a worker until it is stopped. Ctrl-C or SIGTERM lets its open calls finish first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-input-closes", action="store_true", help=SUPPRESS)
        parser.add_argument(
            "--queue", choices=QUEUES, help="with Redis: take only calls, or only proofs to check"
        )

    def handle(self, *, until_input_closes: bool, queue: str | None, **options: Any) -> None:
        if queue and not settings.REDIS_URL:
            raise CommandError("Without Redis one worker does everything. Leave out --queue.")
        with Runner(self.say, queues=[queue] if queue else QUEUES), suppress(KeyboardInterrupt):
            if until_input_closes:
                sys.stdin.buffer.read()
            else:
                self.say("The worker is running.")
                threading.Event().wait()
