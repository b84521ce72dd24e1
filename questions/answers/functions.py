"""The functions that the grader computes: exactly on rationals where it can, else on complex balls."""

from collections.abc import Callable
from functools import reduce

from flint import acb, fmpq, fmpz

from questions.answers.budget import Budget, NoValueError, TooLargeError

Value = fmpq | acb
_LONGEST_SEQUENCE = 500


def _reciprocal_of(name: str) -> Callable[[acb], acb]:
    return lambda z: getattr(1 / z, name)()


ANALYTIC: dict[str, Callable[[acb], acb]] = {
    name: getattr(acb, name)
    for name in "exp sin cos tan cot sec csc sinh cosh tanh coth sech csch gamma zeta".split()  # noqa: SIM905
}
INVERSES: dict[str, Callable[[acb], acb]] = {
    "ln": acb.log,
    **{name: getattr(acb, name) for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    **{
        f"a{name}{h}": _reciprocal_of(f"a{partner}{h}")
        for name, partner in (("cot", "tan"), ("sec", "cos"), ("csc", "sin"))
        for h in ("", "h")
    },
}


def _natural(n: fmpz) -> int:
    if n < 0:
        raise NoValueError
    if n.bit_length() > 40:
        raise TooLargeError
    return int(n)


def _factorial(budget: Budget, n: fmpz) -> fmpz:
    budget.make(_natural(n) * n.bit_length())
    return fmpz.fac_ui(n)


def _double_factorial(budget: Budget, n: fmpz) -> fmpz:
    half = (n + 1) // 2
    even = _factorial(budget, half) * fmpz(2) ** _natural(half)
    return even if n % 2 == 0 else _factorial(budget, 2 * half) // even


def _falling(budget: Budget, n: fmpz, k: fmpz) -> fmpz:
    budget.make(_natural(k) * (abs(n) + k).bit_length())
    return (n - k + 1).rising(int(k))


def _binomial(budget: Budget, n: fmpz, k: fmpz) -> fmpz:
    if n < 0 and k < 0:  # Conventions differ.
        raise NoValueError
    if k < 0 or 0 <= n < k:
        return fmpz(0)
    k = min(k, n - k) if n >= 0 else k
    return _falling(budget, n, k) // _factorial(budget, k)


def _fibonacci(budget: Budget, n: fmpz) -> fmpz:
    budget.make(_natural(abs(n)))
    return fmpz.fib_ui(abs(n)) * (-1 if n < 0 and n % 2 == 0 else 1)


def _short_sequence(term: Callable[[int], fmpz | fmpq]) -> Callable[[Budget, fmpz], fmpz | fmpq]:
    def bounded(budget: Budget, n: fmpz) -> fmpz | fmpq:
        if _natural(n) > _LONGEST_SEQUENCE:
            raise TooLargeError
        budget.spend(int(n))
        return term(int(n))

    return bounded


def _divisibility(operation: Callable[[fmpz, fmpz], fmpz]) -> Callable[..., fmpz]:
    def bounded(budget: Budget, *numbers: fmpz) -> fmpz:
        budget.make(30 * sum(number.bit_length() for number in numbers))
        return reduce(operation, numbers)

    return bounded


# By name and number of arguments; None stands for any number.
INTEGER_FUNCTIONS: dict[tuple[str, int | None], Callable[..., fmpz | fmpq]] = {
    ("factorial", 1): _factorial,
    ("factorial2", 1): _double_factorial,
    ("gamma", 1): lambda budget, n: _factorial(budget, n - 1),
    ("binomial", 2): _binomial,
    ("npr", 2): _falling,
    ("fibonacci", 1): _fibonacci,
    ("lucas", 1): lambda budget, n: _fibonacci(budget, n - 1) + _fibonacci(budget, n + 1),
    ("catalan", 1): lambda budget, n: _binomial(budget, 2 * n, n) // (n + 1),
    ("bell", 1): _short_sequence(fmpz.bell_number),
    ("harmonic", 1): _short_sequence(fmpq.harmonic),
    ("mod", 2): _divisibility(lambda a, b: a % b),
    ("gcd", None): _divisibility(fmpz.gcd),
    ("lcm", None): _divisibility(fmpz.lcm),
}


def exact_root(budget: Budget, base: fmpq, degree: int) -> fmpq | None:
    if base < 0 or degree > 1000:
        return None
    budget.make(4 * base.height_bits())
    top, bottom = base.p.root(degree), base.q.root(degree)
    return fmpq(top, bottom) if top**degree == base.p and bottom**degree == base.q else None
