"""Computes an expression at a point: in rationals while it can, then in balls that hold the true value."""

import hashlib
import threading
from collections.abc import Callable, Mapping
from functools import cmp_to_key
from typing import NamedTuple

from flint import acb, arb, ctx, fmpq, fmpz

from questions.answers.budget import Budget, NoValueError, TooLargeError
from questions.answers.functions import ANALYTIC, INTEGER_FUNCTIONS, INVERSES, Value, exact_root
from questions.answers.tree import ZERO, Node, call, difference

Point = Mapping[str, fmpq]

START_PRECISION = 1024
_MAX_PRECISION = 1 << 16
_MOST_TERMS = 3_000
_LARGEST_ARGUMENT = 1 << 20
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
        return _sign(self.gap)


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


def _sign(value: Value) -> int:
    if isinstance(value, fmpq):
        return (value > 0) - (value < 0)
    if not value.imag.contains(0) or value.real.contains(0):
        raise NoValueError
    return 1 if value.real > 0 else -1


def _is_real(value: Value) -> bool:
    return isinstance(value, fmpq) or value.imag.contains(0)


def _magnitude(ball: arb) -> int:
    mantissa, exponent = ball.man_exp()
    return int(exponent + mantissa.bit_length())


class _ImpreciseError(NoValueError):
    pass


