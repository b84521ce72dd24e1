"""Figures as the cells of tables. Keyword arguments say which attempts lie behind one: see `selection`."""

from evaluations.scores.leaderboard import Range
from problembook.tables import Column, Value

NOTHING = "–"


def text_column(heading: str) -> Column:
    return Column(heading, numeric=False)


def range_column(heading: str) -> Column:
    return Column(heading, [f"{heading} (low)", f"{heading} (high)"])


def count(number: int, **behind: object) -> Value:
    return Value(f"{number:,}", [number], behind if number else None)


def percent(share: Range | None, **behind: object) -> Value:
    if share is None:
        return Value(NOTHING, [None, None])
    low, high = (f"{100 * end:.1f}".replace("-", "−") for end in share)
    text = low if low == high else f"{low} to {high}" if share.low < 0 else f"{low}–{high}"
    return Value(text, [round(100 * end, 4) for end in share], behind)


def measure(number: float | None, pattern: str, **behind: object) -> Value:
    return (
        Value(NOTHING, [None]) if number is None else Value(pattern.format(number), [number], behind or None)
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
