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
# By the last word of a variable's name.
_FORMS = {
    "URL": "docs/hosting.md gives its form. Write a password's punctuation as %40, %2F and so on.",
    "ZONE": "Give a name from the time zone database, such as Europe/Berlin.",
    "LANGUAGES": 'Write it as JSON, with each command as a list of words: {"gap": ["gap", "-q"]}.',
}
_NUMBER = "Give a number, in digits."


class _Environment(dict[str, str]):
    def __init__(self, without: Collection[str] = ()) -> None:
        super().__init__({name: value for name, value in os.environ.items() if name not in without})
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self.read.add(name)
        return super().__getitem__(name)

    def failure(self) -> Exception | None:
        """What goes wrong when the settings are loaded from these variables, if anything."""
        with patch.object(environ.Env, "ENVIRON", self), patch.dict(sys.modules):
            sys.modules.pop(SETTINGS, None)
            try:
                Settings(SETTINGS)
            except Exception as error:
                return error
        return None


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
    advice: list[str] = []
    set_aside: list[str] = []
    while failure := _Environment(set_aside).failure():
        # Where one setting needs another, as MAIL_URL needs URL, the longer name is the dependent one.
        suspects = [
            name for name in _given() if repr(_Environment([*set_aside, name]).failure()) != repr(failure)
        ]
        if not suspects:
            break
        name = max(suspects, key=len)
        if isinstance(failure, ImproperlyConfigured) and "PROBLEMBOOK_" in str(failure):
            advice.append(str(failure))  # The settings' own words, which are about all of ORCID_*, say.
            family = "_".join(name.split("_")[:2])
            set_aside += [each for each in _given() if each.startswith(family)]
        else:
            advice.append(f"{name} cannot be read. {_FORMS.get(name.rpartition('_')[2], _NUMBER)}")
            set_aside.append(name)
    return " ".join(advice) or explain(error)
