import sys
import threading
from argparse import SUPPRESS
from contextlib import suppress
from typing import Any

from django.core.management import CommandParser

from evaluations.runner.worker import Runner
from problembook.commands import SiteCommand


class Command(SiteCommand):
    help = "Run a worker until it is stopped. Ctrl-C or SIGTERM lets its open calls finish first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-input-closes", action="store_true", help=SUPPRESS)

    def handle(self, *, until_input_closes: bool, **options: Any) -> None:
        with Runner(self.say), suppress(KeyboardInterrupt):
            if until_input_closes:
                sys.stdin.buffer.read()
            else:
                self.say("The worker is running.")
                threading.Event().wait()
