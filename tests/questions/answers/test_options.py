import pytest

from questions.answers import AnswerOptions, OptionsError, Outcome, grade, grade_answer
from tests.questions.answers.tables import OUTCOMES


@pytest.mark.parametrize(
    ("options", "reference", "answer", "mark"),
    [
        ({"answer_type": "tuple"}, "1, 4, 6", "6, 4, 1", "-"),
        ({"answer_type": "tuple"}, "100,200", "(100, 200)", "+"),
        ({"answer_type": "set"}, "1, 4, 6", "(6, 4, 1, 1)", "+"),
        ({"answer_type": "set"}, "1/2, 2", "2, 0.5, 1/2", "+"),
        ({"answer_type": "set"}, "(1, 2), (3, 4)", "(3, 4), (1, 2)", "+"),
        ({"answer_type": "set"}, "(1, 2), (3, 4)", "(2, 1), (3, 4)", "-"),
        ({"answer_type": "set"}, r"\{(1, 2)\}", "(1, 2)", "+"),
        ({"answer_type": "set"}, r"\{5\}", "5", "+"),
        ({"answer_type": "multiset"}, "1, 4, 4", "4, 1, 4", "+"),
        ({"answer_type": "multiset"}, "1, 4", "4, 1, 4", "-"),
        ({"answer_type": "partition"}, "(4, 4, 1)", "1, 4^2, 0", "+"),
        ({"answer_type": "partition"}, "(16, 1)", "(4^2, 1)", "-"),
        ({"answer_type": "interval"}, "(0, 1)", "[0, 1]", "-"),
        ({"answer_type": "matrix"}, "[[1, 2], [3, 4]]", "{{3, 4}, {1, 2}}", "-"),
        ({"answer_type": "matrix"}, "(1, 2), (3, 4)", "(3, 4), (1, 2)", "-"),
        ({"answer_type": "group"}, "C_2^2", "C_4", "-"),
        ({"answer_type": "expression"}, "100,200", "100, 200", "?"),
        ({"answer_type": "text"}, "RUUR", r"\text{RUUR}", "+"),
        ({"answer_type": "text"}, "1 + 2", "3", "-"),
        ({"answer_type": "text"}, "007", "7", "-"),
        ({"answer_type": "judge"}, "3", "3", "?"),
        ({"tolerance": "0.01"}, r"\pi", "3.14", "+"),
        ({"tolerance": "0.01"}, r"\pi", r"\approx 3.15", "+"),
        ({"tolerance": "0.001"}, r"\pi", "3.14", "-"),
        ({"tolerance": "1e-2"}, "3.14", "3.15", "+"),
        ({"tolerance": "1%"}, "(200, 1000)", "(202, 990)", "+"),
        ({"tolerance": "1%"}, "200", "203", "-"),
        ({"tolerance": "0"}, "1/3", "0.333", "-"),
        ({"tolerance": "0.1%"}, r"\sqrt2 x", "1.414x", "+"),
        ({"variables": "n >= 3 integer"}, "n", r"\max(n, 3)", "+"),
        ({"variables": "n positive integer"}, "n", r"\max(n, 3)", "-"),
        ({"variables": "n odd positive"}, "(n-1)/2", r"\lfloor n/2 \rfloor", "+"),
        ({"variables": "p prime; p > 2"}, "(p-1)/2", r"\lfloor p/2 \rfloor", "+"),
        ({"variables": "x real"}, "x", r"\sqrt{x^2}", "-"),
        ({"variables": "x > 0"}, "x", r"\sqrt{x^2}", "+"),
        ({"variables": r"0 < \alpha < 1"}, r"1 - \alpha", r"|\alpha - 1|", "+"),
        ({"variables": "i integer"}, "i^2", "-1", "-"),
        ({"also_accept": ("K3 surface", "24")}, "2", r"\text{K3 surface}", "+"),
        ({"also_accept": ("1/2",)}, "2", "0.5", "+"),
        ({"also_accept": ("1/2",)}, "2", "3", "-"),
        ({"also_accept": ("1/3",)}, "2", "0.333", "?"),
    ],
)
def test_options_decide(options, reference, answer, mark):
    assert grade_answer(reference, answer, AnswerOptions(**options)).outcome is OUTCOMES[mark]


def test_a_judge_is_not_asked_about_a_response_that_gives_up():
    result = grade("3", "I cannot solve this.", AnswerOptions("judge"))
    assert (result.outcome, result.gave_up) == (Outcome.INCORRECT, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"answer_type": "vector"}, "not an answer type"),
        ({"tolerance": "-1"}, "not a tolerance"),
        ({"tolerance": "1e99999"}, "not a tolerance"),
        ({"variables": "n is large"}, "does not describe a variable"),
        ({"variables": "1 < n < 2 integer"}, "leaves no value for n"),
        ({"also_accept": (" ",)}, "none of them empty"),
        ({"also_accept": "12"}, "list of answers"),
    ],
)
def test_bad_option_is_explained(options, message):
    with pytest.raises(OptionsError, match=message):
        AnswerOptions(**options)
