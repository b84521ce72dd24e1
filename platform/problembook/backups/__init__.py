"""A whole site as one file, which either database can write and read."""

from django.dispatch import Signal

restored = Signal()
"""Sent before a restore is committed. Each app receives it in `restoring.py`, and returns what to tell."""

restored_unmigrated = Signal()
"""Sent in its place if the tables are an earlier release's. `tables` has their models, by label."""
