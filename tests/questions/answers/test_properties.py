"""Generated expressions, with sympy as the oracle."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy
from sympy.printing.mathematica import mathematica_code

from benchmarks import grading_fuzz, grading_limits
from questions.answers import Outcome, grade, grade_answer, read_reference


def mathematica(value):
    # sympy drops the brackets around a binomial coefficient's power.
    return mathematica_code(
        value.replace(sympy.binomial, lambda *args: sympy.expand_func(sympy.binomial(*args)))
    )


PRINTERS = [sympy.latex, str, mathematica]
LEAVES = sympy.sympify("x, q, n, pi, I, 2**n, binomial(n, 2), factorial(n), floor(n/3), cos(x), exp(q)")
REWRITINGS = [sympy.expand, sympy.factor, sympy.together, sympy.cancel, sympy.expand_func]


def expression(chance, depth):
    if depth == 0:
        number = chance.randint(1, 12)
        return chance.choice([sympy.Integer(number), sympy.Rational(number, 7), sympy.sqrt(number), *LEAVES])
    left, right = expression(chance, depth - 1), expression(chance, chance.randrange(depth))
    return chance.choice(
        [left + right, left - 2 * right, left * right, left / (right**2 + 2), left**2 + right]
    )


@pytest.mark.parametrize("seed", range(4))
def test_rewritings_are_correct_and_perturbations_are_not(seed):
    chance = random.Random(seed)
    for _ in range(30):
        value = expression(chance, chance.randint(1, 3))
        reference, write = chance.choice(PRINTERS)(value), chance.choice(PRINTERS)
        rewritten = write(chance.choice(REWRITINGS)(value))
        assert grade_answer(reference, rewritten).outcome is not Outcome.INCORRECT, (reference, rewritten)
        for change in (1, sympy.Rational(1, 10**60), sympy.Symbol("x") / 1000, sympy.exp(-200)):
            perturbed = write(value + change)
            assert grade_answer(reference, perturbed).outcome is not Outcome.CORRECT, (reference, perturbed)


def test_latex_rewritings_are_decided_and_print_back_as_themselves():
    chance = random.Random(9)
    for _ in range(60):
        value = expression(chance, 2)
        reference = sympy.latex(value)
        for answer in (sympy.latex(sympy.expand(value)), read_reference(reference).latex):
            assert grade_answer(reference, answer).outcome is Outcome.CORRECT, (reference, answer)


def test_no_input_raises():
    chance = random.Random(0)
    for _ in range(1500):
        case = grading_fuzz.trial(chance)
        found = grading_fuzz.fault(*case)
        assert not found or found.startswith("took"), case


@pytest.mark.parametrize("answer", grading_limits.HOSTILE.values(), ids=grading_limits.HOSTILE)
def test_too_much_work_is_undecided(answer):
    assert grade("7", f"\\boxed{{{answer}}}").outcome is Outcome.UNDECIDED


def test_integers_longer_than_python_converts():
    digits = "1" + "0" * 30_000
    assert grade("10^{30000}", f"The answer is {digits}.").outcome is Outcome.CORRECT
    assert grade("10^{30000} + 1", f"\\boxed{{{digits}}}").outcome is Outcome.INCORRECT


def test_threads_do_not_disturb_each_others_precision():
    def verdicts(size):
        close = grade_answer(r"\sqrt2", rf"\sqrt2 + 2^{{-{size}}}")
        equal = grade_answer(r"\sqrt2", rf"(\sqrt2 + 2^{{{size}}}) - 2^{{{size}}}")
        return close.outcome, equal.outcome

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(verdicts, range(10, 4000, 20))) == {(Outcome.INCORRECT, Outcome.CORRECT)}
