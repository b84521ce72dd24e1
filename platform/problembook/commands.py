"""The base of the management commands that `problembook` exposes."""

import signal
import sys
from argparse import ArgumentTypeError
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from problembook.money import parse_dollars
from problembook.operations.opening import open_site
from problembook.projects.models import Project
from problembook.tabular.limits import MAX_BYTES, check_size


class SiteCommand(BaseCommand):
    """Sets up the data folder first. Data goes to standard output, and messages through `say`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        stop_gracefully_on_signals()
        with self.site():
            return super().execute(*args, **options)

    def site(self) -> AbstractContextManager[None]:
        return open_site(self.say)

    def confirm(self) -> None:
        self.stderr.write("Go ahead? [y/N] ", style_func=str, ending="")
        self.stderr.flush()
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was spent. Answer y, or pass --yes.")

    def say(self, message: str) -> None:
        with suppress(OSError):  # The terminal may have been closed, and open calls must still be saved.
            self.stderr.write(message, style_func=str)
            self.stderr.flush()


def stop_gracefully_on_signals() -> None:
    """SIGTERM and a closed terminal act as Ctrl-C does, except under nohup."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: _hang_up())


def _hang_up() -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The shell and the kernel each send one.
    raise KeyboardInterrupt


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
