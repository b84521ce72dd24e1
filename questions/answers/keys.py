"""A fingerprint that two answers share only if they are the same answer."""

import hashlib
from collections.abc import Iterable

from flint import acb, arb, fmpq

from questions.answers.arithmetic import Point, measure
from questions.answers.budget import NoValueError
from questions.answers.context import Context
from questions.answers.isomorphism import invariants
from questions.answers.options import LIST_TYPES
from questions.answers.ordering import Order, entries, order_of
from questions.answers.points import is_smooth
from questions.answers.scalars import order_may_matter
from questions.answers.statement import Cue
from questions.answers.tree import COLLECTIONS, SCALARS, Node

_BINARY_PLACES = 700
_LARGEST_SCALE = 200  # Numbers that are built from larger ones can differ beyond those places.


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()


def canonical(node: Node, context: Context) -> str:
    """The same text for equal values, as far as that is cheap and certain."""
    context.budget.spend(1)
    try:
        if node.kind in SCALARS:
            return _scalar(node, context)
        if node.kind == "group":
            return f"{node.text}{sorted(invariants(node, context).items())}"
    except NoValueError:
        return _rearranged(node, context)
    inner = context.for_entries()
    if node.kind in COLLECTIONS:
        parts = [canonical(item, inner) for item in entries(node, context)]
        is_guess = node.text in (",", "and") and not (
            context.answer_type or context.statement.has(Cue.UNORDERED)
        )
        is_free = order_of(node, context) is Order.FREE and not is_guess
        shape = "" if context.answer_type in LIST_TYPES and node.text != "or" else node.kind + node.text
        return _joined(shape, sorted(parts) if is_free else parts)
    return _joined(node.kind + node.text, (canonical(arg, inner) for arg in node.args))


def _joined(head: str, parts: Iterable[str]) -> str:
    return f"{head!r}({','.join(parts)})"


def _scalar(node: Node, context: Context) -> str:
    if (small := node.small_integer()) is not None:
        return hex(small << _BINARY_PLACES)
    names = sorted(context.variables(node))
    if len(names) > 1 and order_may_matter(node, context):
        return repr(node)
    if any(part.text in ("%", "°") or part.kind == "apply" for part in node.walk()):
        raise NoValueError
    if not names:
        return _value(node, {}, context)
    if expanded := context.expanded(node):
        return expanded
    if not is_smooth(node):
        raise NoValueError
    point = {name: fmpq(int(digest(name)[:6], 16) + (1 << 24), 5_000_011) for name in names}
    return _joined(" ".join(names), [_value(node, point, context)])


def _value(node: Node, point: Point, context: Context) -> str:
    result = measure(node, at=point, budget=context.budget)
    value = result.gap
    if isinstance(value, fmpq):
        if value.height_bits() > _LARGEST_SCALE:
            return f"{int(value.p):x}/{int(value.q):x}"
        return _fixed_point(int(value.p), int(value.q))
    if result.scale > _LARGEST_SCALE:
        raise NoValueError
    return _ball(value)


def _ball(value: acb) -> str:
    real, imaginary = _midpoint(value.real), _midpoint(value.imag)
    return real if imaginary == "0x0" else f"{real}+{imaginary}i"


def _midpoint(value: arb) -> str:
    (mantissa, exponent), (error, error_exponent) = value.mid().man_exp(), value.rad().man_exp()
    if error and error.bit_length() + error_exponent > -_BINARY_PLACES - 32:
        raise NoValueError
    if mantissa.bit_length() + exponent < -_BINARY_PLACES - 2:
        return "0x0"
    return _fixed_point(int(mantissa) << max(int(exponent), 0), 1 << max(-int(exponent), 0))


def _fixed_point(top: int, bottom: int) -> str:
    return hex(((top << (_BINARY_PLACES + 1)) // bottom + 1) >> 1)


def _rearranged(node: Node, context: Context) -> str:
    """A formula by its parts, with terms and factors in a fixed order."""
    parts = [canonical(arg, context) for arg in node.args]
    return _joined(node.kind + node.text, sorted(parts) if node.kind in ("add", "mul") else parts)
