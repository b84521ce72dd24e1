"""How well graders agree with one another, and verifiers with people. Plain Python."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from evaluations.proofs.wording import Opinion, decision, leading_opinion
from evaluations.scores.statistics import wilson
from questions.answers import Outcome


class Rate(NamedTuple):
    hits: int
    of: int

    @classmethod
    def among(cls, cases: Iterable[bool]) -> "Rate":
        listed = list(cases)
        return cls(sum(listed), len(listed))

    @property
    def share(self) -> float | None:
        return self.hits / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.hits, self.of) if self.of else None


def balanced(positive: float | None, negative: float | None) -> float | None:
    """The harmonic mean of two classes' scores, which is undefined if a class is absent."""
    if positive is None or negative is None:
        return None
    return 2 * positive * negative / (positive + negative) if positive + negative else 0


def kappa(pairs: Collection[tuple[bool, bool]]) -> float | None:
    """Cohen's: agreement beyond what each side's own rate of passes would bring by chance."""
    if not pairs:
        return None
    first, second = (fmean(side) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    return (fmean(a == b for a, b in pairs) - by_chance) / (1 - by_chance) if by_chance < 1 else None


@dataclass(frozen=True)
class Case:
    """One labelled proof, and all of one verifier's opinions of it."""

    correct: bool
    first_wrong_step: int | None
    has_reasons: bool
    opinions: Sequence[Opinion]
    match: float | None = None  # How well the reasons matched, if a judge has said.

    @property
    def label(self) -> Outcome:
        return Outcome.CORRECT if self.correct else Outcome.INCORRECT

    def verdict(self, rule: str) -> Outcome:
        return decision([opinion.outcome for opinion in self.opinions], rule)

    def is_right(self, rule: str) -> bool:
        """A reply that cannot be read counts against the proof's class."""
        return self.verdict(rule) == self.label

    def meta_score(self, rule: str) -> float | None:
        """A proof labelled correct, with no remark, leaves nothing more to match than its verdict."""
        if not (self.has_reasons or self.correct):
            return None
        return 0 if not self.is_right(rule) else self.match if self.has_reasons else 1


@dataclass(frozen=True)
class Measures:
    tpr: Rate
    tnr: Rate
    first_error: Rate
    invalid: int
    tied: int
    meta: float | None

    @property
    def balanced_f1(self) -> float | None:
        return balanced(self.tpr.share, self.tnr.share)


def measure(cases: Sequence[Case], rule: str) -> Measures:
    classes = [[case for case in cases if case.correct is side] for side in (True, False)]
    located = (
        case.is_right(rule)
        and leading_opinion(case.opinions, case.label).first_wrong_step == case.first_wrong_step
        for case in classes[1]
        if case.first_wrong_step
    )
    scores = [[score for case in own if (score := case.meta_score(rule)) is not None] for own in classes]
    tpr, tnr = (Rate.among(case.is_right(rule) for case in own) for own in classes)
    undecided = [case for case in cases if case.verdict(rule) == Outcome.UNDECIDED]
    invalid = sum(any(each.outcome == Outcome.UNDECIDED for each in case.opinions) for case in undecided)
    return Measures(
        tpr,
        tnr,
        Rate.among(located),
        invalid=invalid,
        tied=len(undecided) - invalid,
        meta=balanced(*(fmean(own) if own else None for own in scores)),
    )
