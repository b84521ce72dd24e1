"""Bounds work by counting it: a time-out by signal does not work in a thread, and is not repeatable."""

from collections.abc import Iterator
from contextlib import contextmanager

_MOST_BITS = 1 << 20
_STEPS = 12_000
_STEPS_PER_CHARACTER = 20


class NoValueError(Exception):
    """An expression has no value here that the grader can compute."""


class TooLargeError(NoValueError):
    """One value would be too large. Other sample points may still do."""


class OutOfBudgetError(Exception):
    """The comparison as a whole has done all the work it may."""


class Budget:
    """A step takes about as long as visiting one node of a tree."""

    def __init__(self, characters: int) -> None:
        self.left: float = _STEPS + _STEPS_PER_CHARACTER * characters
        self._most_bits = _MOST_BITS

    @contextmanager
    def limited_to(self, bits: int) -> Iterator[None]:
        """Refuse large numbers sooner, so that one sample point cannot use up the budget of all."""
        self._most_bits = min(bits, _MOST_BITS)
        try:
            yield
        finally:
            self._most_bits = _MOST_BITS

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError

    def make(self, bits: int) -> None:
        """Pay for an integer of this size, before computing it."""
        if bits > self._most_bits:
            raise TooLargeError
        self.spend(bits / 300)
