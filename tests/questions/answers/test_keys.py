import subprocess
import sys

import pytest

from questions.answers import AnswerOptions, grade, grade_answer

# The answers in one list share a key, and no two lists do.
GROUPS = [
    ["1/2", "0.5", r"\frac{2}{4}", "2^{-1}", r"\sin\frac{\pi}{6}"],
    ["42", "6 \\cdot 7", "042", "forty-two"],
    ["42 or 43", "43 or 42"],
    ["not 42"],
    [r"\ge 42"],
    ["42, 43"],
    ["43, 42"],
    ["(42, 43)", "(42,43)", r"\left(6\cdot7,\ 43\right)"],
    ["[42, 43]"],
    [r"\{42, 43\}", r"\{43, 42\}"],
    ["a = 42, b = 43"],
    ["b = 42, a = 43"],
    ["42 (mod 5)"],
    [r"42\%"],
    ["0.42"],
    ["2^{5000}", "4^{2500}"],
    ["2^{5000} + 1"],
    [r"\sqrt8", r"2\sqrt2"],
    [r"\sqrt8 + 2^{-3000}"],
    ["(x+1)^2", "x^2 + 2*x + 1"],
    ["(y+1)^2"],
    ["2^{n+1}", r"2 \cdot 2^n"],
    ["|x|"],
    ["x"],
    [r"\lfloor n/2 \rfloor", r"\lfloor \frac{n}{2} \rfloor"],
    ["[n/2]"],
    ["n/2"],
    ["1/2n"],
    ["s_1 s_2 s_1"],
    ["s_1^2 s_2"],
    ["Z/6", r"\mathbb{Z}_2 \times \mathbb{Z}_3"],
    ["a K3 surface", r"\text{a K3 surface}"],
    [r"\log 2"],
    [r"\ln 2"],
    ["100,200"],
    ["100200"],
    [r"6 \times 7"],
    [r"7 \times 6"],
    ["(42)"],
    [r"\mathbf{x}"],
    ["x^{(2)}"],
    ["x^2"],
    ["S^3"],
    ["S^2 S^1"],
    [r"A \sqcup B"],
    [r"A \cup B"],
    ["9^{9^{9^9}}"],
    ["9^{9^{9^8}}"],
]


@pytest.mark.parametrize("options", [AnswerOptions(), AnswerOptions("judge")])
def test_only_equal_answers_share_a_key(options):
    keys = [{grade_answer("some prose", answer, options).key for answer in group} for group in GROUPS]
    assert [group for group, found in zip(GROUPS, keys, strict=True) if len(found) > 1] == []
    assert len(set().union(*keys)) == len(GROUPS)


def test_a_name_is_dropped_only_where_it_played_no_part():
    assert grade_answer("7", "N = 42").key == grade_answer("7", "42").key
    assert grade_answer("a line", "x = 42").key != grade_answer("a line", "y = 42").key
    assert grade_answer("b_2 = 7", "b_2 = 42").key != grade_answer("b_2 = 7", "b_3 = 42").key


def test_a_doubtful_response_has_a_key_of_its_own():
    responses = [r"\boxed{42}", r"\boxed{42}. Wait, no.", r"\boxed{42}. Actually it is 43.", "Hard.", "Easy."]
    assert len({grade("prose", response).key for response in responses}) == len(responses)


def test_key_is_the_same_in_another_process():
    answer = r"\{\sqrt2, x y, 2^n, (1, b)\}"
    program = f"from questions.answers import grade_answer; print(grade_answer('1', {answer!r}).key)"
    printed = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert printed.strip() == grade_answer("1", answer).key
    assert len(printed.strip()) <= 64
