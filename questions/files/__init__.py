"""Reads existing questions from tables, LaTeX files and folders of goals. See docs/files.md."""

from problembook.tabular import Parsed
from questions.files.goal_folders import read_goal_archive, read_goal_folder
from questions.files.rows import QuestionRow, read_rows

__all__ = ["QuestionRow", "read_goal_folder", "read_questions"]


def read_questions(filename: str, content: bytes) -> Parsed[QuestionRow]:
    return read_goal_archive(content) if filename.lower().endswith(".zip") else read_rows(filename, content)
