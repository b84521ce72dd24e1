"""Compares abelian groups and vector spaces up to isomorphism."""

from collections import Counter

from flint import fmpq

from questions.answers.arithmetic import measure
from questions.answers.budget import NoValueError
from questions.answers.context import SAME, UNLIKE, Context, Match, all_of, differs, unsure
from questions.answers.scalars import compare_scalars
from questions.answers.tree import ONE, ZERO, Node

_TRIVIAL = (ZERO, Node("set", (ZERO,)), Node("text", (), "trivial"), Node("text", (), "trivial group"))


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
        Node("group", (ONE, ONE), ring) if side in _TRIVIAL else side for side in (reference, answer)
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


def _compare_summands(ours: Node, theirs: Node, context: Context) -> Match:
    """Compare groups with a parameter, such as Z^(2g) + Z/n, summand by summand."""
    if len(ours.args) != len(theirs.args):
        return UNLIKE
    first, second = (sorted(zip(g.args[::2], g.args[1::2], strict=True)) for g in (ours, theirs))
    pairs = [pair for summands in zip(first, second, strict=True) for pair in zip(*summands, strict=True)]
    matches = [compare_scalars(*pair, context) for pair in pairs]
    return all_of(matches) if sum(not match.same for match in matches) <= 1 else UNLIKE
