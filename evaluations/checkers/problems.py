"""What a checker is asked, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

KINDS = ("lean4", "hol-light", "coq")
DEFAULT_SECONDS = 60


class Result(StrEnum):
    PROVED = "proved"
    FAILED = "failed"
    CHEATING = "cheating"
    TIMED_OUT = "timed-out"
    ERROR = "checker-error"  # Never the proof's fault.


@dataclass(frozen=True)
class Problem:
    kind: str
    header: str
    formal_statement: str
    seconds: float = DEFAULT_SECONDS  # For the proof alone: loading the header is not counted.


@dataclass(frozen=True)
class Check:
    result: Result
    message: str
    seconds: float
    version: str


class Missing(Exception):  # noqa: N818
    """The checker or the sandbox is absent or fails its self-test. The message says what to install."""
