"""Writes a `Book` in each export format. Plain Python. See docs/formats.md."""
