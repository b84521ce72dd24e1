"""Compares formulas that cannot be expanded, by their values at seeded points."""

import math

from flint import fmpq

from questions.answers.arithmetic import NoCaseError, Point, measure
from questions.answers.budget import NoValueError, TooLargeError
from questions.answers.context import SAME, Context, Match, differs, unsure
from questions.answers.points import Plan
from questions.answers.statement import Cue
from questions.answers.tree import Node, call, difference, integer, product, quotient

_FEWEST_POINTS = 3
_FIRST_POINT_BITS = 50_000
_SMALL = 6  # A formula in n often holds only from some small n on.
_TOO_FEW = unsure("The answer or the reference could not be computed at enough points.")


def within_tolerance(reference: Node, answer: Node, point: Point, context: Context) -> bool:
    if not context.tolerance:
        return False
    amount = context.tolerance.amount
    allowed = quotient(integer(amount.numerator), integer(amount.denominator))
    if context.tolerance.relative:
        allowed = product(allowed, call("abs", reference))
    return (
        measure(call("abs", difference(reference, answer)), allowed, at=point, budget=context.budget).sign
        <= 0
    )


def compare_at_points(reference: Node, answer: Node, context: Context, *, blur: bool = False) -> Match:
    return _Survey(reference, answer, context, blur).run()


class _Survey:
    def __init__(self, reference: Node, answer: Node, context: Context, blur: bool) -> None:
        self.sides = reference, answer
        self.context = context
        self.blur = blur
        self.plan = Plan(Node("add", self.sides), context)
        self.agree: list[Point] = []
        self.differ: list[Point] = []
        self.doubtful: list[Point] = []
        self.missed_corner = False
        self.most_bits = 0

    def run(self) -> Match:
        variables = self.plan.variables
        # Nobody writes |x| in a reference unless the sign of x can vary.
        is_real = len(variables) == 1 and not variables[0].domain.discrete
        signs_vary = is_real and any(part.text == "abs" for part in self.sides[0].walk())
        for point, usual in self.plan.points():
            self.visit(point, usual or signs_vary)
            if signs_vary and self.differ:
                return _differs_at(point)
            if self.plan.smooth and len(self.differ) >= _FEWEST_POINTS and not self.agree:
                break
        return self.conclude()

    def visit(self, point: Point, usual: bool) -> None:
        budget = self.context.budget
        try:
            with budget.limited_to(self.most_bits or _FIRST_POINT_BITS):
                result = measure(*self.sides, at=point, budget=budget, blur=self.blur)
            self.most_bits = self.most_bits or 1200 + 4 * result.scale
            if result.left_reals and result.apart and not self.plan.is_complex:
                return
            is_apart = result.apart and not within_tolerance(*self.sides, point, self.context)
        except NoCaseError:
            self.doubtful.append(point)
        except TooLargeError:
            self.missed_corner |= max(point.values()) in self.plan.corners
        except NoValueError:
            return
        else:
            if is_apart:
                (self.differ if usual else self.doubtful).append(point)
            elif usual and not (self.plan.smooth and isinstance(result.value, fmpq) and not result.value):
                self.agree.append(point)

    def conclude(self) -> Match:
        if not self.differ and not self.doubtful:
            possible = math.prod(len(variable.usual) for variable in self.plan.variables)
            is_enough = len(self.agree) >= max(1, min(_FEWEST_POINTS, possible))
            return SAME if is_enough and not self.missed_corner else _TOO_FEW
        point = min(self.differ or self.doubtful, key=_height)
        if self.differ and self.is_proof():
            return _differs_at(point)
        return unsure(f"The two differ at {_written(point)}, which the question may exclude.")

    def is_proof(self) -> bool:
        """Whether the formulas differ wherever the question may have meant its variables to lie."""
        variables, statement = self.plan.variables, self.context.statement
        if all(variable.name in self.context.domains for variable in variables):
            return True
        if len(variables) > 1 or not variables[0].domain.discrete:
            discrete = [variable.name for variable in variables if variable.domain.discrete]
            agree, differ = (
                sum(_is_generic(p, discrete) for p in points) for points in (self.agree, self.differ)
            )
            # Smooth formulas meet by chance, as binomials do at n = 2k; others may agree on a whole range.
            is_chance = self.plan.smooth and differ > 2 * agree
            return len(self.differ) > 1 and (not agree or is_chance)
        name = variables[0].name
        if all(point[name] <= _SMALL for point in self.differ):
            return statement.lower_bound(name) is not None and not statement.has(Cue.RESTRICTED)
        return not (any(point[name] > _SMALL for point in self.agree) and statement.has(Cue.RESTRICTED))


def _is_generic(point: Point, discrete: list[str]) -> bool:
    values = set(point.values())
    is_special = len(values) < len(point) or any(value in (0, 1) for value in values)
    return not is_special and all(point[name] > 2 for name in discrete)


def _differs_at(point: Point) -> Match:
    return differs(f"The answer differs from the reference at {_written(point)}.")


def _written(point: Point) -> str:
    return ", ".join(f"{name} = {value}" for name, value in list(point.items())[:5])


def _height(point: Point) -> int:
    return sum(int(abs(value.p) + value.q) for value in point.values())
