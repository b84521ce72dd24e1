"""Finds, reads and compares final answers. Plain Python: nothing here imports Django."""

from questions.answers.choices import required_choice
from questions.answers.grading import grade, grade_answer, read_reference
from questions.answers.markup import answer_markup
from questions.answers.options import ANSWER_TYPES, AnswerOptions, OptionsError
from questions.answers.results import GRADER_VERSION, Grade, Outcome, Reading

__all__ = [
    "ANSWER_TYPES",
    "GRADER_VERSION",
    "AnswerOptions",
    "Grade",
    "OptionsError",
    "Outcome",
    "Reading",
    "answer_markup",
    "grade",
    "grade_answer",
    "read_reference",
    "required_choice",
]
