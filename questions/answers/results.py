"""What the grader returns."""

from dataclasses import dataclass
from enum import StrEnum

# Raise this whenever a change can alter an outcome or a key.
GRADER_VERSION = "1"


class Outcome(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Grade:
    outcome: Outcome
    reason: str
    answer: str
    """The final answer as the response wrote it; empty when none was found."""
    gave_up: bool
    key: str
    """Shared by two answers to one question only if they are the same answer."""


@dataclass(frozen=True)
class Reading:
    """How a reference answer was understood."""

    description: str
    latex: str
    needs_judge: bool
