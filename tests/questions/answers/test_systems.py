import pytest

from questions.answers import Outcome, grade_answer


@pytest.mark.parametrize(
    ("printed", "right", "wrong"),
    [
        ("Out[3]= 12", "12", "3"),
        ("o5 = 12\n\no5 : QQ", "12", "5"),
        ("Rational[5, 32]", "5/32", "32/5"),
        ("Factorial2[7]", "105", "5040"),
        ("GoldenRatio^2", r"\frac{3 + \sqrt5}{2}", r"\frac{1 + \sqrt5}{2}"),
        ("(g+3)//2", r"\lceil g/2 \rceil + 1", r"\lfloor g/2 \rfloor + 1"),
        ("Piecewise[{{n/3, Mod[n, 3] == 0}}, Floor[n/3] + 1]", r"\lceil \frac n3 \rceil", "n/3"),
        ("{{x -> -1}, {x -> 2}}", r"x \in \{2, -1\}", "x = 2"),
        ("[1..5]", "1, 2, 3, 4, 5", "1, 2, 3, 4"),
        ("set {2, 3, 37}", r"\{37, 3, 2\}", r"\{2, 37\}"),
        ("Set([ 2, 3, 37 ])", r"\{37, 3, 2\}", r"\{2, 37\}"),
        ("vector(QQ, [1, 0, 2])", "(1, 0, 2)", "(2, 0, 1)"),
        ("x2y+3xy2", "xy(x + 3y)", "xy(3x + y)"),
        ("| 1 0 |\n| 0 6 |", r"\operatorname{diag}(1, 6)", r"\operatorname{diag}(2, 3)"),
        ("Additive abelian group isomorphic to Z/6 + Z/2", r"\mathbb{Z}_2^2 \times \mathbb{Z}_3", "Z/12"),
        ("Class group of order 9 with structure C3 x C3", "(Z/3)^2", "C_9"),
        ("AbelianGroup([2, 3])", "Z/6", "Z/5"),
    ],
)
def test_reference_pasted_from_an_algebra_system(printed, right, wrong):
    assert grade_answer(printed, right).outcome is Outcome.CORRECT
    assert grade_answer(printed, wrong).outcome is Outcome.INCORRECT
