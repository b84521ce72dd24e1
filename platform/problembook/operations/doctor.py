"""Runs the system checks tagged "doctor". Each app keeps its own in `checks.py`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.core import checks
from django.core.checks import CheckMessage, Error, Info
from django.db import DEFAULT_DB_ALIAS
from django.utils.module_loading import autodiscover_modules

from problembook.logs import describe
from problembook.operations import database, schema

TAG = "doctor"

Examination = Callable[[], Iterable[CheckMessage]]


def examines(subject: str, *, needs_tables: bool = False) -> Callable[[Examination], Examination]:
    """Registers a function that yields `Error` for what is serious, and `Warning` or `Info` for the rest.

    A message's hint is its cure. Like Django's database checks, these run only when a database is named,
    since they contact servers.
    """

    def register(examination: Examination) -> Examination:
        def check(*, databases: Sequence[str] | None = None, **_: Any) -> list[CheckMessage]:
            messages = _examine(examination, needs_tables) if databases else []
            for message in messages:
                message.obj = subject
            return messages

        checks.register(check, TAG)
        return examination

    return register


def _examine(examination: Examination, needs_tables: bool) -> list[CheckMessage]:
    if needs_tables and not _has_tables():
        return [checks.Warning("Not examined, until the database is in order.")]
    try:
        return list(examination()) or [Info("In order.")]
    except Exception as error:
        return [Error(f"It could not be examined: {describe(error)}.")]


def _has_tables() -> bool:
    try:
        database.require_reachable()
        return schema.applied() == schema.shipped()
    except Exception:
        return False


def examine_site() -> list[CheckMessage]:
    """The gravest come last, where the eye falls."""
    autodiscover_modules("checks")
    messages = checks.run_checks(tags=[TAG], databases=[DEFAULT_DB_ALIAS])
    return sorted(messages, key=lambda message: (message.level, str(message.obj).lower()))
