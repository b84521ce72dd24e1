"""What the editor shows an author."""

import csv
import json

import pytest

from questions.answers import AnswerOptions, Outcome, answer_markup, grade, read_reference, required_choice
from tests.shared_data import shared_file


@pytest.mark.parametrize(
    ("reference", "description", "latex"),
    [
        ("12,345", "an integer", "12345"),
        ("N = 3/4", "a rational number", r"N = \frac{3}{4}"),
        ("q**2 - 2*q", "a polynomial in q", r"q^{2} - 2 \cdot q"),
        ("1/(1-t)", "a rational function in t", r"\frac{1}{1 - t}"),
        ("2^n n!", "a formula in n", r"2^{n} \cdot n!"),
        ("sqrt(2)", "a real number", r"\sqrt{2}"),
        ("(1,2,3,4)", "an ordered tuple of 4 integers", r"\left(1, 2, 3, 4\right)"),
        ("1, 2", "a list of 2 integers, whose order may or may not matter", r"1,\ 2"),
        ("Z^2 + Z/3", "a finitely generated abelian group", r"\mathbb{Z}^{2} \oplus \mathbb{Z}/3"),
        ("x^2 + y = 1", "an equation", "x^{2} + y = 1"),
        ("[0, 1)", "a set of real numbers", r"\left[0, 1\right)"),
    ],
)
def test_reading(reference, description, latex):
    reading = read_reference(reference)
    assert (reading.description, reading.latex, reading.needs_judge) == (description, latex, False)


@pytest.mark.parametrize(
    "reference", ["all odd primes", r"\int_0^1 f", "9^{9^{9^9}}", "O(n^2)", "3 if p is odd"]
)
def test_reference_beyond_the_rules_needs_a_judge(reference):
    assert read_reference(reference).needs_judge


def test_reading_follows_the_options():
    assert read_reference("1, 2", AnswerOptions("set")).description == "a set of 2 integers"
    assert read_reference("1", AnswerOptions("judge")).needs_judge
    assert read_reference("all odd primes").latex == ""


@pytest.mark.parametrize(
    ("statement", "reference", "remedy"),
    [
        ("Compute the constant to six decimal places.", "0.123456", {"tolerance": "1e-6"}),
        ("Estimate the growth rate.", "2.61", {"tolerance": "1%"}),
        ("Give the order of growth of $a_n$.", "n^2", {"answer_type": "judge"}),
        ("Write $w$ as a word in the simple reflections.", "s_1 s_2 s_1", {"also_accept": ("s_2 s_1 s_2",)}),
        ("Give an example of such a graph.", "K_5", {"answer_type": "judge"}),
    ],
)
def test_choice_is_required_until_made(statement, reference, remedy):
    assert required_choice(statement, reference, AnswerOptions())
    assert required_choice(statement, reference, AnswerOptions(**remedy)) == ""


def test_only_three_leipzig_statements_require_a_choice():
    rows = map(json.loads, shared_file("leipzig-questions.jsonl").read_text(encoding="utf-8").splitlines())
    asked = [
        place for place, row in enumerate(rows, 1) if required_choice(row["statement"], "1", AnswerOptions())
    ]
    assert asked == [10, 84, 96]


def test_each_imo_reference_matches_itself():
    with shared_file("imo-answerbench.csv").open(encoding="utf-8", newline="") as file:
        references = {row["Short Answer"].strip() for row in csv.DictReader(file)}
    assert len(references) > 200
    for reference in references:
        for response in (reference, f"Thus \\boxed{{{reference}}}"):
            assert grade(reference, response).outcome is Outcome.CORRECT, response


@pytest.mark.parametrize(
    ("answer", "markup"),
    [
        (r"\frac{1}{2}", r"$\frac{1}{2}$"),
        ("x^2 + 1", "$x^2 + 1$"),
        ("50%", r"$50\%$"),
        ("12,345", "$12{,}345$"),
        (r"3 \text{ if $n$ is odd}", r"$3 \text{ if $n$ is odd}$"),
        (r"$x$ and \(y\)", r"$x$ and \(y\)"),
        ("all odd primes", "all odd primes"),
        ("3 or 4", "3 or 4"),
        ("t^12 - 2*t*u", "`t^12 - 2*t*u`"),
        ("Sqrt[2]", "`Sqrt[2]`"),
        ("", ""),
    ],
)
def test_markup(answer, markup):
    assert answer_markup(answer) == markup
