"""From a reference and a response to a grade."""

import hashlib
import re

from questions.answers.options import AnswerOptions
from questions.answers.results import Grade, Outcome, Reading

_DEFAULTS = AnswerOptions()


def grade(reference: str, response: str, options: AnswerOptions = _DEFAULTS, *, question: str = "") -> Grade:
    boxes = re.findall(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}", response)
    if boxes or not response.strip():
        return grade_answer(reference, boxes[-1] if boxes else "", options, question=question)
    return Grade(Outcome.UNDECIDED, "No final answer was found.", "", False, _key(response))


def grade_answer(
    reference: str, answer: str, options: AnswerOptions = _DEFAULTS, *, question: str = ""
) -> Grade:
    ours, theirs = reference.strip("$ "), answer.strip("$ ")
    if not theirs:
        return Grade(Outcome.INCORRECT, "The response is empty.", "", True, _key(""))
    if options.answer_type != "judge":
        if theirs in (ours, *options.also_accept):
            return Grade(Outcome.CORRECT, "The answer equals the reference.", answer, False, _key(theirs))
        if ours.isdigit() and theirs.isdigit():
            return Grade(Outcome.INCORRECT, "The values differ.", answer, False, _key(theirs))
    return Grade(Outcome.UNDECIDED, "The rules cannot compare the two.", answer, False, _key(theirs))


def read_reference(reference: str, options: AnswerOptions = _DEFAULTS) -> Reading:
    if (text := reference.strip("$ ")).isdigit():
        return Reading("an integer", text, options.answer_type == "judge")
    return Reading("text", "", True)


def _key(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
