"""The log says where and how something failed, and never with what: no keys, links or mathematics.

An exception's message may quote anything, so a traceback has its frames and types, and only such messages as
are known to quote nothing that a person or a model wrote.
"""

import copy
import logging
import re
import threading
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

# Raised on connecting, or by the database about itself. PostgreSQL puts rows on the lines after the first.
_OUTAGES = {"OperationalError", "InterfaceError", "PoolTimeout", "DatabaseUnreachable"}
_REDACTIONS = (
    (re.compile(r"(?<=://)[^/\s]*@"), "…@"),  # An address's password.
    (re.compile(r"(?<=/join/)\S+|(?<=/)[^/\s]{19,}(?=/)\S*"), "…"),  # An invitation's or a password's link.
    (re.compile(r"(/[^\s?]*)\?\S+"), r"\1?…"),  # A search, or a link to go to after signing in.
    (re.compile(r"\b(?:Bearer\s+|sk-|AIza)[\w.~+/=-]+"), "…"),
)


def describe(error: BaseException) -> str:
    name = type(error).__name__
    diagnosis = getattr(error.__cause__, "diag", None)
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    if diagnosis and diagnosis.sqlstate and name not in _OUTAGES:
        places = (diagnosis.table_name, diagnosis.column_name, diagnosis.constraint_name)
        return " ".join(filter(None, (f"{name}: {type(error.__cause__).__name__}", *places)))
    if name in _OUTAGES or isinstance(error, ImportError) or hasattr(error.__cause__, "sqlite_errorname"):
        first_line = str(error).partition("\n")[0].partition(" with text ")[0]  # SQLite's, on bad UTF-8.
        return f"{name}: {_redacted(first_line)}"
    return name


def _redacted(text: str) -> str:
    for pattern, replacement in _REDACTIONS:
        text = pattern.sub(replacement, text)
    return text


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        safe = copy.copy(record)
        safe.exc_text = None  # Another handler's formatter may have left its own there.
        safe.msg = _harmless(record.msg)
        if isinstance(record.args, Mapping):
            safe.args = {name: _named_argument(name, value) for name, value in record.args.items()}
        elif record.args:
            safe.args = tuple(map(_harmless, record.args))
        safe.msg, safe.args = _redacted(safe.getMessage()), None
        return super().format(safe)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        chain = reversed(list(_with_causes(ei[1])))
        return "\nwhich led to:\n".join(
            "".join(["Traceback:\n", *traceback.format_tb(error.__traceback__), describe(error)])
            for error in chain
        )


def _harmless(value: object) -> object:
    return describe(value) if isinstance(value, BaseException) else value


def _named_argument(name: str, value: object) -> object:
    """Celery hands over a task's exception as text already."""
    return "…" if name in ("exc", "traceback") else _harmless(value)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def log_uncaught_errors_of_threads() -> None:
    threading.excepthook = lambda failure: logging.getLogger(__name__).error(
        "A thread failed.", exc_info=failure.exc_value
    )


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": DiscreetFormatter, "fmt": "{asctime} {levelname} {message}", "style": "{"}
    },
    # The handler has a level too: OPENAI_LOG=debug and its like would have the SDKs log whole requests.
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "level": "WARNING"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
