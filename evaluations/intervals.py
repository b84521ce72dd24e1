"""Confidence intervals. Plain Python."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a proportion, which stays sound when there are no hits."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    total = trials + Z_95**2
    return max((centre - spread) / total, 0), min((centre + spread) / total, 1)
