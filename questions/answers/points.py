"""Chooses the points at which two formulas are compared."""

import math
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from flint import fmpq, fmpz

from questions.answers.arithmetic import Point
from questions.answers.context import Context
from questions.answers.functions import ANALYTIC, INTEGER_FUNCTIONS
from questions.answers.options import Domain
from questions.answers.statement import Cue
from questions.answers.tree import Node

_INTEGER_LETTERS = frozenset("nmkjldgN")
_REAL_LETTERS = frozenset("xyztθ")
_ROUNDING = frozenset(["floor", "ceil", "round"])
_ON_INTEGERS = frozenset(name for name, _ in INTEGER_FUNCTIONS) - {"gamma"}
_SMOOTH = ANALYTIC.keys() | {"factorial", "binomial", "%", "°"}
_REAL_RANGES = ((0.05, 0.95), (1.05, 3), (3, 7), (0.01, 0.3), (0.5, 1.5), (7, 12))
_LANDMARKS = (49, 60, 64, 81, 100, 120, 128, 210, 1000, 1024)
_GENERIC = 6  # How many of a variable's values are generic ones.
_MOST_CORNERS = 8
_LARGEST_EXPONENT = 200


class Variable(NamedTuple):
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


class Plan:
    def __init__(self, formula: Node, context: Context) -> None:
        self._parts = list(formula.walk())
        self._context = context
        self._chance = random.Random(repr(formula))
        self.smooth = is_smooth(formula)
        # A formula with corners changes its behaviour near the numbers that it mentions.
        numbers = {number for part in self._parts if (number := _constant(part)) and number > 1}
        self.corners = [] if self.smooth else sorted(numbers)[-_MOST_CORNERS:]
        self.variables = [self._variable(name) for name in sorted(context.variables(formula))]
        self.is_complex = "i" in formula.symbols() or any(v.domain.kind == "complex" for v in self.variables)

    def points(self) -> Iterator[tuple[Point, bool]]:
        """Each point, and whether all its values are usual ones."""
        variables, chance = self.variables, self._chance
        if not all(variable.usual for variable in variables):
            return
        yield from ((self._point(values), True) for values in self._usual_values())
        for turn in range(max(len(variable.unusual) for variable in variables)):
            is_mixed = turn > 0 and len(variables) > 1
            pools = [
                v.usual if is_mixed and chance.random() < 0.4 else v.unusual or v.usual for v in variables
            ]
            yield self._point([pool[turn % len(pool)] for pool in pools]), False

    def _usual_values(self) -> Iterator[Sequence[Fraction]]:
        pools = [variable.usual for variable in self.variables]
        if len(pools) == 1:
            yield from zip(pools[0])
            return
        for _ in range(8):
            yield [self._chance.choice(pool[:_GENERIC]) for pool in pools]
        # Every value of every variable takes part at least once.
        shuffled = [self._chance.sample(pool, len(pool)) for pool in pools]
        for turn in range(max(map(len, pools))):
            yield [pool[turn % len(pool)] for pool in shuffled]
        if len(pools) == 2 and all(variable.domain.discrete for variable in self.variables):
            yield from product(*(sorted(pool)[:4] for pool in pools))

    def _point(self, values: Sequence[Fraction]) -> Point:
        pairs = zip(self.variables, values, strict=True)
        return {variable.name: fmpq(value.numerator, value.denominator) for variable, value in pairs}

    def _variable(self, name: str) -> Variable:
        self._context.budget.spend(len(self._parts))
        domain = self._context.domains.get(name) or self._assumed_domain(name)
        if domain.discrete:
            is_long = any(part.kind in ("sum", "prod") for part in self._parts)
            values = _integers(domain, self.corners, self.smooth or is_long, self._chance)
        else:
            values = _reals(domain, self.corners, self.smooth, self._chance)
        mirrored = [-value for value in values[:3] + ([] if self.smooth else values[_GENERIC:])]
        if name in self._context.domains:
            return Variable(
                name, domain, [v for v in dict.fromkeys(values + mirrored) if _allows(domain, v)], []
            )
        has_sign = any(part.text in ("abs", "sign") for part in self._parts)
        unusual = mirrored if has_sign or not domain.discrete else []
        if domain.discrete and name[0] not in _INTEGER_LETTERS and not _must_be_integer(name, self._parts):
            unusual = unusual + [value + Fraction(1, 2) for value in values[:_GENERIC]]
        return Variable(name, domain, [value for value in values if _allows(domain, value)], unusual)

    def _assumed_domain(self, name: str) -> Domain:
        is_rounded = name not in _REAL_LETTERS and any(
            part.text in _ROUNDING and name in part.symbols() for part in self._parts
        )
        if name[0] in _INTEGER_LETTERS or is_rounded or _must_be_integer(name, self._parts):
            low = self._context.statement.lower_bound(name)
            is_prime = name == "p" and self._context.statement.has(Cue.PRIME_P)
            return Domain("prime" if is_prime else "integer", Fraction(1 if low is None else low))
        return Domain(low=Fraction(0), low_open=True)


def _constant(node: Node) -> int | None:
    """The value of an integer that is written out or as a power."""
    if node.kind != "pow":
        return node.small_integer()
    base, exponent = (arg.small_integer() for arg in node.args)
    return base**exponent if base and exponent and 0 < exponent <= _LARGEST_EXPONENT else None


def _must_be_integer(name: str, parts: list[Node]) -> bool:
    for part in parts:
        if part.kind in ("sum", "prod"):
            places = part.args[:2]
        elif part.kind == "pow":
            places = part.args[1:] if part.args[0].kind == "neg" and name not in _REAL_LETTERS else ()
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
        values += [*_LANDMARKS, chance.randrange(10**5, 10**6), chance.randrange(10**12, 10**13)]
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
        # A generating function with a root in it is real only near 0.
        values += [values[0] / 10, values[0] / 100, values[0] / 1000]
        values += [near for n in numbers for near in (Fraction(n), n + values[0], values[0] / n)]
    return values


def _allows(domain: Domain, value: Fraction) -> bool:
    if domain.kind == "prime":
        return domain.bounds(value) and value > 1 and bool(fmpz(int(value)).is_prime())
    return domain.bounds(value) and {"odd": 1, "even": 0}.get(domain.kind, value % 2) == value % 2
