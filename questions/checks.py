"""Instant, free checks on a question, before money is spent on screening it."""

import re
from collections.abc import Iterator

from problembook import markup
from problembook.markup.preambles import as_shown
from questions.answers import OptionsError, required_choice
from questions.models import Kind, Text
from questions.revisions import tokens

_GUESSABLE = re.compile(r"yes|no|true|false|-?\d|1\d|20|\\infty", re.IGNORECASE)
_OUTSIDE_SOURCE = re.compile(r"https?://|\\(?:url|href|cite)\b|arxiv[:\s]*\d|doi[:\s]*10\.", re.IGNORECASE)
_SHORTEST_TELLING_ANSWER = 3


def blocker(text: Text) -> str:
    """Why answers to this question could not be graded fairly yet, if there is a reason."""
    if text.kind != Kind.ANSWER:
        return ""
    try:
        options = text.options
    except OptionsError as error:
        return str(error)
    return required_choice(text.statement, text.answer, options) if text.answer else ""


def warnings(text: Text) -> Iterator[str]:
    answer = text.answer.strip("$. \n") if text.kind == Kind.ANSWER else ""
    statement = as_shown(text.statement)
    if unknown := {
        name: None
        for part in (text.statement, text.solution)
        for name in markup.undefined_macros(part, text.preamble)
    }:
        yield f"Not defined: {', '.join(unknown)}. Paste the definitions under “Macros”."
    if _GUESSABLE.fullmatch(answer):
        yield "This answer is easy to guess. Can you ask for something with more possible values?"
    if len(answer) >= _SHORTEST_TELLING_ANSWER and _spaced(answer) in _spaced(statement):
        yield "The answer appears in the statement."
    if _OUTSIDE_SOURCE.search(statement):
        yield "The statement points to a link or a paper, which a solver cannot open. State what it needs."


def _spaced(text: str) -> str:
    return f" {' '.join(tokens(text))} "
