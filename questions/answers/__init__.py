"""Finds, reads and compares final answers. Plain Python: nothing here imports Django.

The parser and python-flint load on first use, since most processes that import this package never grade.
"""

from questions.answers.choices import required_choice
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

_DEFAULTS = AnswerOptions()


def grade(reference: str, response: str, options: AnswerOptions = _DEFAULTS, *, question: str = "") -> Grade:
    """Find the final answer of a response, and compare it with the reference."""
    from questions.answers import grading

    return grading.grade(reference, response, options, question)


def grade_answer(
    reference: str, answer: str, options: AnswerOptions = _DEFAULTS, *, question: str = ""
) -> Grade:
    """Compare a bare answer with the reference."""
    from questions.answers import grading

    return grading.grade_answer(reference, answer, options, question)


def read_reference(reference: str, options: AnswerOptions = _DEFAULTS) -> Reading:
    """Say how a reference is understood, and whether the rules can grade against it."""
    from questions.answers import grading

    return grading.read_reference(reference, options)
