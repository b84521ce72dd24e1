"""Computes expressions at a point, at a precision scaled to the numbers met."""

import hashlib
import threading
from collections.abc import Callable, Mapping
from functools import cmp_to_key
from typing import NamedTuple

from flint import acb, arb, ctx, fmpq, fmpz

from questions.answers.budget import Budget, NoValueError, TooLargeError
from questions.answers.functions import INTEGER_FUNCTIONS, Value
from questions.answers.operations import START_PRECISION, ImpreciseError, Numbers, magnitude, sign_of
from questions.answers.tree import ZERO, Node, call, difference

Point = Mapping[str, fmpq]

_MAX_PRECISION = 1 << 16
_MOST_TERMS = 3_000
_COMPARISONS = {"=": (0,), "≠": (-1, 1), "<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}
# FLINT's working precision is one setting for the whole process.
_PRECISION_LOCK = threading.Lock()


class NoCaseError(NoValueError):
    """None of a formula's cases covers the point."""


class Measurement(NamedTuple):
    value: Value
    gap: Value
    """The value minus the other one: exactly zero if they are equal."""
    scale: int
    """The size in bits of the largest, smallest or longest number met on the way."""
    left_reals: bool

    @property
    def equal(self) -> bool:
        return isinstance(self.gap, fmpq) and not self.gap

    @property
    def apart(self) -> bool:
        return bool(self.gap) if isinstance(self.gap, fmpq) else not self.gap.contains(acb(0))

    @property
    def sign(self) -> int:
        return sign_of(self.gap)


def measure(node: Node, other: Node = ZERO, *, at: Point, budget: Budget, blur: bool = False) -> Measurement:
    """Evaluate two expressions and their difference. With `blur`, a decimal's last digit is uncertain.

    Balls that overlap prove nothing, so the precision is raised until it is far finer than any
    difference that numbers of the size met could make.
    """
    precision = START_PRECISION
    while True:
        calculator = _Calculator(dict(at), budget, precision, blur)
        result = calculator.run(node, other)
        needed = 256 + 3 * calculator.scale
        if result and (not calculator.rounded or needed <= precision):
            return result
        if needed <= precision:
            raise NoValueError
        if needed > _MAX_PRECISION:
            raise TooLargeError
        precision = needed + 64


class _Calculator(Numbers):
    def __init__(self, point: dict[str, fmpq], budget: Budget, precision: int, blur: bool) -> None:
        super().__init__(budget, precision)
        self.point = point
        self.blur = blur

    def run(self, node: Node, other: Node) -> Measurement | None:
        with _PRECISION_LOCK:
            outside, ctx.prec = ctx.prec, self.precision
            try:
                value = self.value(node)
                gap = value if other is ZERO else self.plus(value, -self.value(other))
                if isinstance(gap, acb) and gap.contains(acb(0)) and not self.blur:
                    gap = self.exactly(gap)
                return Measurement(value, gap, self.scale, self.left_reals)
            except ImpreciseError:
                return None
            except ZeroDivisionError:
                raise NoValueError from None
            finally:
                ctx.prec = outside

    def value(self, node: Node) -> Value:
        if node.kind not in _RULES:
            raise NoValueError
        value = _RULES[node.kind](self, node)
        if isinstance(value, fmpq):
            bits = value.height_bits()
            self.budget.spend(1)
        elif value.is_finite():
            bits = 0 if value.contains(acb(0)) else abs(magnitude(value.abs_upper()))
            self.budget.spend(1 + 2 * self.weight)
        else:
            raise ImpreciseError
        if bits > self.scale:
            self.budget.make(bits)
            self.scale = bits
        return value

    def integer(self, node: Node) -> fmpz:
        value = self.exactly(self.value(node))
        if not isinstance(value, fmpq) or value.q != 1:
            raise NoValueError
        return value.p

    def number(self, node: Node) -> Value:
        if node.text.isdigit():
            return fmpq(fmpz(node.text))
        digits, _, exponent = node.text.partition("e")
        whole, _, decimals = digits.partition(".")
        if len(exponent) > 7:
            raise TooLargeError
        unit = self.raised(fmpq(10), fmpq(int(exponent or 0) - len(decimals)))
        value = fmpz(whole + decimals) * unit
        if not (self.blur and decimals):
            return value
        # From half a unit below (rounded up) to just short of a unit above (cut off).
        return value + acb(arb(fmpq(2495, 10_000), fmpq(7496, 10_000))) * unit

    def symbol(self, node: Node) -> Value:
        if node.text in self.point:
            return self.point[node.text]
        match node.text:
            case "π":
                return acb.pi()
            case "e":
                return acb(1).exp()
            case "i":
                return acb(0, 1)
        raise NoValueError

    def add(self, node: Node) -> Value:
        total = self.value(node.args[0])
        for arg in node.args[1:]:
            total = self.plus(total, self.value(arg))
        return total

    def mul(self, node: Node) -> Value:
        total = self.value(node.args[0])
        for arg in node.args[1:]:
            factor = self.value(arg)
            self.pay_for(total, factor)
            total *= factor
        return total

    def series(self, node: Node) -> Value:
        first, last = self.integer(node.args[0]), self.integer(node.args[1])
        if last - first > _MOST_TERMS:
            raise TooLargeError
        outside = dict(self.point)
        total: Value = fmpq(node.kind == "prod")
        for index in range(int(first), int(last) + 1):
            self.point[node.text] = fmpq(index)
            term = self.value(node.args[2])
            self.pay_for(total, term)
            total = total * term if node.kind == "prod" else total + term
        self.point = outside
        return total

    def call(self, node: Node) -> Value:
        name, values = node.text, [self.value(arg) for arg in node.args]
        on_integers = INTEGER_FUNCTIONS.get((name, len(values))) or INTEGER_FUNCTIONS.get((name, None))
        if on_integers:
            integers = [v.p for v in map(self.exactly, values) if isinstance(v, fmpq) and v.q == 1]
            if len(integers) == len(values):
                return fmpq(on_integers(self.budget, *integers))
        if name in ("min", "max"):
            return (min if name == "min" else max)(values, key=cmp_to_key(self.order))
        return self.unary(name, values[0]) if len(values) == 1 else self.binary(name, values)

    def apply(self, node: Node) -> Value:
        """An unknown function, as a rational function with arbitrary coefficients of its own."""

        def coefficient(place: int) -> fmpq:
            digest = hashlib.sha256(f"{node.text} {len(node.args)} {place}".encode(errors="replace")).digest()
            return fmpq(int.from_bytes(digest[:3]) + 1, 1 << 23)

        mix: Value = coefficient(-1)
        for place, arg in enumerate(node.args):
            mix = self.plus(mix, coefficient(place) * self.value(arg))
        self.budget.spend(10)
        self.pay_for(mix, mix)
        return coefficient(-2) + mix / (coefficient(-3) + mix * mix)

    def cases(self, node: Node) -> Value:
        for value, test in zip(node.args[::2], node.args[1::2], strict=True):
            if self.holds(test):
                return self.value(value)
        raise NoCaseError

    def holds(self, test: Node) -> bool:
        match test.text:
            case "and" | "or":
                return (all if test.text == "and" else any)(map(self.holds, test.args))
            case "not":
                return not self.holds(test.args[0])
            case "prime":
                number = self.integer(test.args[0])
                if number.bit_length() > 64:
                    raise TooLargeError
                return bool(number.is_prime())
            case "≡":
                return not self.integer(call("mod", difference(*test.args[:2]), test.args[2]))
        return self.order(*map(self.value, test.args)) in _COMPARISONS[test.text]


_RULES: dict[str, Callable[[_Calculator, Node], Value]] = {
    **{
        kind: getattr(_Calculator, kind)
        for kind in ("number", "symbol", "add", "mul", "call", "apply", "cases")
    },
    "neg": lambda self, node: -self.value(node.args[0]),
    "inv": lambda self, node: 1 / self.value(node.args[0]),
    "pow": lambda self, node: self.raised(self.value(node.args[0]), self.exactly(self.value(node.args[1]))),
    "sum": _Calculator.series,
    "prod": _Calculator.series,
}
