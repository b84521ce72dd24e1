"""Which attempts lie behind a number in a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from evaluations.scores.sheet import Entry, Scoresheet, Step

STEPS: dict[str, tuple[str, Callable[[Scoresheet, Step], set[int]]]] = {
    "asked": ("asked in", lambda sheet, step: set(step.round.asked)),
    "first": ("first solved in", lambda sheet, step: step.first_solved),
    "solved": ("solved by the end of", lambda sheet, step: sheet.questions.keys() - step.unsolved),
    "twice": ("solved at least twice by the end of", lambda sheet, step: step.solved_twice),
    "unsolved": ("unsolved after", lambda sheet, step: step.unsolved),
    "unresolved": ("unresolved after", lambda sheet, step: step.unresolved),
    "unattempted": ("not attempted by the end of", lambda sheet, step: step.unattempted),
}


@dataclass(frozen=True)
class Selection:
    """`times` is how often `entry` solved a question: "3" exactly, or "3+" at least."""

    sheet: Scoresheet
    stage: int | None = None
    step: str = ""
    entry: int | None = None
    times: str = ""
    other: int | None = None
    other_times: str = ""

    @property
    def entries(self) -> list[int]:
        if self.entry:
            return [key for key in (self.entry, self.other) if key in self.sheet.entries]
        rounds = [stage for stage in self.sheet.rounds if self.stage in (None, stage.id)]
        if self.step not in ("", "asked") and self.stage and rounds:
            rounds = [step.round for step in self.sheet.funnel if step.round.id <= self.stage]
        return [entry.id for stage in rounds for entry in stage.entries]

    @property
    def questions(self) -> set[int]:
        return set(self.sheet.questions).intersection(*(own for _, own in self._conditions()))

    @property
    def description(self) -> list[str]:
        return [text for text, _ in self._conditions()]

    def _conditions(self) -> Iterator[tuple[str, set[int]]]:
        for step in self.sheet.steps:
            if self.step and step.round.id == self.stage:
                words, questions = STEPS[self.step]
                yield f"{words} {step.round.name}", questions(self.sheet, step)
        for key, times in ((self.entry, self.times), (self.other, self.other_times)):
            if key in self.sheet.entries and (times or self.other):
                yield _solved_so_often(self.sheet.entries[key][1], times or "0+")


def _solved_so_often(entry: Entry, times: str) -> tuple[str, set[int]]:
    least, or_more = int(times.removesuffix("+")), times.endswith("+")
    words = {"0+": "attempted", "0": "not solved", "1+": "solved", "1": "solved once"}.get(
        times, f"solved {'at least ' * or_more}{least} times"
    )
    counts = {key: cell["correct"] for key, cell in entry.attempted.items()}
    return f"{words} by {entry.label}", {
        k for k, n in counts.items() if n == least or (or_more and n > least)
    }