class _Calculator:
    def __init__(self, point: dict[str, fmpq], budget: Budget, precision: int, blur: bool) -> None:
        self.point = point
        self.budget = budget
        self.precision = precision
        self.blur = blur
        self.weight = (precision / START_PRECISION) ** 1.6
        self.scale = 0
        self.rounded = False  # Whether a tiny ball was taken for the integer inside it.
        self.left_reals = False

    def run(self, node: Node, other: Node) -> Measurement | None:
        with _PRECISION_LOCK:
            outside, ctx.prec = ctx.prec, self.precision
            try:
                value = self.value(node)
                gap = value if other is ZERO else self.plus(value, -self.value(other))
                if isinstance(gap, acb) and gap.contains(acb(0)) and not self.blur:
                    gap = self.exactly(gap)
                return Measurement(value, gap, self.scale, self.left_reals)
            except _ImpreciseError:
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
            bits = 0 if value.contains(acb(0)) else abs(_magnitude(value.abs_upper()))
            self.budget.spend(1 + 2 * self.weight)
        else:
            raise _ImpreciseError
        if bits > self.scale:
            self.budget.make(bits)
            self.scale = bits
        return value

    def exactly(self, value: Value) -> Value:
        """The integer inside a ball, if there is one and the ball is tiny."""
        if isinstance(value, fmpq) or not value.contains_integer():
            return value
        if value.rad() * arb(2) ** (self.precision - self.scale - 128) > 1:
            raise _ImpreciseError
        self.rounded = True
        return fmpq(value.real.unique_fmpz() or 0)

    def integer(self, node: Node) -> fmpz:
        value = self.exactly(self.value(node))
        if not isinstance(value, fmpq) or value.q != 1:
            raise NoValueError
        return value.p

    def order(self, left: Value, right: Value) -> int:
        return _sign(self.exactly(self.plus(left, -right)))

    def pay_for(self, left: Value, right: Value) -> None:
        if isinstance(left, fmpq) and isinstance(right, fmpq):
            sizes = left.height_bits(), right.height_bits()
            if (bits := sizes[0] + sizes[1]) > 2000:
                self.budget.make(bits)
                # Keeping a fraction in lowest terms costs far more than multiplying.
                self.budget.spend(0 if left.q == right.q == 1 else min(sizes) / 15)

    def plus(self, left: Value, right: Value) -> Value:
        if not (isinstance(left, fmpq) and isinstance(right, fmpq) and left.q == right.q == 1):
            self.pay_for(left, right)
        return left + right

    def number(self, node: Node) -> Value:
        if node.text.isdigit():
            return fmpq(fmpz(node.text))
        digits, _, exponent = node.text.partition("e")
        whole, _, decimals = digits.partition(".")
        if len(exponent) > 7:
            raise TooLargeError
        unit = self.raised(fmpq(10), fmpq(int(exponent or 0) - len(decimals)))
        value = fmpz(whole + decimals) * unit
        return value + acb(arb(0, fmpq(999, 1000))) * unit if self.blur and decimals else value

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

    def raised(self, base: Value, exponent: Value) -> Value:
        if isinstance(base, fmpq) and isinstance(exponent, fmpq):
            if base in (0, 1, -1) and exponent.q == 1 and exponent:
                return base ** int(_sign(exponent) * (2 - exponent.p % 2))
            if exponent.q == 1:
                height = max(abs(base.p), base.q)
                self.budget.make(int(abs(exponent.p)) * (height - 1).bit_length())
                return base ** int(exponent.p)
            if (root := exact_root(self.budget, base, int(exponent.q))) is not None:
                return self.raised(root, fmpq(exponent.p))
            if base < 0 and exponent.q % 2:  # The real root or the principal one?
                raise NoValueError
        return self.analytic(lambda z: acb(base) ** z, exponent, real=_is_real(base))

    def analytic(self, function: Callable[[acb], acb], argument: Value, *, real: bool = True) -> Value:
        ball = acb(argument)
        if not ball.abs_upper() < _LARGEST_ARGUMENT:
            raise TooLargeError
        self.budget.spend(15 * self.weight)
        value = function(ball)
        self.left_reals |= real and _is_real(ball) and not _is_real(value)
        return value

    def root(self, base: Value, degree: Value) -> Value:
        is_odd = isinstance(degree, fmpq) and degree.q == 1 and degree.p % 2
        base = self.exactly(base)
        if is_odd and _is_real(base) and _sign(base) < 0:
            return -self.raised(-base, 1 / degree)
        return self.raised(base, 1 / degree)

    def floor(self, value: Value) -> Value:
        value = self.exactly(value)
        if isinstance(value, fmpq):
            self.budget.make(value.height_bits())
            return fmpq(value.floor())
        if not _is_real(value) or (whole := value.real.floor().unique_fmpz()) is None:
            raise _ImpreciseError
        return fmpq(whole)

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

    def unary(self, name: str, value: Value) -> Value:
        if name in INVERSES:
            self.budget.spend(20 * self.weight)
            result = INVERSES[name](acb(self.exactly(value)))
            self.left_reals |= _is_real(value) and not _is_real(result)
            return result
        if name in ("gamma", "zeta"):
            self.budget.spend((100 if name == "gamma" else 400) * self.weight**1.5)
        if name in ("tanh", "coth", "zeta", "tan", "cot"):
            # These come exponentially close to a constant without any large number being met.
            reach = acb(value).imag if name in ("tan", "cot") else acb(value)
            self.scale = max(self.scale, 2 << min(max(_magnitude(reach.abs_upper()), 0), 30))
            if name == "zeta" and (self.scale > 2000 or not _is_real(value)):
                raise TooLargeError
        if name in ANALYTIC:
            return self.analytic(ANALYTIC[name], value)
        if name not in _UNARY:
            raise NoValueError
        return _UNARY[name](self, value)

    def binary(self, name: str, values: list[Value]) -> Value:
        match name, values:
            case "root", [base, degree]:
                return self.root(base, degree)
            case "log", [value, base]:
                return self.unary("ln", value) / self.unary("ln", base)
            case "atan2", [y, x]:
                return acb(self.unary("ln", x + y * acb(0, 1))).imag + acb(0)
            case "binomial", [top, bottom]:
                parts = [self.unary("factorial", value) for value in (top, bottom, top - bottom)]
                return parts[0] / (parts[1] * parts[2])
        raise NoValueError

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
_UNARY: dict[str, Callable[[_Calculator, Value], Value]] = {
    "floor": _Calculator.floor,
    "ceil": lambda self, value: -self.floor(-value),
    "round": lambda self, value: self.floor(value + fmpq(1, 2)),
    "abs": lambda _, value: abs(value) if isinstance(value, fmpq) else acb(abs(value)),
    "sign": lambda self, value: fmpq(self.order(value, fmpq())),
    "factorial": lambda self, value: self.unary("gamma", value + 1),
    "re": lambda _, value: acb(acb(value).real),
    "im": lambda _, value: acb(acb(value).imag),
    "conjugate": lambda _, value: acb(value).conjugate(),
    "%": lambda _, value: value / 100,
    "°": lambda _, value: value * acb.pi() / 180,
}
