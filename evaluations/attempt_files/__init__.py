"""Reads attempts made elsewhere from tables and Inspect logs. See docs/files.md."""

from evaluations.attempt_files.rows import AttemptRow, read_attempts

__all__ = ["AttemptRow", "read_attempts"]
