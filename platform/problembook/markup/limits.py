"""The bounds that keep rendering linear in the length of the text."""

MAX_CHARACTERS = 1_500_000
MAX_FORMULA_CHARACTERS = 20_000
MAX_DEPTH = 30
MAX_COLUMNS = 100
FREE_WORK = 100_000
WORK_PER_CHARACTER = 8
WORK_PER_STEP = 10


class LimitError(Exception):
    """The text is past a limit. The message completes "Shown as typed: ..."."""


class Budget:
    """Counts the characters that are produced or read again, by macros and by nesting."""

    def __init__(self, characters: int) -> None:
        self.left = FREE_WORK + WORK_PER_CHARACTER * characters

    def spend(self, characters: int) -> None:
        self.left -= characters + WORK_PER_STEP
        if self.left < 0:
            raise LimitError("its macros or nesting multiply its length too many times")


def check_depth(depth: int, what: str = "it") -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"{what} is nested more than {MAX_DEPTH} levels deep")


def check_spans(characters_in_groups: int, characters: int) -> None:
    """A group may be read and then put back, so the sum of their lengths must be bounded too."""
    if characters_in_groups > FREE_WORK + MAX_DEPTH * characters:
        raise LimitError(f"its braces are nested more than {MAX_DEPTH} levels deep")
