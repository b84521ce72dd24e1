"""Compares abelian groups, vector spaces and sums of representations up to isomorphism."""

import re
from collections import Counter

from flint import fmpq

from questions.answers.arithmetic import measure
from questions.answers.budget import NoValueError
from questions.answers.context import SAME, UNLIKE, Context, Match, all_of, differs, unsure
from questions.answers.scalars import compare_scalars
from questions.answers.tree import ONE, ZERO, Node

_REPEATED_SUMMAND = re.compile(r"(\w)_\{?\(?(\d+(?:,\d+)*)\)?\}?\^\{⊕(\d{1,9})\}")
TRIVIAL = (ZERO, Node("set", (ZERO,)), Node("text", (), "trivial"), Node("text", (), "trivial group"))


def invariants(group: Node, context: Context) -> Counter[int]:
    """How often each prime power is the order of a summand; 0 counts the free ones."""
    counts: Counter[int] = Counter()
    values = [measure(arg, at={}, budget=context.budget).value for arg in group.args]
    numbers = [v.p for v in values if isinstance(v, fmpq) and v.q == 1 and v >= 0 and v.height_bits() <= 64]
    if len(numbers) < len(values):
        raise NoValueError
    for order, times in zip(numbers[::2], numbers[1::2], strict=True):
        context.budget.spend(2 ** (order.bit_length() / 7))
        for summand in [prime**exponent for prime, exponent in order.factor()] if order else [order]:
            counts[int(summand)] += int(times)
    return +counts


def compare_groups(reference: Node, answer: Node, context: Context) -> Match:
    ring = reference.text if reference.kind == "group" else answer.text
    ours, theirs = (
        Node("group", (ONE, ONE), ring) if side in TRIVIAL else side for side in (reference, answer)
    )
    if ours.kind != theirs.kind:
        return UNLIKE
    if ours.text != theirs.text:
        return unsure("The answer and the reference are written over different rings.")
    try:
        is_same = invariants(ours, context) == invariants(theirs, context)
    except NoValueError:
        return _compare_summands(ours, theirs, context)
    return SAME if is_same else differs("The answer is not isomorphic to the reference.")


def compare_direct_sums(reference: Node, answer: Node) -> Match | None:
    """Compare sums in one family of representations, such as V_1 ⊕ V_3^{⊕2}."""
    ours, theirs = _multiplicities(reference), _multiplicities(answer)
    if not ours or not theirs:
        return None
    if ours == theirs:
        return SAME
    # Another summand could be the same one, indexed by dimension instead of weight.
    is_one_basis = theirs.keys() <= ours.keys() and len({name[0] for name in ours}) == 1
    return differs("The summands occur with other multiplicities.") if is_one_basis else None


def _multiplicities(node: Node) -> Counter[str] | None:
    counts: Counter[str] = Counter()
    for summand in node.args if node.text == "⊕" else [node]:
        if summand.kind == "symbol" and "_" in summand.text:
            counts[summand.text] += 1
        elif summand.kind == "mul" and len(summand.args) == 2 and (times := summand.args[0].small_integer()):
            if summand.args[1].kind != "symbol":
                return None
            counts[summand.args[1].text] += times
        elif summand.kind == "text" and (found := _REPEATED_SUMMAND.fullmatch(summand.text.replace(" ", ""))):
            counts[f"{found[1]}_{found[2]}"] += int(found[3])
        else:
            return None
    return counts


def _compare_summands(ours: Node, theirs: Node, context: Context) -> Match:
    """Compare groups with a parameter, such as Z^(2g) + Z/n, summand by summand."""
    if len(ours.args) != len(theirs.args):
        return UNLIKE
    first, second = (sorted(zip(g.args[::2], g.args[1::2], strict=True)) for g in (ours, theirs))
    pairs = [pair for summands in zip(first, second, strict=True) for pair in zip(*summands, strict=True)]
    matches = [compare_scalars(*pair, context) for pair in pairs]
    return all_of(matches) if sum(not match.same for match in matches) <= 1 else UNLIKE
