"""Compares two numbers or formulas."""

import re
from itertools import groupby

from flint import fmpq

from questions.answers.arithmetic import measure
from questions.answers.budget import NoValueError, TooLargeError
from questions.answers.context import SAME, UNLIKE, Context, Match, differs, unsure
from questions.answers.polynomials import expand
from questions.answers.results import Outcome
from questions.answers.sampling import compare_at_points, within_tolerance
from questions.answers.statement import Cue
from questions.answers.tokens import tokenize
from questions.answers.tree import INFINITY, Node, negative, symbol

TOO_LARGE = unsure("The answer or the reference is too large to compute.")
_OTHER_VALUE = differs("The answer's value differs from the reference.")
_ROUNDED = unsure("A decimal agrees to its last digit but is not exactly equal, and no tolerance is set.")
_INFINITIES = (INFINITY, negative(INFINITY))
_PARAMETER = re.compile(r"[abckC]|C_\d")
_MAY_BE_CONSTANT = re.compile(r"[A-Zφγωζτρ]|\\")
_CHOICE = re.compile("[A-E]")


def compare_scalars(reference: Node, answer: Node, context: Context) -> Match:
    if reference == answer:
        return SAME
    if reference.text.isdigit() and answer.text.isdigit() and not context.tolerance:
        return _OTHER_VALUE
    match = _compare(reference, answer, context)
    if match.same:
        return match
    unmarked = _without_mark(reference), _without_mark(answer)
    if (unmarked[0] == reference) != (unmarked[1] == answer):
        bare = _compare(*unmarked, context)
        is_percent = any(node.text == "%" for side in (reference, answer) for node in side.walk())
        if bare.same and is_percent and not context.statement.has(Cue.PERCENT):
            return unsure("The numbers agree, but only one of them is a percentage.")
        if (
            bare.same
            and not is_percent
            and unmarked[0] == reference
            and not _may_be_degrees(reference, context)
        ):
            return unsure("The numbers agree, but only the answer is in degrees.")
        return match if bare.different else bare
    return match


def _may_be_degrees(reference: Node, context: Context) -> bool:
    """A plain 60 may be an angle in degrees, but 1/2 or π/3 only if the statement says so."""
    statement = context.statement
    is_plain = (reference.args[0] if reference.kind == "neg" else reference).kind == "number"
    return statement.has(Cue.DEGREES) or (is_plain and (statement.has(Cue.ANGLE) or not statement.text))


def _without_mark(node: Node) -> Node:
    """The number that is written before a percent or degree sign."""
    if node.kind == "call":
        return node.args[0] if node.text in ("%", "°") else node
    if node.kind in ("add", "mul", "neg", "inv"):
        return Node(node.kind, tuple(map(_without_mark, node.args)))
    return node


def _compare(reference: Node, answer: Node, context: Context) -> Match:
    names = context.variables(reference), context.variables(answer)
    parts = [*reference.walk(), *answer.walk()]
    unknown = {part.text for part in parts if part.kind == "apply"}
    if INFINITY in parts:
        return _compare_infinite(reference, answer, context)
    try:
        match = _compare_values(reference, answer, context, bool(names[0] | names[1]))
        if match.different and not context.tolerance and any("." in part.text for part in parts):
            match = (
                match if _differ_blurred(reference, answer, context, bool(names[0] | names[1])) else _ROUNDED
            )
    except NoValueError as error:
        return TOO_LARGE if isinstance(error, TooLargeError) else UNLIKE
    if match.same and len(names[0] | names[1]) > 1 and _factors_moved(reference, answer, context):
        return unsure("The two agree only if their factors commute.")
    if not match.different:
        return match
    if {name[0] for name in unknown} - set("fgh") or any(name.endswith("_") for name in unknown):
        return unsure(f"The rules do not know what {min(unknown).rstrip('_^')} stands for.")
    return _explain_by_notation(reference, answer, names, context) or match


def _compare_values(reference: Node, answer: Node, context: Context, has_variables: bool) -> Match:
    if not has_variables:
        result = measure(reference, answer, at={}, budget=context.budget)
        if result.equal:
            return SAME
        if within_tolerance(reference, answer, {}, context):
            return Match(Outcome.CORRECT, "The answer is within the tolerance of the reference.")
        return _OTHER_VALUE if result.apart else UNLIKE
    if (ours := context.expanded(reference)) and (theirs := context.expanded(answer)):
        if ours == theirs:
            return SAME
        if not context.tolerance:
            return differs("The answer and the reference differ when both are expanded.")
    return compare_at_points(reference, answer, context)


def _differ_blurred(reference: Node, answer: Node, context: Context, has_variables: bool) -> bool:
    if has_variables:
        return compare_at_points(reference, answer, context, blur=True).different
    # Of two decimals, the shorter may be the longer one rounded.
    if reference.kind == answer.kind == "number" and "." in reference.text and "." in answer.text:
        return all(
            measure(rounded, _sharp(exact), at={}, budget=context.budget, blur=True).apart
            for rounded, exact in ((reference, answer), (answer, reference))
        )
    return measure(reference, answer, at={}, budget=context.budget, blur=True).apart


