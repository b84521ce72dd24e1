"""Notices an answer that has the right value but may not have done what the question asks."""

import re

from questions.answers.context import Context, Match, unsure
from questions.answers.labels import spelling, unlabelled
from questions.answers.statement import Cue
from questions.answers.tree import SCALARS, Node

_SPELLED = re.compile(r"0\d+|(?:\(\d+\))+|\d+(?:\+\d+)+")


def doubt_about_form(reference: Node, answer: Node, context: Context) -> Match | None:
    ours, theirs = unlabelled(reference), unlabelled(answer)
    statement = context.statement
    if not statement.text or ours.kind not in SCALARS or theirs.kind not in SCALARS or ours == theirs:
        return None
    our_parts, their_parts = list(ours.walk()), list(theirs.walk())
    if _has_series(their_parts) and not _has_series(our_parts) and statement.has(Cue.CLOSED_FORM):
        return unsure("The answer has the right value, but the question asks for a closed form.")
    if len(their_parts) > 2 * len(our_parts) and context.variables(ours) and statement.has(Cue.FORM):
        return unsure("The answer has the right value, but the question asks for a particular form.")
    if (
        len(their_parts) > len(our_parts) + 1
        and len(statement.text) < 400
        and statement.uses(spelling(theirs))
    ):
        return unsure("The answer has the right value, but only repeats an expression of the question.")
    return None


def spelled(text: str, context: Context) -> str:
    """The digits of an answer, if they may stand for a word, a permutation or a partition."""
    digits = re.sub(r"[\s$]", "", text)
    return digits if _SPELLED.fullmatch(digits) and context.statement.has(Cue.STRINGS) else ""


def _has_series(parts: list[Node]) -> bool:
    return any(part.kind in ("sum", "prod") for part in parts)
