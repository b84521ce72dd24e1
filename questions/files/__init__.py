"""Reads existing questions from tables and LaTeX files. See docs/files.md."""

from questions.files.rows import QuestionRow, read_questions

__all__ = ["QuestionRow", "read_questions"]
