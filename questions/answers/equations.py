"""Compares answers of which one at least is an equation, a labelled value or an inequality."""

from typing import NamedTuple

from questions.answers.context import SAME, UNLIKE, Compare, Context, Match, all_of, differs, unsure
from questions.answers.labels import is_built_on, is_formula, is_name, label_of, name_other_things, spelling
from questions.answers.polynomials import expand, share_factor
from questions.answers.scalars import compare_scalars
from questions.answers.statement import Cue
from questions.answers.tree import SCALARS, ZERO, Node, difference, negative

_FLIPPED = str.maketrans("<>≤≥", "><≥≤")


class Stated(NamedTuple):
    left: Node | None
    values: tuple[Node, ...]
    is_equation: bool = False
    """Whether the left side is part of the answer, and not just a name for it."""


def stated(node: Node, context: Context) -> Stated | None:
    """Take "N = 2^5 = 32 ≈ 30" apart; None if the node is some other relation."""
    if node.kind != "relation":
        return Stated(None, (node,))
    if set(node.text[1:]) - set("=≅≈") or node.text[0] not in "=≅≈∈":
        return None
    sides = node.args[: len(node.text.partition("≈")[0]) + 1]
    if len(sides) > 1 + is_name(sides[0]) and _is_cut_short(sides[-1]):
        sides = sides[:-1]
    if len(sides) == 1 and is_name(sides[0]):
        return Stated(sides[0], (Node("qualified", node.args[1:2], "approximation"),))
    first, last = sides[0], sides[-1]
    if is_name(first):
        is_asked = context.statement.uses(spelling(first)) if is_formula(first) else True
        return Stated(first, sides[1:], is_equation=not is_asked and not context.statement.has(Cue.SQUARE))
    if not context.variables(first) and first.kind != "text":
        if len(sides) == 2 and last.kind == "symbol":
            return Stated(last, (first,))
        if not context.variables(last) or len(sides) > 2:
            return Stated(None, sides)
    elif len(sides) == 1 or (_are_scalars(first, last) and compare_scalars(first, last, context).same):
        return Stated(None, sides)
    # "a + b + c = 14" names the answer if the statement asks for a + b + c, but not if it gives the equation.
    words = spelling(first)
    is_asked = context.statement.uses(words) and not context.statement.uses([*words, "="])
    return Stated(first, sides[1:], is_equation=not is_asked or bool(context.variables(last)))


def _is_cut_short(node: Node) -> bool:
    """Whether a side only shows how a series begins: 1 + 6t + ... or 1 + 6t + O(t^2)."""
    return node.text.endswith("+ …") or (node.kind == "add" and node.args[-1][::2] == ("apply", "O"))


def _are_scalars(*nodes: Node | None) -> bool:
    return all(node is not None and node.kind in SCALARS for node in nodes)


def compare_relations(reference: Node, answer: Node, context: Context, compare: Compare) -> Match:
    ours, theirs = stated(reference, context), stated(answer, context)
    if not ours or not theirs:
        return _compare_inequalities(reference, answer, context, compare)
    if context.statement.has(Cue.POLYNOMIAL) and (match := _compare_set_to_zero(ours, theirs, context)):
        return match
    other_names = bool(ours.left and theirs.left and name_other_things(ours.left, theirs.left))
    is_equation = ours.is_equation or theirs.is_equation
    if ours.left and theirs.left and (is_equation or other_names):
        sides = ours.left, ours.values[-1], theirs.left, theirs.values[-1]
        if _are_scalars(*sides) and (match := _compare_equations(*sides, context)):
            return match
    match = _compare_chain(ours.values[-1], theirs.values, context, compare)
    if match.different and ours.left and any(is_built_on(ours.left, label_of(n) or n) for n in answer.args):
        return unsure("The answer may solve the reference's equation.")
    if match.different and theirs.is_equation and not ours.left and theirs.left and is_formula(theirs.left):
        return unsure("The answer is an equation, which the reference may solve.")
    if match.different and is_equation and any(context.variables(s.values[-1]) for s in (ours, theirs)):
        return UNLIKE
    if match.same and is_equation:
        return unsure("Only the right side of an equation agrees.")
    if other_names and (match.same or context.variables(ours.values[-1])):
        return unsure("The answer gives its value for another quantity than the reference does.")
    return match


