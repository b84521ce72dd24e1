"""Compares formulas that cannot be expanded, by their values at seeded points."""

import math
import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from flint import fmpq, fmpz

from questions.answers.arithmetic import Measurement, NoCaseError, Point, measure
from questions.answers.budget import NoValueError
from questions.answers.context import SAME, Context, Match, differs, unsure
from questions.answers.functions import ANALYTIC, INTEGER_FUNCTIONS
from questions.answers.options import Domain
from questions.answers.statement import Cue
from questions.answers.tree import Node, call, difference, integer, quotient
from questions.answers.tree import product as times

_INTEGER_LETTERS = frozenset("nmkjldgN")
_REAL_LETTERS = frozenset("xyztθ")
_ROUNDING = frozenset(["floor", "ceil", "round"])
_ON_INTEGERS = frozenset(name for name, _ in INTEGER_FUNCTIONS) - {"gamma"}
_SMOOTH = ANALYTIC.keys() | {"factorial", "binomial", "%", "°"}
_REAL_RANGES = ((0.05, 0.95), (1.05, 3), (3, 7), (0.01, 0.3), (0.5, 1.5), (7, 12))
_LANDMARKS = (49, 60, 64, 81, 100, 120, 128, 210, 1000, 1024)
_FEWEST_POINTS = 3
_TOO_FEW = unsure("The answer or the reference could not be computed at enough points.")
_SMALL = 6  # A formula in n often holds only from some small n on.


class _Variable(NamedTuple):
    name: str
    domain: Domain
    usual: list[Fraction]
    """Values that it certainly may take, generic ones first."""
    unusual: list[Fraction]
    """Values that it may take unless the statement means otherwise."""


def is_smooth(node: Node) -> bool:
    """Whether the formula has no corner, jump or branch, so that a few generic values determine it."""
    for part in node.walk():
        if part.kind == "pow":
            has_corner = part.args[1].small_integer() is None and part.args[0].kind != "symbol"
        else:
            has_corner = part.kind == "cases" or (part.kind == "call" and part.text not in _SMOOTH)
        if has_corner and (part.args[0] if part.kind == "pow" else part).symbols() - set("πe"):
            return False
    return True


def within_tolerance(reference: Node, answer: Node, point: Point, context: Context) -> bool:
    if not context.tolerance:
        return False
    amount = context.tolerance.amount
    allowed = quotient(integer(amount.numerator), integer(amount.denominator))
    if context.tolerance.relative:
        allowed = times(allowed, call("abs", reference))
    return (
        measure(call("abs", difference(reference, answer)), allowed, at=point, budget=context.budget).sign
        <= 0
    )


def compare_at_points(reference: Node, answer: Node, context: Context, *, blur: bool = False) -> Match:
    both = Node("add", (reference, answer))
    smooth = is_smooth(both)
    chance = random.Random(repr(both))
    variables = [_variable(name, both, smooth, chance, context) for name in sorted(context.variables(both))]
    is_complex = "i" in both.symbols() or any(v.domain.kind == "complex" for v in variables)
    # Nobody writes |x| in a reference unless the sign of x can vary.
    signs_vary = len(variables) == 1 and any(part.text == "abs" for part in reference.walk())
    agree: list[Point] = []
    differ: list[Point] = []
    doubtful: list[Point] = []
    for point, usual in _points(variables, chance):
        try:
            result = measure(reference, answer, at=point, budget=context.budget, blur=blur)
            if result.left_reals and not is_complex:
                continue
            is_apart = result.apart and not within_tolerance(reference, answer, point, context)
        except NoValueError as error:
            doubtful += [point] * isinstance(error, NoCaseError)
            continue
        if is_apart and signs_vary and not variables[0].domain.discrete:
            return _differs_at(point)
        if is_apart:
            (differ if usual else doubtful).append(point)
        elif usual and not _is_trivial(result, smooth):
            agree.append(point)
        if smooth and len(differ) >= _FEWEST_POINTS and not agree:
            break
    return _conclude(agree, differ, doubtful, variables, context)


def _is_trivial(result: Measurement, smooth: bool) -> bool:
    return smooth and isinstance(result.value, fmpq) and not result.value


def _conclude(
    agree: list[Point],
    differ: list[Point],
    doubtful: list[Point],
    variables: list[_Variable],
    context: Context,
) -> Match:
    if not differ and not doubtful:
        return (
            SAME
            if len(agree) >= min(_FEWEST_POINTS, math.prod(len(v.usual) for v in variables))
            else _TOO_FEW
        )
    point = min(differ or doubtful, key=_height)
    if differ and _is_proof(agree, differ, variables, context):
        return _differs_at(point)
    return unsure(
        f"The answer and the reference differ at {_written(point)}, which the question may exclude."
    )


def _differs_at(point: Point) -> Match:
    return differs(f"The answer differs from the reference at {_written(point)}.")


def _written(point: Point) -> str:
    return ", ".join(f"{name} = {value}" for name, value in list(point.items())[:5])


def _height(point: Point) -> int:
    return sum(int(abs(value.p) + value.q) for value in point.values())


def _is_proof(agree: list[Point], differ: list[Point], variables: list[_Variable], context: Context) -> bool:
    """Whether the formulas differ wherever the question may have meant its variables to lie."""
    if all(variable.name in context.domains for variable in variables):
        return True
    if len(variables) > 1 or not variables[0].domain.discrete:
        discrete = [variable.name for variable in variables if variable.domain.discrete]
        generic = [
            p for p in agree if all(p[name] > 2 for name in discrete) and len(set(p.values())) == len(p)
        ]
        return not generic and len(differ) > 1
    name, domain = variables[0].name, variables[0].domain
    if all(point[name] <= _SMALL for point in differ):
        return context.statement.lower_bound(name) is not None and not context.statement.has(Cue.RESTRICTED)
    agrees_later = any(point[name] > max(_SMALL, domain.low or 0) for point in agree)
    return not (agrees_later and context.statement.has(Cue.RESTRICTED))