def _sharp(decimal: Node) -> Node:
    digits, e, exponent = decimal.text.partition("e")
    return decimal._replace(text=f"{digits}{'0' * 9}{e}{exponent}")


def _compare_infinite(reference: Node, answer: Node, context: Context) -> Match:
    for side in (reference, answer):
        if side not in _INFINITIES and (INFINITY in side.walk() or context.variables(side)):
            return UNLIKE
    return _OTHER_VALUE


def _monomials(node: Node) -> set[tuple[str, ...]]:
    """The symbols of each product, in the order written."""
    words = set()
    for part in node.walk():
        if part.kind == "mul":
            bases = (arg.args[0] if arg.kind == "pow" else arg for arg in part.args)
            word = tuple(name for name, _ in groupby(base.text for base in bases if base.kind == "symbol"))
            words |= {word} if len(word) > 1 else set()
    return words


def order_may_matter(node: Node, context: Context) -> bool:
    """Whether a formula's products look like words in letters that do not commute."""
    words = _monomials(node)
    if not words:
        return False
    repeats = any(len(set(word)) < len(word) or word[::-1] in words for word in words)
    capitals = any(all(name[0].isupper() for name in word) for word in words)
    return repeats or capitals or context.statement.has(Cue.NONCOMMUTATIVE)


def _factors_moved(reference: Node, answer: Node, context: Context) -> bool:
    if not (order_may_matter(reference, context) or order_may_matter(answer, context)):
        return False
    return _monomials(reference) != _monomials(answer) or any(
        w[::-1] in _monomials(answer) for w in _monomials(answer)
    )


def _explain_by_notation(
    reference: Node, answer: Node, names: tuple[set[str], set[str]], context: Context
) -> Match | None:
    """What may make two formulas that differ the same answer after all."""
    ours, theirs = names
    if not ours and not theirs:
        return None
    if all(side.kind == "symbol" and _CHOICE.fullmatch(side.text) for side in (reference, answer)):
        return None
    if ours != theirs and all("_" in name for name in ours ^ theirs):
        return _explain_indices(reference, answer, names, context)
    if extra := theirs - ours - context.domains.keys():
        if ours and extra == {"C"} and not context.statement.has(Cue.CALCULUS):
            return None
        return unsure(f"The answer uses {min(extra)}, which the reference does not.")
    missing = ours - theirs - context.domains.keys()
    is_unit = (
        not theirs and missing <= set("msgh") and reference.kind == "mul" and reference.args[0] == answer
    )
    if (missing and is_unit) or any(_MAY_BE_CONSTANT.match(name) for name in missing if not theirs):
        return unsure(f"The reference uses {min(missing)}, which may stand for a number or a unit.")
    free = [name for name in ours - context.domains.keys() if _PARAMETER.fullmatch(name)]
    if context.statement.text and any(not context.statement.uses(tokenize(name)) for name in free):
        return unsure("The two may be one family, with its free parameter chosen differently.")
    return None


def _explain_indices(
    reference: Node, answer: Node, names: tuple[set[str], set[str]], context: Context
) -> Match | None:
    """Combinations of one family of indexed symbols differ, if the symbols can be taken for a basis."""
    ours, theirs = names
    if all(re.fullmatch(r"[^_]*_\d(,\d)*", name) for name in ours) and not any(
        "," in name for name in theirs
    ):
        # σ_{31} for σ_{3,1}
        spelled = answer.rewrite(
            lambda n: symbol(re.sub(r"(?<=\d)(?=\d)", ",", n.text)) if n.kind == "symbol" else n
        )
        if spelled != answer and any("," in name for name in ours):
            return compare_scalars(reference, spelled, context)
    everyone = sorted(ours | theirs)
    one_family = (
        len(
            {name.partition("_")[0] for name in ours ^ theirs}
            | {n.partition("_")[0] for n in ours if "_" in n}
        )
        == 1
    )
    spellings = {re.sub(r"(,0)+$|,", "", name) for name in everyone}
    if ours and theirs and one_family and len(spellings) == len(everyone):
        forms = [expand(side, everyone, context.budget) for side in (reference, answer)]
        if theirs <= ours or all(
            form and form.is_polynomial and form.top.total_degree() == 1 for form in forms
        ):
            return None
    return unsure("The two are written in different symbols, between which relations may hold.")


def differ_by_power_of_ten(reference: Node, answer: Node, context: Context) -> bool:
    """Whether a change of unit could turn one number into the other."""
    try:
        ours, theirs = (measure(side, at={}, budget=context.budget).value for side in (reference, answer))
    except NoValueError:
        return False
    if not (isinstance(ours, fmpq) and isinstance(theirs, fmpq) and ours and theirs):
        return False
    ratio = max(ours / theirs, theirs / ours)
    return ratio.height_bits() < 64 and bool(re.fullmatch("10+|12|24|60|3600", str(ratio)))
