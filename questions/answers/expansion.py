"""Writes out what ±, an ellipsis or a multiplicity abbreviates."""

import re
from collections.abc import Sequence
from itertools import pairwise
from itertools import product as combinations

from questions.answers.notation import entrywise
from questions.answers.tokens import Ambiguities, Variant
from questions.answers.tree import (
    HIDDEN_INDEX,
    ONE,
    Node,
    UnreadableError,
    difference,
    integer,
    negative,
    power,
    product,
    quotient,
)

_MOST_SIGNS = 4
_LONGEST_RUN = 2_000
_FREQUENCY = r"(\d{1,9}) (?:\^ (?:\{ )?([1-9]\d{0,2}) (?:\} )?)?"
_FREQUENCIES = re.compile(f"(?:{_FREQUENCY}){{2,}}")


def both_signs(item: Node, ambiguities: Ambiguities) -> list[Node]:
    signs = [node.text for node in item.walk() if node.kind == "sign"]
    if not signs:
        return [item]
    if len(signs) > _MOST_SIGNS:
        raise UnreadableError
    if len(signs) == 1 or "∓" in signs or ambiguities.takes(Variant.LINKED_SIGNS):
        return [_with_signs(item, [upper] * len(signs)) for upper in (True, False)]
    return [_with_signs(item, choice) for choice in combinations((True, False), repeat=len(signs))]


def _with_signs(item: Node, upper: Sequence[bool]) -> Node:
    choices = iter(upper)

    def choose(node: Node) -> Node:
        if node.kind != "sign":
            return node
        return node.args[0] if next(choices) == (node.text == "±") else entrywise(node.args[0], negative)

    return item.rewrite(choose)


def filled(items: list[Node]) -> tuple[Node, ...]:
    """Fill the one ellipsis of an arithmetic progression of integers."""
    gaps = [place for place, item in enumerate(items) if item.kind == "dots"]
    values = [value for item in items if (value := item.small_integer()) is not None]
    if len(gaps) != 1 or len(values) != len(items) - 1 or not 0 < gaps[0] < len(values):
        return tuple(items)
    before, end = values[: gaps[0]], values[gaps[0]]
    steps = {second - first for first, second in pairwise(before[-3:])} or {1}
    step = steps.pop()
    if steps or not step or (end - before[-1]) % step or not 0 < (end - before[-1]) // step <= _LONGEST_RUN:
        return tuple(items)
    if len(before) == 2 and abs(step) > 1 and _may_be_geometric(before[0], before[1], end):
        return tuple(items)
    return (*items[: gaps[0]], *map(integer, range(before[-1] + step, end, step)), *items[gaps[0] + 1 :])


def _may_be_geometric(first: int, second: int, last: int) -> bool:
    return any(second**steps == last * first ** (steps - 1) for steps in range(2, 64))


def continued_sum(terms: list[Node], last: Node) -> Node:
    """The rest of 1 + q^2 + ... + q^(2n): powers whose exponents go on in equal steps."""
    base, end = last.args if last.kind == "pow" else (None, last)
    exponents = [_exponent(term, base) for term in terms[-3:]]
    known = [exponent for exponent in exponents if exponent is not None]
    steps = {second - first for first, second in pairwise(known)}
    if (
        None in exponents[-2:]
        or len(steps) != 1
        or (step := steps.pop()) <= 0
        or (not base and step > 1 and len(known) < 3)
    ):
        raise UnreadableError
    exponent = Node("add", (integer(known[-1]), product(integer(step), HIDDEN_INDEX)))
    count = quotient(difference(end, integer(known[-1])), integer(step))
    return Node("sum", (ONE, count, power(base, exponent) if base else exponent), HIDDEN_INDEX.text)


def _exponent(term: Node, base: Node | None) -> int | None:
    if base is None:
        return term.small_integer()
    if term.kind == "pow" and term.args[0] == base:
        return term.args[1].small_integer()
    return {ONE: 0, base: 1}.get(term)


def partition(tokens: list[str], ambiguities: Ambiguities) -> Node | None:
    """Read 3^2 2 1^4 as a partition, if it cannot be a product or that reading is asked for."""
    written = " ".join(tokens).strip("()[] ") + " " if "^" in tokens and len(tokens) > 3 else ""
    if not _FREQUENCIES.fullmatch(written):
        return None
    parts = [(int(part), times) for part, times in re.findall(_FREQUENCY, written)]
    is_product = all(part > 1 for part, _ in parts)
    if not ambiguities.takes(Variant.FREQUENCIES) if is_product else ambiguities.takes(Variant.POWERS):
        return None
    powers = [power(integer(part), integer(int(times or 1))) for part, times in sorted(parts, reverse=True)]
    return Node("tuple", with_multiplicities(powers), "()")


def with_multiplicities(items: Sequence[Node]) -> tuple[Node, ...]:
    """Read 4^2, 1^3 as 4, 4, 1, 1, 1."""
    entries: list[Node] = []
    for item in items:
        times = item.args[1].small_integer() if item.kind == "pow" else None
        repeats = times and 0 < times <= _LONGEST_RUN - len(entries)
        entries += [item.args[0]] * times if times and repeats else [item]
    return tuple(entries)