def _compare_set_to_zero(ours: Stated, theirs: Stated, context: Context) -> Match | None:
    """Compare a polynomial that the statement asks for with one that is written as "... = 0"."""
    zeroed = [side.values[-1] == ZERO for side in (ours, theirs)]
    first, second = _polynomial(ours), _polynomial(theirs)
    if sum(zeroed) != 1 or not first or not second or not _are_scalars(first, second):
        return None
    if not context.variables(first) or context.variables(first) != context.variables(second):
        return None
    match = compare_scalars(first, second, context)
    may_be_multiple = match.different and (context.statement.moduli or _proportion(first, second, context))
    return unsure("The equation may be a multiple of the polynomial.") if may_be_multiple else match


def _polynomial(side: Stated) -> Node | None:
    """The one expression in "P", "p(x) = P", "P = 0" or "p(x) = P = 0"."""
    terms = side.values[:-1] if side.values[-1] == ZERO else side.values
    if side.is_equation:
        return None if terms else side.left
    return terms[0] if len(terms) == 1 else None


def _compare_chain(reference: Node, values: tuple[Node, ...], context: Context, compare: Compare) -> Match:
    matches = [compare(reference, value, context) for value in values]
    if any(match.same for match in matches):
        if any(match.different for match in matches):
            return unsure("The answer equates values that differ.")
        return SAME if is_name(values[-1]) else matches[-1]
    return matches[-1]


def _compare_equations(
    left: Node, right: Node, other_left: Node, other_right: Node, context: Context
) -> Match | None:
    ours, theirs = difference(left, right), difference(other_left, other_right)
    if context.variables(ours) != context.variables(theirs):
        return None
    if _proportion(ours, theirs, context):
        return SAME
    names = sorted(context.variables(ours))
    first, second = expand(ours, names, context.budget), expand(theirs, names, context.budget)
    has_decimal = any("." in part.text for side in (ours, theirs) for part in side.walk())
    if first and second and not has_decimal and not share_factor(first.top, second.top, context.budget):
        return differs("The two equations have different solutions.")
    return unsure("The two equations are not multiples of each other, but may have the same solutions.")


def _proportion(ours: Node, theirs: Node, context: Context) -> int:
    """The sign of the constant that turns one expression into the other, or 0 if none is found."""
    names = sorted(context.variables(ours) | context.variables(theirs))
    first, second = expand(ours, names, context.budget), expand(theirs, names, context.budget)
    if first and second and first.top and second.top:
        ratio = first.top.leading_coefficient() / second.top.leading_coefficient()
        is_multiple = first.bottom == second.bottom and first.top == second.top * ratio
        return (1 if ratio > 0 else -1) if is_multiple else 0
    if compare_scalars(ours, theirs, context).same:
        return 1
    return -1 if compare_scalars(ours, negative(theirs), context).same else 0


def _ascending(node: Node) -> Node:
    if set(node.text) <= set(">≥"):
        return Node("relation", node.args[::-1], node.text[::-1].translate(_FLIPPED))
    return node


def _compare_inequalities(reference: Node, answer: Node, context: Context, compare: Compare) -> Match:
    if reference.kind != answer.kind:
        return UNLIKE
    ours, theirs = _ascending(reference), _ascending(answer)
    if {ours.text, theirs.text} <= set("<≤≠") and _are_scalars(*ours.args, *theirs.args):
        if sign := _proportion(difference(*ours.args), difference(*theirs.args), context):
            is_same = ours.text == theirs.text and (sign > 0 or ours.text == "≠")
            return SAME if is_same else differs("The inequality is not the reference's.")
    elif ours.text == theirs.text:
        pairs = zip(ours.args, theirs.args, strict=True)
        if all_of(compare(*pair, context.for_entries()) for pair in pairs).same:
            return SAME
        if set(ours.text) == {"<"} and sorted(ours.args) == sorted(theirs.args):
            return differs("The same quantities are put in another order.")
    return UNLIKE
