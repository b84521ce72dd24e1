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
# \mathbb{Z}/4 \oplus \mathbb{Z}/3
+ cyclic of order $12$
+ the cyclic group of order $2^2 \cdot 3$
- cyclic of order $6$
- $\text{infinite cyclic}$
? not cyclic of order $12$
? abelian of order $12$
# C_2 \times C_6
- cyclic of order $12$
# \mathbb{Z}
+ $\text{infinite cyclic}$
? cyclic of order $0$
"""


@pytest.mark.parametrize(("reference", "question", "answer", "outcome"), cases(WORDINGS))
def test_answer_in_a_mathematicians_wording(reference, question, answer, outcome):
    assert grade(reference, f"**Answer:** {answer}.", question=question).outcome is outcome
