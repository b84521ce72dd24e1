"""Matches answers against one reference, under its options and each plausible reading."""

import re
from fractions import Fraction
from functools import lru_cache

from questions.answers import cues
from questions.answers.budget import Budget, OutOfBudgetError
from questions.answers.comparison import compare
from questions.answers.context import SAME, Context, Match, differs, unsure
from questions.answers.conventions import excuse_difference
from questions.answers.equations import stated
from questions.answers.extraction import find_answer
from questions.answers.form import doubt_about_form, spelled
from questions.answers.imaginary import is_surely_variable, looks_like_variable
from questions.answers.keys import canonical
from questions.answers.labels import unlabelled
from questions.answers.options import LIST_TYPES, AnswerOptions, Domain, read_domains, read_tolerance
from questions.answers.reading import MAX_LENGTH, read
from questions.answers.results import Outcome
from questions.answers.scalars import TOO_LARGE
from questions.answers.statement import Cue, read_statement
from questions.answers.tokens import Variant, tokenize
from questions.answers.tree import BLANK, COLLECTIONS, SCALARS, Node

_AMBIGUOUS = unsure("The notation is ambiguous, and the verdict depends on how it is read.")
_BY_SHAPE = (Variant.GROUPS, Variant.FREQUENCIES, Variant.SHORT_POWERS, Variant.SCIENTIFIC)
_LONGEST_CHOICE = 200
_CHOICE = re.compile(r"[A-E]")
_CHOICE_WITH_TEXT = re.compile(r"\( ([A-E]) \) (?!.*(?:\b[A-E]\b|\bor\b|\bnot\b)).+")
# Notation in which a judge may see more than the rules do: the size 2 × 3, the ideal (2), a vector in bold.
_LOOSELY_READ = re.compile(
    r"\\(?:ast|bullet|sqcup|simeq|mathbf|boldsymbol)|[∗≃]|(?:\\times|×)(?! ?10\^)|^[(\[][^,()\[\]]*[)\]]$"
)
_READING_BY_TYPE = {"group": Variant.GROUPS} | dict.fromkeys(LIST_TYPES, Variant.COMMAS_SEPARATE)


@lru_cache(maxsize=256)
def bare(text: str) -> str:
    """A reference or a typed answer, out of the box or the announcement that it may be in."""
    if "\\boxed" in text or cues.ANNOUNCEMENT.search(text):
        found = find_answer(text)
        if found.answer and not (found.doubt or found.hedges or found.rival):
            return found.answer
    return text.strip()


