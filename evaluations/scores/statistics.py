"""Estimators and tests in which the question, and not the attempt, is the unit."""

from collections.abc import Sequence
from itertools import accumulate
from math import fsum, sqrt
from operator import mul
from statistics import NormalDist, fmean

SIGNIFICANCE = 0.05
Z_95 = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)


def wilson(hits: float, trials: float) -> tuple[float, float]:
    """The 95% Wilson score interval for a proportion, which stays sound when there are no hits."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * sqrt(max(hits * (trials - hits), 0) / trials + Z_95**2 / 4)
    total = trials + Z_95**2
    return max((centre - spread) / total, 0), min((centre + spread) / total, 1)


def clustered_interval(shares: Sequence[float], attempts: int) -> tuple[float, float]:
    """A 95% interval for the mean of each question's share of correct runs.

    Runs on one question are alike, so they count as fewer independent trials: as many as would give the
    variance seen between questions, and never fewer than the questions or more than the attempts.
    """
    mean, questions = fmean(shares), len(shares)
    # A small sample may miss the rare question at either extreme, so half of each is added to the spread.
    spread = fsum((share - mean) ** 2 for share in shares) + (mean**2 + (1 - mean) ** 2) / 2
    trials = min(max((questions - 1) * questions * mean * (1 - mean) / spread, questions), attempts)
    return wilson(mean * trials, trials)


def pass_at(runs: int, correct: int, up_to: int) -> list[float]:
    """For k from 1 up, the chance that k runs drawn without replacement include a correct one."""
    misses = (max(runs - correct - drawn, 0) / (runs - drawn) for drawn in range(up_to))
    return [1 - none for none in accumulate(misses, mul)]


def majority_share(right: Sequence[int], wrong: Sequence[int]) -> float:
    """The chance that the commonest answer is right, given how often each was given. Ties are drawn."""
    most = max([*right, *wrong], default=0)
    return right.count(most) / (right.count(most) + wrong.count(most)) if most else 0


def paired_p(differences: Sequence[float]) -> float:
    """The two-sided p-value that a question's difference is as likely to have either sign.

    It is the sign-flip test in its normal approximation with a correction for continuity, which for
    single runs is McNemar's test.
    """
    sizes = [abs(difference) for difference in differences if abs(difference) > 1e-12]
    if not sizes:
        return 1
    excess = max(abs(fsum(differences)) - min(sizes), 0)
    return 2 * NormalDist().cdf(-excess / sqrt(fsum(size**2 for size in sizes)))
