"""Scores within one stage. Each is a range, from every open run proving wrong to each proving right."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import fsum
from statistics import fmean
from typing import NamedTuple

from evaluations.scores import statistics
from evaluations.scores.sheet import Blocs, Entry, Round, Tally


class Range(NamedTuple):
    low: float
    high: float


def mean_range(ranges: Collection[Range]) -> Range:
    return Range(fmean(each.low for each in ranges), fmean(each.high for each in ranges))


@dataclass(frozen=True)
class Score:
    entry: Entry

    @cached_property
    def shares(self) -> dict[int, Range]:
        """Of each question's runs, the share that is correct."""
        counts = ((key, cell["correct"], cell.open, cell.runs) for key, cell in self.entry.attempted.items())
        return {key: Range(right / runs, (right + doubts) / runs) for key, right, doubts, runs in counts}

    @cached_property
    def accuracy(self) -> Range:
        return mean_range(self.shares.values())

    def accuracy_on(self, questions: Collection[int]) -> Range | None:
        shares = [self.shares[key] for key in sorted(questions) if key in self.shares]
        return mean_range(shares) if shares else None

    @cached_property
    def interval(self) -> Range:
        lows, highs = zip(*self.shares.values(), strict=True)
        runs = self.entry.total.runs
        return Range(
            statistics.clustered_interval(lows, runs)[0], statistics.clustered_interval(highs, runs)[1]
        )

    @property
    def when_answered(self) -> Range | None:
        total = self.entry.total
        if not total["answered"]:
            return None
        return Range(
            total["correct"] / total["answered"], (total["correct"] + total["undecided"]) / total["answered"]
        )

    @cached_property
    def pass_curve(self) -> list[Range]:
        """pass@k from k = 1, as far as every question has that many runs."""
        alike = Counter((cell.runs, cell["correct"], cell.open) for cell in self.entry.attempted.values())
        most = min(runs for runs, _, _ in alike)

        def curve(weighted: Iterable[tuple[int, int, int]]) -> list[float]:
            curves = [[n * p for p in statistics.pass_at(runs, right, most)] for runs, right, n in weighted]
            return [fsum(at_k) / alike.total() for at_k in zip(*curves, strict=True)]

        lows = curve((runs, right, n) for (runs, right, _), n in alike.items())
        highs = curve((runs, right + doubts, n) for (runs, right, doubts), n in alike.items())
        return list(map(Range, lows, highs))

    @cached_property
    def majority(self) -> Range:
        blocs = self.entry.blocs()
        return mean_range([_majority(cell, blocs.get(key, ())) for key, cell in self.entry.attempted.items()])


def _majority(cell: Tally, blocs: Blocs) -> Range:
    """At worst the failed runs would all have given the commonest wrong answer, and at best a right one."""

    def sizes(outcome: str) -> list[int]:
        repeated = [size for kind, size in blocs if kind == outcome]
        return repeated + [1] * (cell[outcome] - sum(repeated))

    def with_failed(answers: list[int]) -> list[int]:
        *others, commonest = sorted(answers) or [0]
        return [*others, commonest + cell["failed"]]

    right, wrong = sizes("correct"), sizes("incorrect")
    if not cell.open:
        return Range(*[statistics.majority_share(right, wrong)] * 2)
    undecided = sizes("undecided")
    return Range(
        statistics.majority_share(right, with_failed(wrong + undecided)),
        statistics.majority_share(with_failed(right + undecided), wrong),
    )


@dataclass(frozen=True)
class Comparison:
    """Two entries on the questions that both attempted. Open runs count against whichever leads."""

    first: Score
    second: Score
    questions: int
    lead: Range
    p: float

    @property
    def winner(self) -> Score | None:
        if self.p >= statistics.SIGNIFICANCE:
            return None
        return self.first if self.lead.low > 0 else self.second


def compare(first: Score, second: Score) -> Comparison:
    pairs = [(ours, second.shares[key]) for key, ours in first.shares.items() if key in second.shares]
    least = [ours.low - theirs.high for ours, theirs in pairs]
    most = [ours.high - theirs.low for ours, theirs in pairs]
    lead = Range(fmean(least), fmean(most)) if pairs else Range(0, 0)
    p = statistics.paired_p(least if lead.low > 0 else most if lead.high < 0 else [])
    return Comparison(first, second, len(pairs), lead, p)


@dataclass(frozen=True)
class Leaderboard:
    round: Round

    @cached_property
    def scores(self) -> list[Score]:
        """The ranked ones first, each group from the best down."""
        scores = [Score(entry) for entry in self.round.entries if entry.attempted]
        return sorted(scores, key=lambda s: (not self.is_ranked(s), -s.accuracy.low, -s.accuracy.high))

    def is_ranked(self, score: Score) -> bool:
        """Only a model that attempted every question that any other did is ranked."""
        return len(score.entry.attempted) == len(self.round.attempted)

    @cached_property
    def ranked(self) -> list[Score]:
        return list(filter(self.is_ranked, self.scores))

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [compare(*pair) for pair in combinations(self.scores, 2)]

    def ranks(self, score: Score) -> tuple[int, int] | None:
        """The best and the worst place that the paired comparisons leave open."""
        if not self.is_ranked(score):
            return None
        winners = [
            pair.winner
            for pair in self.comparisons
            if pair.winner and (score is pair.first or score is pair.second) and self.is_ranked(pair.second)
        ]
        wins = sum(winner is score for winner in winners)
        return 1 + len(winners) - wins, len(self.ranked) - wins

    @cached_property
    def k(self) -> int:
        """The largest k for which every ranked model has a pass@k."""
        return min((len(score.pass_curve) for score in self.ranked or self.scores), default=1)


def frontier(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points (outlay, score) that no other beats on both, from the cheapest up."""
    best: list[tuple[float, float]] = []
    for outlay, score in sorted(points, key=lambda point: (point[0], -point[1])):
        if not best or score > best[-1][1]:
            best.append((outlay, score))
    return best
