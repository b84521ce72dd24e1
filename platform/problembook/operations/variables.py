"""Finds the PROBLEMBOOK_* variables that the settings cannot read, or never look at, by loading them anew."""

import os
import sys
from collections.abc import Collection
from unittest.mock import patch

import environ
from django.conf import Settings
from django.core.exceptions import ImproperlyConfigured

from problembook.errors import explain

SETTINGS = "problembook.settings"
# Without these, loading the settings would make another data folder or secret.
_ALWAYS_KEPT = {"PROBLEMBOOK_DATA", "PROBLEMBOOK_SECRET_KEY"}


class _Environment(dict[str, str]):
    def __init__(self, without: Collection[str] = ()) -> None:
        super().__init__({name: value for name, value in os.environ.items() if name not in without})
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self.read.add(name)
        return super().__getitem__(name)

    def failure(self) -> str:
        """What goes wrong when the settings are loaded from these variables, if anything."""
        with patch.object(environ.Env, "ENVIRON", self), patch.dict(sys.modules):
            sys.modules.pop(SETTINGS, None)
            try:
                Settings(SETTINGS)
            except Exception as error:
                return repr(error)
        return ""


def _given() -> list[str]:
    return sorted({name for name in os.environ if name.startswith("PROBLEMBOOK_")} - _ALWAYS_KEPT)


def unread() -> list[str]:
    environment = _Environment()
    environment.failure()
    return [name for name in _given() if name not in environment.read]


def explain_unreadable(error: Exception) -> str:
    """A parser's own message would not name the variable, and might quote a password."""
    if isinstance(error, OSError):
        return f"The data folder cannot be used. {explain(error)}. Check PROBLEMBOOK_DATA, and who owns it."
    faulty: list[str] = []
    while failure := _Environment(faulty).failure():
        # Where one setting needs another, as MAIL_URL needs URL, the longer name is the dependent one.
        suspects = [name for name in _given() if _Environment([*faulty, name]).failure() != failure]
        if not suspects:
            break
        faulty.append(max(suspects, key=len))
    if not faulty:
        return explain(error)
    reason = f"{error} " if isinstance(error, ImproperlyConfigured) else ""
    return (
        f"{reason}Correct {' and '.join(faulty)}, which the site cannot read: docs/hosting.md gives each "
        "setting's form. In an address, write a password's punctuation as %40, %2F and so on."
    )
