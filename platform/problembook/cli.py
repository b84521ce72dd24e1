"""The `problembook` command. It only names the apps' commands, and loads Django when one needs it."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from problembook.errors import Refusal, explain

COMMANDS = {
    "serve": "serve the site, with a worker beside it",
    "demo": "open a sample workshop with simulated models",
    "worker": "run a worker on its own",
    "project": "create or list projects",
    "model": "add, change, list or test models",
    "lineup": "choose the models that screen, judge and review",
    "import-questions": "read questions from a file",
    "import-attempts": "read attempts that were made elsewhere",
    "prompt-pack": "write a stage's missing runs as prompts, to be run elsewhere",
    "run": "run or resume a stage",
    "results": "print what was solved, per stage and model",
    "review": "have the review models read the questions",
    "findings": "print the doubts raised about questions",
    "export": "write the questions, attempts or results in one of several formats",
    "release": "freeze, publish or list releases",
    "sequel": "start a project from an earlier one's settings and unsolved questions",
    "verifiers": "score verifier models against labelled proofs",
    "checkers": "find and self-test the proof checkers",
    "grade": "grade responses against references, with no database",
    "backup": "write the whole site to one file, while it runs",
    "restore": "fill an empty site from a backup",
    "doctor": "name what is misconfigured, and its cure",
    "first-link": "print the link that creates the first organiser",
    "password-link": "print a link with which someone sets a new password",
}


def main(argv: Sequence[str] | None = None) -> int:
    name, arguments = _parse(argv)
    # The collector's defaults spend a fifth of a run's CPU on rescanning Django and the SDKs.
    gc.set_threshold(50_000, 10, 10)
    atexit.register(gc.freeze)
    try:
        if name == "grade":
            return int(import_module("questions.answers.command").main(arguments))
        _run_management_command(name, arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if "--traceback" in arguments:
            raise
        print(f"problembook: {_explain(error)}", file=sys.stderr)
        return 1
    return 0


def _parse(argv: Sequence[str] | None) -> tuple[str, list[str]]:
    parser = argparse.ArgumentParser(
        prog="problembook",
        description="Build a mathematics benchmark for language models, together.",
        epilog="commands:\n" + "\n".join(f"  {name:18}{summary}" for name, summary in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version("problembook"))
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of those below")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="see problembook COMMAND --help")
    parsed = parser.parse_args(argv)
    return parsed.command, parsed.arguments


def _run_management_command(name: str, arguments: list[str]) -> None:
    import django
    from django.core.management import get_commands, load_command_class
    from django.db import connections

    from problembook.logs import log_uncaught_errors_of_threads

    os.environ["DJANGO_SETTINGS_MODULE"] = "problembook.settings"
    os.environ.setdefault("PGAPPNAME", f"problembook {name}")  # By this, `restore` sees who is connected.
    if name == "demo":
        _switch_to_demo_site()
    _load_settings()
    django.setup()
    log_uncaught_errors_of_threads()
    module = name.replace("-", "_")
    command = load_command_class(get_commands()[module], module)
    command._called_from_command_line = True  # type: ignore[attr-defined]  # Makes argparse print usage.
    command.execute(**vars(command.create_parser("problembook", name).parse_args(arguments)))
    connections.close_all()  # SQLite folds its write-ahead log into the database file.


def _load_settings() -> None:
    from django.conf import settings

    try:
        settings.DEBUG  # noqa: B018
    except Exception as error:
        from problembook.operations.variables import explain_unreadable

        raise Refusal(explain_unreadable(error)) from error


def _explain(error: Exception) -> str:
    """A database's own message may quote the row, and a server's standard error is its log."""
    from django.db import Error

    from problembook.logs import describe

    return describe(error) if isinstance(error, Error) else explain(error)


def _switch_to_demo_site() -> None:
    """The demo has a folder of its own, and must never reach a real site's database or broker."""
    from problembook.data_folder import data_folder

    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ.update(PROBLEMBOOK_DATA=str(data_folder() / "demo"), PROBLEMBOOK_DEMO="1")
    for name in ("DATABASE_URL", "REDIS_URL", "URL", "SECRET_KEY", "MAIL_URL"):
        os.environ.pop(f"PROBLEMBOOK_{name}", None)
