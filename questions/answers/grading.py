"""From a reference and a response to a grade."""

from functools import lru_cache

from questions.answers import cues, passages
from questions.answers.budget import Budget, OutOfBudgetError
from questions.answers.comparison import compare
from questions.answers.context import SAME, Context, Match, differs, unsure
from questions.answers.description import describe
from questions.answers.equations import stated
from questions.answers.extraction import Found, find_answer
from questions.answers.form import doubt_about_form
from questions.answers.keys import canonical, digest
from questions.answers.labels import label_of, unlabelled
from questions.answers.options import AnswerOptions, read_domains, read_tolerance
from questions.answers.reading import MAX_LENGTH, read
from questions.answers.results import Grade, Outcome, Reading
from questions.answers.scalars import TOO_LARGE
from questions.answers.statement import Cue, read_statement
from questions.answers.tokens import Variant, tokenize
from questions.answers.tree import BLANK, COLLECTIONS, Node

_DEFAULTS = AnswerOptions()
_NOT_FOUND = unsure("No final answer was found in the response.")
_GAVE_UP = differs("The response gives no answer.")
_AMBIGUOUS = unsure("The notation is ambiguous, and the verdict depends on how it is read.")
# A match under the usual reading stands unless one of these readings is as likely.
_EQUALLY_LIKELY = frozenset([Variant.LONG_DENOMINATOR, Variant.FLOOR_BRACKETS])
# A match under one of these readings settles which reading was meant.
_SELF_EVIDENT = frozenset([Variant.COMMAS_SEPARATE, Variant.GROUPS])


def grade(reference: str, response: str, options: AnswerOptions = _DEFAULTS, *, question: str = "") -> Grade:
    """Find the final answer of a response, and compare it with the reference."""
    grader = _Grader(reference, options, question)
    found = find_answer(response)
    if response.strip() and response.strip() == reference.strip():
        found = Found(grader.reference)
    if found.gave_up and not (found.answer and grader.match(found.answer).same):
        return Grade(*_GAVE_UP, answer="", gave_up=True, key=digest("gave up", response))
    answer, match = grader.weigh(found) if found.answer else ("", _NOT_FOUND)
    if answer and not (found.doubt or found.hedges or found.rival and match.outcome is Outcome.UNDECIDED):
        return grader.graded(answer, match)
    # The decision rests on more than the answer, so it covers no other response.
    return Grade(*match, answer=answer, gave_up=False, key=digest("response", response))


def grade_answer(
    reference: str, answer: str, options: AnswerOptions = _DEFAULTS, *, question: str = ""
) -> Grade:
    """Compare a bare answer with the reference."""
    if not answer.strip():
        return grade(reference, "")
    grader, bare = _Grader(reference, options, question), _bare(answer)
    return grader.graded(bare, grader.match(bare))


def read_reference(reference: str, options: AnswerOptions = _DEFAULTS) -> Reading:
    grader = _Grader(reference, options, "")
    return describe(grader.tree(grader.reference), grader.context(grader.reference))


@lru_cache(maxsize=256)
def _bare(text: str) -> str:
    """A reference or a typed answer, out of the box or the announcement that it may be in."""
    if "\\boxed" in text or cues.ANNOUNCEMENT.search(text):
        found = find_answer(text)
        return found.answer if found.answer and not found.doubt else text.strip()
    return text.strip()


