"""Models, calls, screening, stages, verdicts and results."""