def _points(variables: list[_Variable], chance: random.Random) -> Iterator[tuple[Point, bool]]:
    def point(values: list[Fraction] | tuple[Fraction, ...]) -> Point:
        return {v.name: fmpq(x.numerator, x.denominator) for v, x in zip(variables, values, strict=True)}

    if not all(variable.usual for variable in variables):
        return
    if len(variables) == 1:
        yield from ((point([value]), True) for value in variables[0].usual)
    else:
        rounds = max(len(variable.usual) for variable in variables) + 6
        for turn in range(rounds):
            choices = [chance.choice(v.usual[:6] if turn < 8 else v.usual) for v in variables]
            yield point(choices), True
        if len(variables) == 2 and all(variable.domain.discrete for variable in variables):
            yield from ((point(pair), True) for pair in product(*(sorted(v.usual)[:4] for v in variables)))
    for turn in range(max(len(variable.unusual) for variable in variables)):
        # The first round has every variable unusual; later ones mix.
        pools = [
            v.unusual
            if v.unusual and (turn == 0 or len(variables) == 1 or chance.random() < 0.6)
            else v.usual
            for v in variables
        ]
        yield point([pool[turn % len(pool)] for pool in pools]), False


def _variable(name: str, formula: Node, smooth: bool, chance: random.Random, context: Context) -> _Variable:
    domain = context.domains.get(name) or _assumed_domain(name, formula, context)
    parts = list(formula.walk())
    # A formula with corners changes its behaviour near the numbers that it mentions.
    numbers = [] if smooth else sorted({n for part in parts if (n := part.small_integer()) and n > 1})[-6:]
    if domain.discrete:
        is_long = any(part.kind in ("sum", "prod") for part in parts)
        values = _integers(domain, [] if is_long else numbers, smooth or is_long, chance)
    else:
        values = _reals(domain, numbers, smooth, chance)
    mirrored = [-value for value in (values[:3] if smooth else values[:3] + values[6:])]
    if name in context.domains:
        allowed = [value for value in dict.fromkeys(values + mirrored) if _allows(domain, value)]
        return _Variable(name, domain, allowed, [])
    calls = {part.text for part in parts if part.kind == "call"}
    unusual = mirrored if not domain.discrete or calls & {"abs", "sign"} else []
    if domain.discrete and name[0] not in _INTEGER_LETTERS and not _must_be_integer(name, formula):
        unusual = unusual + [value + Fraction(1, 2) for value in values[:6]]
    return _Variable(name, domain, [value for value in values if domain.bounds(value)], unusual)


def _assumed_domain(name: str, formula: Node, context: Context) -> Domain:
    is_rounded = any(p.kind == "call" and p.text in _ROUNDING and name in p.symbols() for p in formula.walk())
    if (
        name[0] in _INTEGER_LETTERS
        or _must_be_integer(name, formula)
        or (is_rounded and name not in _REAL_LETTERS)
    ):
        low = context.statement.lower_bound(name)
        return Domain("integer", Fraction(1 if low is None else low))
    return Domain(low=Fraction(0), low_open=True)


def _must_be_integer(name: str, formula: Node) -> bool:
    for part in formula.walk():
        if part.kind in ("sum", "prod"):
            places = part.args[:2]
        elif part.kind == "pow":
            places = part.args[1:] if part.args[0].kind == "neg" else ()
        else:
            is_counted = part.text in _ON_INTEGERS or part.text in ("≡", "prime") or part.text.endswith("_")
            places = part.args if is_counted else ()
        if any(name in place.symbols() for place in places):
            return True
    return False


def _integers(domain: Domain, numbers: list[int], few: bool, chance: random.Random) -> list[Fraction]:
    start = math.floor(domain.low) if domain.low is not None else min(0, math.floor(domain.high or 0) - 40)
    generic = start + chance.randrange(13, 20)
    values = [generic, generic + 1, generic + 5, generic - 4, generic + 8, generic - 2]
    values += range(start, start + (9 if few and domain.kind == "integer" else 37))
    if not few:
        values += [near for n in numbers for near in (n - 1, n, n + 1, 2 * n + 1)]
        values += [*_LANDMARKS, chance.randrange(10**4, 10**5), chance.randrange(10**12, 10**13)]
    if domain.high is not None:
        values += [math.floor(domain.high) - step for step in range(3)]
    return list(map(Fraction, dict.fromkeys(values)))


def _reals(domain: Domain, numbers: list[int], smooth: bool, chance: random.Random) -> list[Fraction]:
    values = [Fraction(round(chance.uniform(*limits) * 10007), 10007) for limits in _REAL_RANGES]
    if domain.low is not None and domain.high is not None:
        values = [domain.low + (domain.high - domain.low) * value / (1 + value) for value in values]
    elif domain.low or domain.high is not None:
        values = [domain.low + value if domain.low else (domain.high or 0) - value for value in values]
    if not smooth:
        values += [
            Fraction(1, 2),
            Fraction(1),
            Fraction(2),
            Fraction(0),
            *filter(None, (domain.low, domain.high)),
        ]
        values += [near for n in numbers for near in (Fraction(n), n + values[0], values[0] / n)]
    return values


def _allows(domain: Domain, value: Fraction) -> bool:
    if domain.kind == "prime":
        return domain.bounds(value) and value > 1 and bool(fmpz(int(value)).is_prime())
    return domain.bounds(value) and {"odd": 1, "even": 0}.get(domain.kind, value % 2) == value % 2
