"""From counts of attempts to a paper's tables and figures. Plain Python. See docs/results.md.

Everything here is a function of a `Scoresheet`, so live results and a frozen release share one code path.
"""