class Matcher:
    def __init__(self, reference: str, options: AnswerOptions, question: str) -> None:
        self.reference = bare(reference)
        self.options = options
        self.statement = read_statement(question)
        self._domains = read_domains(options.variables) if options.variables else {}
        self._may_be_imaginary = False
        if "i" in self.reference and "i" not in self._domains:
            self._infer_variable_i(self.tree(self.reference))
        self._tolerance = read_tolerance(options.tolerance)
        self._expansions: dict[Node, str | None] = {}

    def _infer_variable_i(self, reference: Node) -> None:
        if "i" not in reference.symbols():
            return
        is_sure = is_surely_variable(reference) or self.statement.has(Cue.IN_I)
        if is_sure or (looks_like_variable(reference) and not self.statement.has(Cue.COMPLEX)):
            self._domains = {"i": Domain("integer", Fraction(1))} | self._domains
            self._may_be_imaginary = not is_sure

    def context(self, *texts: str) -> Context:
        budget = Budget(sum(len(text) for text in texts if len(text) <= MAX_LENGTH))
        answer_type = self.options.answer_type
        return Context(self.statement, answer_type, self._domains, self._tolerance, budget, self._expansions)

    def tree(self, text: str, variant: Variant | None = None) -> Node:
        variant = variant or _READING_BY_TYPE.get(self.options.answer_type)
        return self.statement.interpret(read(text, variant).tree)

    def match(self, answer: str) -> Match:
        if self.options.answer_type == "judge":
            return unsure("The author asks for a judge on every answer.")
        result = self._match_form(self.reference, answer)
        for form in () if result.same else self.options.also_accept:
            other = self._match_form(bare(form), answer)
            if other.same:
                return Match(Outcome.CORRECT, "The answer equals one of the other accepted forms.")
            result = other if result.different and not other.different else result
        return result

    def _match_form(self, form: str, answer: str) -> Match:
        if self.options.answer_type == "text":
            return (
                SAME
                if _letters(form) == _letters(answer)
                else differs("The answer is not the reference's text.")
            )
        if any(_CHOICE.fullmatch(self.tree(text).text) for text in (form, answer)):
            form, answer = _chosen_letter(form), _chosen_letter(answer)
        ours, theirs = self.tree(form), self.tree(answer)
        if ours != theirs and self._are_ordinals(ours, theirs):
            return unsure("The rules do not compute with ordinals.")
        if theirs == BLANK:
            return unsure("The answer is blank.")
        context = self.context(form, answer)
        try:
            match = compare(ours, theirs, context)
            if form != answer:
                match = self._under_other_readings(form, answer, match, context)
            if match.different and self._agree_if_imaginary(ours, theirs, context):
                return unsure("The two agree only if i is the imaginary unit, and it may be a variable.")
            if match.different:
                return excuse_difference(ours, theirs, context) or match
        except OutOfBudgetError:
            return TOO_LARGE
        if match.same and spelled(form, context) not in ("", spelled(answer, context)):
            return unsure("The two are equal as numbers, but the reference may not be one.")
        return (match.same and doubt_about_form(ours, theirs, context)) or match

    def _agree_if_imaginary(self, ours: Node, theirs: Node, context: Context) -> bool:
        return self._may_be_imaginary and compare(ours, theirs, context.without_variable("i")).same

    def _are_ordinals(self, *trees: Node) -> bool:
        return any("ω" in tree.symbols() for tree in trees) and self.statement.has(Cue.ORDINALS)

    def _is_likely(self, variant: Variant) -> bool:
        """Whether a reading is as likely as the usual one, so that a match must hold under both."""
        if variant is Variant.P_ADIC:
            return self.statement.has(Cue.P_ADIC)
        return variant in (Variant.LONG_DENOMINATOR, Variant.FLOOR_BRACKETS)

    def _under_other_readings(self, form: str, answer: str, match: Match, context: Context) -> Match:
        for variant in sorted(read(form).variants | read(answer).variants):
            is_implied = self._is_implied(variant, form, answer)
            if not (is_implied if variant in _BY_SHAPE else self._is_likely(variant) or not match.same):
                continue
            other = compare(self.tree(form, variant), self.tree(answer, variant), context)
            if is_implied and (other.same or variant in _BY_SHAPE):
                match = other
            elif other.same != match.same:
                return _AMBIGUOUS
        return match

    def _is_implied(self, variant: Variant, form: str, answer: str) -> bool:
        """Whether the other side tells what C_2, 3^2 2^4 or 100,200 means, by being a group or a list."""
        trees = self.tree(form), self.tree(answer)
        if variant is Variant.COMMAS_SEPARATE:
            return self.options.answer_type != "expression" and any(tree.kind != "number" for tree in trees)
        if variant is Variant.SCIENTIFIC:
            return any(all(name[0] not in "eE" for name in tree.symbols()) for tree in trees)
        if variant is Variant.SHORT_POWERS:
            short = self.tree(form, variant)
            is_polynomial = (
                "^" not in form and short != trees[0] and any(part.kind == "add" for part in short.walk())
            )
            return is_polynomial and short.symbols() == unlabelled(trees[1]).symbols()
        if variant is Variant.FREQUENCIES:
            is_list = self.options.answer_type in LIST_TYPES
            kinds = {unlabelled(tree).kind for tree in trees}
            return is_list or bool(kinds & COLLECTIONS and kinds - COLLECTIONS)
        return variant is Variant.GROUPS and any(n.kind == "group" for tree in trees for n in tree.walk())

    def fingerprint(self, answer: str, match: Match) -> str:
        """The same text for two answers only if they are the same answer to this question."""
        if self.options.answer_type == "text":
            return _letters(answer)
        tree, context = self.tree(answer), self.context(answer)
        if digits := spelled(answer, context):
            return digits
        is_open = match.outcome is Outcome.UNDECIDED
        if is_open and tree.kind != "group" and (_LOOSELY_READ.search(answer) or self._are_ordinals(tree)):
            return " ".join(answer.split())
        if likely := [v for v in sorted(read(answer).variants) if self._may_be_meant(v, is_open)]:
            return repr([tree, *(self.tree(answer, variant) for variant in likely)])
        try:
            # Where the rules have decided against a plain value, the answer's name for it played no part.
            is_plain = not is_open and self.tree(self.reference).kind != "relation"
            if is_plain and (parts := stated(tree, context)) and not parts.is_equation:
                return canonical(parts.values[-1], context)
            return canonical(tree, context)
        except OutOfBudgetError:
            return repr(tree)

    def _may_be_meant(self, variant: Variant, is_open: bool) -> bool:
        """Whether a judge may take the answer in this other way."""
        expected = unlabelled(self.tree(self.reference)).kind
        if variant is Variant.FREQUENCIES:  # As a partition, 3^2 2^2 is not 6^2.
            return expected in COLLECTIONS or (is_open and expected not in SCALARS)
        if variant in (Variant.COMMAS_SEPARATE, Variant.COMMAS_GROUP):
            return is_open and expected not in SCALARS
        return (
            self._is_likely(variant)
            or variant is Variant.SCIENTIFIC
            or (is_open and variant is Variant.DECIMAL_LOG)
        )


def _chosen_letter(text: str) -> str:
    """The C of "(C) 7", unless the rest names or excludes an option."""
    choice = len(text) <= _LONGEST_CHOICE and _CHOICE_WITH_TEXT.fullmatch(" ".join(tokenize(text)))
    return choice[1] if choice else text


def _letters(text: str) -> str:
    spaced = " ".join(tokenize(text) if len(text) <= MAX_LENGTH else text.split())
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)
