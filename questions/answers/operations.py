"""Operations on values that are rationals while they can be, and then balls that hold the true value."""

from collections.abc import Callable

from flint import acb, arb, fmpq

from questions.answers.budget import Budget, NoValueError, TooLargeError
from questions.answers.functions import ANALYTIC, INVERSES, Value, exact_root

START_PRECISION = 1024
_LARGEST_ARGUMENT = 1 << 20


def sign_of(value: Value) -> int:
    if isinstance(value, fmpq):
        return (value > 0) - (value < 0)
    if not value.imag.contains(0) or value.real.contains(0):
        raise NoValueError
    return 1 if value.real > 0 else -1


def _is_real(value: Value) -> bool:
    return isinstance(value, fmpq) or value.imag.contains(0)


def magnitude(ball: arb) -> int:
    mantissa, exponent = ball.man_exp()
    return int(exponent + mantissa.bit_length())


class ImpreciseError(NoValueError):
    """A ball is too wide to tell anything at this precision."""


class Numbers:
    """Pays for each operation, and notes what the precision will have to be."""

    def __init__(self, budget: Budget, precision: int) -> None:
        self.budget = budget
        self.precision = precision
        self.weight = (precision / START_PRECISION) ** 1.6
        self.scale = 0
        self.rounded = False  # Whether a tiny ball was taken for the integer inside it.
        self.left_reals = False

    def exactly(self, value: Value) -> Value:
        """The integer inside a ball, if there is one and the ball is tiny."""
        if isinstance(value, fmpq) or not value.contains_integer():
            return value
        if value.rad() * arb(2) ** (self.precision - self.scale - 128) > 1:
            raise ImpreciseError
        self.rounded = True
        return fmpq(value.real.unique_fmpz() or 0)

    def order(self, left: Value, right: Value) -> int:
        return sign_of(self.exactly(self.plus(left, -right)))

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

    def raised(self, base: Value, exponent: Value) -> Value:
        if isinstance(base, fmpq) and isinstance(exponent, fmpq):
            if base in (0, 1, -1) and exponent.q == 1 and exponent:
                return base ** int(sign_of(exponent) * (2 - exponent.p % 2))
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
        if is_odd and _is_real(base) and sign_of(base) < 0:
            return -self.raised(-base, 1 / degree)
        return self.raised(base, 1 / degree)

    def floor(self, value: Value) -> Value:
        value = self.exactly(value)
        if isinstance(value, fmpq):
            self.budget.make(value.height_bits())
            return fmpq(value.floor())
        if not _is_real(value) or (whole := value.real.floor().unique_fmpz()) is None:
            raise ImpreciseError
        return fmpq(whole)

    def unary(self, name: str, value: Value) -> Value:
        if name in INVERSES:
            self.budget.spend(20 * self.weight)
            result = INVERSES[name](acb(self.exactly(value)))
            self.left_reals |= _is_real(value) and not _is_real(result)
            return result
        if name in ("gamma", "zeta"):
            is_whole = isinstance(value, fmpq) and value.q == 1
            self.budget.spend((100 if name == "gamma" else 400 if is_whole else 4000) * self.weight**1.5)
        if name in ("tanh", "coth", "zeta", "tan", "cot"):
            # These come exponentially close to a constant without any large number being met.
            reach = acb(value).imag if name in ("tan", "cot") else acb(value)
            self.scale = max(self.scale, 2 << min(max(magnitude(reach.abs_upper()), 0), 30))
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


_UNARY: dict[str, Callable[[Numbers, Value], Value]] = {
    "floor": Numbers.floor,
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
