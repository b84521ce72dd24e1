"""Notices two values that differ as written, but may be one answer under a convention of the subject."""

import math
import re
from collections.abc import Callable

from questions.answers.context import Context, Match, unsure
from questions.answers.labels import unlabelled
from questions.answers.polynomials import expand
from questions.answers.scalars import compare_scalars
from questions.answers.statement import Cue
from questions.answers.tree import (
    COLLECTIONS,
    ONE,
    SCALARS,
    ZERO,
    Node,
    difference,
    power,
    product,
    quotient,
    symbol,
)

_IDENTITIES = (ZERO, ONE, symbol("e"))
_DYNKIN_TYPE = re.compile(r"[A-G]_\d+")


def excuse_difference(reference: Node, answer: Node, context: Context) -> Match | None:
    ours, theirs = unlabelled(reference), unlabelled(answer)
    return next((unsure(reason) for applies, reason in _CONVENTIONS if applies(ours, theirs, context)), None)


def _integers(node: Node) -> list[int]:
    """The entries of a collection that holds nothing but integers."""
    values = [value for arg in node.args if (value := arg.small_integer()) is not None]
    return values if node.kind in COLLECTIONS and len(values) == len(node.args) else []


def _have_free_factor(ours: Node, _: Node, context: Context) -> bool:
    return ours.kind != "number" and context.statement.has(Cue.UP_TO_SCALE)


def _are_congruent(ours: Node, theirs: Node, context: Context) -> bool:
    moduli = context.statement.moduli
    # A count over a finite field is no residue, and neither is a positive number left unreduced.
    if not moduli or context.statement.has(Cue.COUNTING):
        return False
    if not context.variables(ours) and "neg" not in (ours.kind, theirs.kind):
        return False
    gap = difference(ours, theirs)
    if not (expanded := expand(gap, sorted(context.variables(gap)), context.budget)):
        return False
    return any(all(term.p % modulus == 0 for term in expanded.top.coeffs()) for modulus in moduli)


def _differ_by_unit(ours: Node, theirs: Node, context: Context) -> bool:
    if not context.statement.has(Cue.UP_TO_UNIT):
        return False
    ratio = quotient(ours, theirs)
    expanded = expand(ratio, sorted(context.variables(ratio)), context.budget)
    return bool(expanded and len(expanded.top) == len(expanded.bottom) == 1)


def _are_one_cycle(ours: Node, theirs: Node, context: Context) -> bool:
    first, second = _integers(ours), _integers(theirs)
    if not first or first[0] not in second or not context.statement.has(Cue.CYCLES):
        return False
    start = second.index(first[0])
    return first == second[start:] + second[:start]


def _are_trivial_groups(ours: Node, theirs: Node, context: Context) -> bool:
    sides = (side.args[0] if side.kind == "set" and len(side.args) == 1 else side for side in (ours, theirs))
    return all(side in _IDENTITIES for side in sides) and context.statement.has(Cue.GROUP)


def _are_invariants(ours: Node, theirs: Node, context: Context) -> bool:
    first, second = _integers(ours), _integers(theirs)
    if not first or len(first) == len(second) or not context.statement.has(Cue.INVARIANTS):
        return False
    return math.prod(first) == math.prod(second)


def _are_one_type(ours: Node, theirs: Node, context: Context) -> bool:
    """D_4 is also written D_8, and the root system A_1^2 also 2A_1."""
    names = ours.symbols() | theirs.symbols()
    if not names or not all(map(_DYNKIN_TYPE.fullmatch, names)):
        return False
    if ours.kind != "symbol" or theirs.kind != "symbol":
        return ours.symbols() == theirs.symbols() and context.statement.has(Cue.DYNKIN)
    return any(
        first.text == f"D_{2 * int(second.text[2:9])}" and second.text[0] == "D"
        for first, second in ((ours, theirs), (theirs, ours))
    ) and not context.statement.has(Cue.DYNKIN)


def _is_factorisation(ours: Node, theirs: Node, context: Context) -> bool:
    pairs, value = (ours, theirs) if ours.kind in COLLECTIONS else (theirs, ours)
    if value.kind not in SCALARS or not pairs.args or any(len(_integers(pair)) != 2 for pair in pairs.args):
        return False
    return compare_scalars(product(*(power(*pair.args) for pair in pairs.args)), value, context).same


def _has_decimal_comma(ours: Node, theirs: Node, context: Context) -> bool:
    if ours.kind not in SCALARS or theirs.text != "," or len(digits := _integers(theirs)) != 2:
        return False
    decimal = Node("number", (), f"{digits[0]}.{digits[1]}")
    return min(digits) >= 0 and compare_scalars(ours, decimal, context).same


def _is_restated(ours: Node, theirs: Node, context: Context) -> bool:
    """Whether the answer is "56 (2 · 28)", which reads as a product."""
    if ours.kind not in SCALARS or theirs.kind != "mul" or len(theirs.args) != 2:
        return False
    is_shaped = theirs.args[0].kind == "number" and bool(theirs.args[1].args)
    return is_shaped and all(compare_scalars(ours, factor, context).same for factor in theirs.args)


_CONVENTIONS: tuple[tuple[Callable[[Node, Node, Context], bool], str], ...] = (
    (_have_free_factor, "The two differ, but the question fixes its answer only up to a factor."),
    (_are_congruent, "The two are congruent modulo a number that the question names."),
    (_differ_by_unit, "The two differ by a monomial, which may be a matter of normalisation."),
    (_are_one_cycle, "The two are the same cycle, begun at another place."),
    (_are_trivial_groups, "Both may stand for the trivial group."),
    (_are_invariants, "The two may be the invariants of one group, in different normal forms."),
    (_are_one_type, "The two may be different names of one group or root system."),
    (_is_factorisation, "The pairs may be the other value's primes and exponents."),
    (_has_decimal_comma, "The comma may be a decimal point."),
    (_is_restated, "The bracket may repeat the value, and not multiply it."),
)
