import pytest

from questions.answers import grade
from tests.questions.answers.tables import cases

WORDINGS = r"""
# 3 ## Find the class number of discriminant -23.
+ $h(-23) = 3$
- $h(-23) = 2$
? $x(-23) = 3$
# h(-23) = 3
? $h(-31) = 3$
"""


@pytest.mark.parametrize(("reference", "question", "answer", "outcome"), cases(WORDINGS))
def test_answer_in_a_mathematicians_wording(reference, question, answer, outcome):
    assert grade(reference, f"**Answer:** {answer}.", question=question).outcome is outcome
