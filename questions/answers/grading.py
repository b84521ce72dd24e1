"""From a reference and a response to a grade."""

from questions.answers import passages
from questions.answers.context import Match, differs, unsure
from questions.answers.description import describe
from questions.answers.extraction import Found, find_answer
from questions.answers.keys import digest
from questions.answers.labels import unlabelled
from questions.answers.matcher import Matcher, bare
from questions.answers.options import AnswerOptions
from questions.answers.ordering import named
from questions.answers.results import Grade, Outcome, Reading
from questions.answers.tree import COLLECTIONS
from questions.answers.vocabulary import FILLER

_NOT_FOUND = unsure("No final answer was found in the response.")
_GAVE_UP = differs("The response gives no answer.")


def grade(reference: str, response: str, options: AnswerOptions, question: str) -> Grade:
    matcher = Matcher(reference, options, question)
    found = Found(matcher.reference) if response.strip() == reference.strip() != "" else find_answer(response)
    if found.gave_up and not (found.answer and matcher.match(found.answer).same):
        return Grade(*_GAVE_UP, answer="", gave_up=True, key=digest("response", response))
    answer, match = _weigh(found, matcher) if found.answer else ("", _NOT_FOUND)
    is_disputed = found.doubt or found.hedges or (found.rival and match.outcome is Outcome.UNDECIDED)
    if answer and not is_disputed:
        return _graded(answer, match, matcher)
    # A decision here rests on more than the answer, so it must cover no other response.
    return Grade(*match, answer=answer, gave_up=False, key=digest("response", response))


def grade_answer(reference: str, answer: str, options: AnswerOptions, question: str) -> Grade:
    if not answer.strip() or "\\boxed" in answer:
        return grade(reference, answer, options, question)
    matcher = Matcher(reference, options, question)
    return _graded(bare(answer), matcher.match(bare(answer)), matcher)


def read_reference(reference: str, options: AnswerOptions) -> Reading:
    matcher = Matcher(reference, options, "")
    return describe(matcher.tree(matcher.reference), matcher.context(matcher.reference))


def _graded(answer: str, match: Match, matcher: Matcher) -> Grade:
    key = digest(match.outcome, matcher.fingerprint(answer, match))
    return Grade(*match, answer=answer, gave_up=False, key=key)


def _weigh(found: Found, matcher: Matcher) -> tuple[str, Match]:
    """The answer that counts, and its match in the light of the rest of the response."""
    if not all(word in FILLER or matcher.statement.uses_word(word) for word in passages.words(found.subject)):
        return "", _NOT_FOUND
    match = matcher.match(found.answer)
    if not match.same and (whole := _from_pieces(found, matcher)):
        return whole
    if found.is_unmarked and not match.same and passages.is_wordy(found.answer):
        is_read = match.different and matcher.options.answer_type != "text"
        return (found.answer, _in_context(match, found, matcher)) if is_read else ("", _NOT_FOUND)
    return found.answer, match if matcher.options.answer_type == "judge" else _in_context(
        match, found, matcher
    )


def _in_context(match: Match, found: Found, matcher: Matcher) -> Match:
    if found.hedges:
        return differs("The response hedges between different answers.")
    if found.doubt and not (found.is_disowned and match.different):
        return unsure(found.doubt)
    if found.rival and {match.outcome, matcher.match(found.rival).outcome} == {
        Outcome.CORRECT,
        Outcome.INCORRECT,
    }:
        return unsure("The response gives two different answers, and does not say which is final.")
    return match


def _from_pieces(found: Found, matcher: Matcher) -> tuple[str, Match] | None:
    """Join the last boxes, if the reference has several parts and each box may hold one."""
    if len(found.pieces) < 2:
        return None
    ours, last = (unlabelled(matcher.tree(text)) for text in (matcher.reference, found.pieces[-1]))
    if ours.kind == "cases" and last.kind != "cases":
        return "", unsure("The response may give each case in a box of its own.")
    if ours.kind not in COLLECTIONS or len(ours.args) < 2:
        return None
    if last.kind in COLLECTIONS and (
        last.kind != "tuple" or ours.args[-1].kind != "tuple" or ours.text == "matrix"
    ):
        return None  # The last box holds a whole answer.
    whole = ", ".join(found.pieces)
    match = matcher.match(whole)
    is_placed = (
        found.is_numbered or ours.kind == "set" or all(named(matcher.tree(p))[0] for p in found.pieces)
    )
    if len(found.pieces) == len(ours.args) and not found.hedges and (is_placed or match.different):
        return whole, unsure(found.doubt) if found.doubt else match
    return "", unsure("The response spreads its answer over several boxes.")
