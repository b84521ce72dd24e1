"""Reads finitely generated abelian groups and vector spaces, however their summands are written."""

import re

from questions.answers.expressions import read_expression
from questions.answers.tokens import (
    SPACED_PRODUCT,
    Ambiguities,
    Variant,
    is_number,
    outermost,
    split_on,
)
from questions.answers.tree import INFINITY, ONE, SCALARS, ZERO, Node, UnreadableError, product

_FIELDS = frozenset("ℚℝℂ")
_UNMISTAKABLE = re.compile(r"[ℤℚℝℂ⊕]|Z/|[CZ]_?\{?\d+\}?\)?(\^\{?\d+\}?)?[×x]")
_CYCLIC = re.compile(r"(?:it is )?(?:the )?(?:cyclic (?:group )?of order N|∞ cyclic(?: group)?)")
_Summand = tuple[str, Node, Node]  # ring, order, multiplicity


def read_group(tokens: list[str], ambiguities: Ambiguities) -> Node | None:
    first = next((token for token in tokens if token != "("), "")
    if first not in _FIELDS and first not in ("ℤ", "Z", "C"):
        return None
    tokens = [token for token in tokens if token != SPACED_PRODUCT]
    try:
        summands = _summands(tokens, ambiguities)
    except UnreadableError:
        return None
    rings = {ring for ring, _, _ in summands}
    if len(rings) > 1 or not (_UNMISTAKABLE.search("".join(tokens)) or ambiguities.takes(Variant.GROUPS)):
        return None
    return Node("group", tuple(part for summand in summands for part in summand[1:]), rings.pop())


def read_cyclic_group(before: list[str], order: Node, after: list[str]) -> Node | None:
    """Read "cyclic of order 6" and "infinite cyclic", given the words before and after the order."""
    phrase = " ".join([*before, "∞" if order == INFINITY else "N", *after])
    if order.kind not in SCALARS or order == ZERO or not _CYCLIC.fullmatch(phrase):
        return None
    return Node("group", (ZERO if order == INFINITY else order, ONE), "ℤ")


def _summands(tokens: list[str], ambiguities: Ambiguities) -> list[_Summand]:
    # C_1 + C_2 is more often a sum of classes or constants.
    pieces = split_on(tokens, "⊕", "×", "x", *([] if "C" in tokens else ["+"]))
    return [summand for piece in pieces for summand in _power(piece, ambiguities)]


def _power(tokens: list[str], ambiguities: Ambiguities) -> list[_Summand]:
    base, *exponents = split_on(tokens, "^")
    if not exponents:
        return _base(tokens, ambiguities)
    if len(exponents) > 1 or (base[1:2] == ["/"] and base[-1] not in "ℤZ"):
        return _base(tokens, ambiguities)  # The power in Z/2^3 belongs to the order.
    if len(base) == 1 and "_" in exponents[0]:
        raise UnreadableError
    times = read_expression([token for token in exponents[0] if token != "⊕"], ambiguities)
    return [(ring, order, product(count, times)) for ring, order, count in _base(base, ambiguities)]


def _base(tokens: list[str], ambiguities: Ambiguities) -> list[_Summand]:
    match tokens:
        case ["(", *inner, ")"] if len(outermost(tokens)) == 2:
            return _summands(inner, ambiguities)
        case ["ℤ" | "Z" | "ℚ" | "ℝ" | "ℂ" as ring]:
            return [(ring.replace("Z", "ℤ"), ZERO, ONE)]
        case ["ℤ" | "Z" | "C", digits] if is_number(digits):
            order = [digits]
        case ["ℤ" | "Z" | "C", "_", *order] if len(outermost(order)) <= 1 + (order[:1] == ["{"]):
            pass
        case ["ℤ" | "Z", "/", *order, "ℤ" | "Z"] | ["ℤ" | "Z", "/", *order]:
            if {"ℤ", "Z", "/", "-"} & {order[place] for place in outermost(order)}:
                raise UnreadableError
        case _:
            raise UnreadableError
    if tokens[1] == "_" and tokens[0] != "C" and ("p" in order or ambiguities.takes(Variant.P_ADIC)):
        raise UnreadableError
    return [("ℤ", read_expression(order, ambiguities), ONE)]
