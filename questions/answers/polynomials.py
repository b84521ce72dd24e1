"""Polynomials and rational functions over the rationals, in lowest terms."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from questions.answers.arithmetic import measure
from questions.answers.budget import Budget, NoValueError, TooLargeError
from questions.answers.tree import Node

_MOST_VARIABLES = 200
_MOST_WORK = 3_000  # Past this, sample points are cheaper than expanding.
_MOST_TERMS = 300
_LARGEST_COEFFICIENT = 100_000  # In bits. Printing larger ones is slow.


class RationalFunction(NamedTuple):
    top: fmpq_mpoly
    bottom: fmpq_mpoly
    bits: int
    """An estimate of the size of the coefficients."""

    @property
    def is_polynomial(self) -> bool:
        return self.bottom.is_one()

    def written(self, names: Sequence[str]) -> str:
        """The same text for equal functions, whichever other variables they were expanded with."""
        return f"({self.top})/({self.bottom})".format(*(f"<{name}>" for name in names))


def expand(node: Node, names: Sequence[str], budget: Budget) -> RationalFunction | None:
    """The expression as a rational function of the (sorted) names, if it is one of a modest size."""
    if len(names) > _MOST_VARIABLES:
        return None
    try:
        function = _Expander(names, budget).expand(node)
    except NoValueError:
        return None
    return function if function.bits <= _LARGEST_COEFFICIENT else None


def share_factor(first: fmpq_mpoly, second: fmpq_mpoly, budget: Budget) -> bool:
    budget.spend(_gcd_work(first, second))
    return not first.gcd(second).is_constant()


def _gcd_work(*polynomials: fmpq_mpoly) -> float:
    return sum(
        len(p) + min(prod(int(d) + 1 for d in p.degrees()), int(p.total_degree()) ** 3) / 4
        for p in polynomials
    )


class _Expander:
    def __init__(self, names: Sequence[str], budget: Budget) -> None:
        self.ring = fmpq_mpoly_ctx.get(tuple(f"{{{place}}}" for place in range(len(names))), "lex")
        self.variables = dict(zip(names, self.ring.gens(), strict=True))
        self.indices: dict[str, fmpq] = {}
        self.one = self.ring.constant(1)
        self.budget = budget
        self.stop_at = budget.left - max(_MOST_WORK, budget.left / 2)

    def pay(self, work: float) -> None:
        if work > self.budget.left - self.stop_at:
            raise TooLargeError
        self.budget.spend(work)

    def constant(self, node: Node) -> fmpq:
        if (small := node.small_integer()) is not None:
            return fmpq(small)
        value = measure(node, at=self.indices, budget=self.budget).value
        if not isinstance(value, fmpq) or value.height_bits() > _LARGEST_COEFFICIENT:
            raise NoValueError
        return value

    def integer(self, node: Node) -> int:
        value = self.constant(node)
        if value.q != 1 or value.height_bits() > 40:
            raise NoValueError
        return int(value.p)

    def lifted(self, value: fmpq) -> RationalFunction:
        return RationalFunction(self.ring.constant(value), self.one, value.height_bits())

    def expand(self, node: Node) -> RationalFunction:
        self.pay(1)
        match node.kind:
            case "symbol" if node.text in self.variables and node.text not in self.indices:
                return RationalFunction(self.variables[node.text], self.one, 0)
            case "add" | "mul":
                return self.fold(node.kind == "add", [self.expand(arg) for arg in node.args])
            case "neg":
                inner = self.expand(node.args[0])
                return RationalFunction(-inner.top, inner.bottom, inner.bits)
            case "inv":
                return self.power(self.expand(node.args[0]), -1)
            case "pow":
                exponent = self.integer(node.args[1])
                return self.power(self.expand(node.args[0]), exponent)
            case "sum" | "prod":
                return self.series(node)
            case "call" if node.text == "binomial" and len(node.args) == 2:
                return self.binomial(*node.args)
            case "apply" | "cases":
                raise NoValueError
        return self.lifted(self.constant(node))

    def fold(self, adding: bool, parts: list[RationalFunction]) -> RationalFunction:
        total = parts[0] if parts else self.lifted(fmpq(not adding))
        for part in parts[1:]:
            total = self.plus(total, part) if adding else self.times(total, part)
        return total

    def plus(self, left: RationalFunction, right: RationalFunction) -> RationalFunction:
        if left.is_polynomial and right.is_polynomial:
            bits = max(left.bits, right.bits)
            self.pay((len(left.top) + len(right.top)) * (1 + bits / 200) / 100)
            return RationalFunction(left.top + right.top, self.one, bits)
        bits = self.pay_for_product(left, right)
        return self.reduced(
            left.top * right.bottom + right.top * left.bottom, left.bottom * right.bottom, bits
        )

    def times(self, left: RationalFunction, right: RationalFunction) -> RationalFunction:
        bits = self.pay_for_product(left, right)
        if left.is_polynomial and right.is_polynomial:
            return RationalFunction(left.top * right.top, self.one, bits)
        return self.reduced(left.top * right.top, left.bottom * right.bottom, bits)

    def pay_for_product(self, left: RationalFunction, right: RationalFunction) -> int:
        bits = left.bits + right.bits + min(len(left.top), len(right.top)).bit_length() - 1
        pairs = max(len(left.top), len(left.bottom)) * max(len(right.top), len(right.bottom))
        self.pay(1 + pairs * (1 + bits / 200) * (1 + len(self.variables) / 8) / 40)
        return bits

    def reduced(self, top: fmpq_mpoly, bottom: fmpq_mpoly, bits: int) -> RationalFunction:
        self.pay(_gcd_work(top, bottom) * (1 + bits / 200))
        common = top.gcd(bottom)
        return self.monic(top / common, bottom / common, bits)

    def monic(self, top: fmpq_mpoly, bottom: fmpq_mpoly, bits: int) -> RationalFunction:
        if bottom.is_zero():
            raise NoValueError
        lead = bottom.leading_coefficient()
        return RationalFunction(top / lead, bottom / lead, bits)

    def power(self, base: RationalFunction, exponent: int) -> RationalFunction:
        if exponent < 0:
            base, exponent = self.monic(base.bottom, base.top, base.bits), -exponent
        if len(base.top) == len(base.bottom) == 1:
            self.pay(base.bits * exponent / 100)
            return RationalFunction(base.top**exponent, base.bottom**exponent, base.bits * exponent)
        if exponent > _MOST_TERMS:
            raise TooLargeError
        return self.fold(False, [base] * exponent)

    def series(self, node: Node) -> RationalFunction:
        indices = range(self.integer(node.args[0]), self.integer(node.args[1]) + 1)
        if len(indices) > _MOST_TERMS:
            raise TooLargeError
        outside, terms = self.indices, []
        for index in indices:
            self.indices = outside | {node.text: fmpq(index)}
            terms.append(self.expand(node.args[2]))
        self.indices = outside
        return self.fold(node.kind == "sum", terms)

    def binomial(self, top: Node, bottom: Node) -> RationalFunction:
        count, upper = self.integer(bottom), self.expand(top)
        if upper.top.is_constant() and upper.is_polynomial:
            return self.lifted(self.constant(Node("call", (top, bottom), "binomial")))
        if not 0 <= count <= _MOST_TERMS:
            raise TooLargeError
        falling = [self.plus(upper, self.lifted(fmpq(-step))) for step in range(count)]
        return self.fold(False, falling + [self.lifted(fmpq(1, step + 1)) for step in range(count)])