class _Grader:
    def __init__(self, reference: str, options: AnswerOptions, question: str) -> None:
        self.reference = _bare(reference)
        self.options = options
        self.statement = read_statement(question)
        self.domains = read_domains(options.variables) if options.variables else {}
        self.tolerance = read_tolerance(options.tolerance)
        self.expansions: dict[Node, str | None] = {}

    def context(self, *texts: str) -> Context:
        budget = Budget(sum(min(len(text), MAX_LENGTH) for text in texts))
        return Context(
            self.statement, self.options.answer_type, self.domains, self.tolerance, budget, self.expansions
        )

    def tree(self, text: str, variant: Variant | None = None) -> Node:
        if variant is None and self.options.answer_type == "group":
            variant = Variant.GROUPS
        if variant is None and self.options.answer_type in ("tuple", "set", "multiset", "partition"):
            variant = Variant.COMMAS_SEPARATE
        return self.statement.interpret(read(text, variant).tree)

    def weigh(self, found: Found) -> tuple[str, Match]:
        """The answer that counts, and its match in the light of the rest of the response."""
        match = self.match(found.answer)
        if not match.same and (whole := self.from_pieces(found)):
            return whole
        if found.is_unmarked and match.outcome is Outcome.UNDECIDED and passages.is_wordy(found.answer):
            return "", _NOT_FOUND
        if self.options.answer_type == "judge":
            return found.answer, match
        if found.hedges:
            return found.answer, differs("The response hedges between different answers.")
        if found.doubt and not (found.is_disowned and match.different):
            return found.answer, unsure(found.doubt)
        if found.rival and {match.outcome, self.match(found.rival).outcome} == {
            Outcome.CORRECT,
            Outcome.INCORRECT,
        }:
            return found.answer, unsure(
                "The response gives two different answers, and does not say which is final."
            )
        return found.answer, match

    def from_pieces(self, found: Found) -> tuple[str, Match] | None:
        """Join the last boxes, if the reference has several parts and each box holds one."""
        if len(found.pieces) < 2:
            return None
        ours, last = (unlabelled(self.tree(text)) for text in (self.reference, found.pieces[-1]))
        if ours.kind == "cases" and last.kind != "cases":
            return "", unsure("The response may give each case in a box of its own.")
        if ours.kind not in COLLECTIONS or len(ours.args) < 2:
            return None
        if last.kind in COLLECTIONS and not any(arg.kind in COLLECTIONS for arg in ours.args):
            return None
        pieces = found.pieces[-len(ours.args) :]
        whole = ", ".join(pieces)
        match = self.match(whole)
        is_placed = (
            found.is_numbered or ours.kind == "set" or all(label_of(self.tree(piece)) for piece in pieces)
        )
        if len(pieces) == len(found.pieces) and not found.hedges and (is_placed or match.different):
            return whole, unsure(found.doubt) if found.doubt else match
        return "", unsure("The response spreads its answer over several boxes.")

    def match(self, answer: str) -> Match:
        if self.options.answer_type == "judge":
            return unsure("The author asks for a judge on every answer.")
        matches = []
        for form in (self.reference, *map(_bare, self.options.also_accept)):
            matches.append(self.match_form(form, answer))
            if matches[-1].same:
                return (
                    Match(Outcome.CORRECT, "The answer equals an accepted form.")
                    if matches[1:]
                    else matches[0]
                )
        return next((match for match in matches if not match.different), matches[0])

    def match_form(self, form: str, answer: str) -> Match:
        if self.options.answer_type == "text":
            is_same = form == answer or (len(answer) <= MAX_LENGTH and tokenize(form) == tokenize(answer))
            return SAME if is_same else differs("The answer is not the reference's text.")
        if self.tree(answer) == BLANK:
            return unsure("The answer is blank.")
        context = self.context(form, answer)
        try:
            match = self.match_readings(form, answer, context)
        except OutOfBudgetError:
            return TOO_LARGE
        if match.different and self.tree(form).kind != "number" and self.statement.has(Cue.UP_TO_SCALE):
            return unsure("The two differ, but the question fixes its answer only up to a factor.")
        return (match.same and doubt_about_form(self.tree(form), self.tree(answer), context)) or match

    def match_readings(self, form: str, answer: str, context: Context) -> Match:
        match = compare(self.tree(form), self.tree(answer), context)
        for variant in sorted(read(form, None).variants | read(answer, None).variants, key=lambda v: v.value):
            if match.same and variant not in _EQUALLY_LIKELY:
                continue
            ours, theirs = self.tree(form, variant), self.tree(answer, variant)
            if variant is Variant.GROUPS and not any(_has_group(self.tree(text)) for text in (form, answer)):
                continue
            other = compare(ours, theirs, context)
            if variant is Variant.GROUPS or (other.same and variant in _SELF_EVIDENT and not match.different):
                match = other
            elif other.same != match.same:
                is_regrouped = variant is Variant.COMMAS_SEPARATE and self.tree(form).kind == "list"
                return other if is_regrouped else _AMBIGUOUS
        return match

    def graded(self, answer: str, match: Match) -> Grade:
        return Grade(
            *match, answer=answer, gave_up=False, key=digest(match.outcome, self.fingerprint(answer, match))
        )

    def fingerprint(self, answer: str, match: Match) -> str:
        tree, context = self.tree(answer), self.context(answer)
        if self.options.answer_type == "text" or read(answer, None).variants & _EQUALLY_LIKELY:
            return repr(
                (
                    tree,
                    self.tree(answer, Variant.LONG_DENOMINATOR),
                    self.tree(answer, Variant.FLOOR_BRACKETS),
                    "".join(answer.split()) if self.options.answer_type == "text" else "",
                )
            )
        try:
            # Where the rules have decided against a plain value, its name played no part.
            is_plain = match.outcome is not Outcome.UNDECIDED and self.tree(self.reference).kind != "relation"
            if is_plain and (parts := stated(tree, context)) and not parts.is_equation:
                tree = parts.values[-1]
            return canonical(tree, context)
        except OutOfBudgetError:
            return repr(tree)


def _has_group(tree: Node) -> bool:
    return any(node.kind == "group" for node in tree.walk())
