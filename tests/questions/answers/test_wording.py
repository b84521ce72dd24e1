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
# E_6 ## Which singularity is it?
+ type $E_6$
+ of type $E_6$
- type $E_7$
? affine type $E_6$
? not of type $E_6$
# 14 ## How many groups of order 16 are there, up to isomorphism?
+ 14 (up to isomorphism)
+ 14 groups up to isomorphism
- 15 (up to isomorphism)
? 14 (up to isotopy)
? 14 (not up to isomorphism)
? 14 groups not up to isomorphism
? up to 14
# 64 ## How many labelled graphs on 4 vertices are there?
? 64 (up to isomorphism)
# \mathbb{Z}/6
+ $C_2 \times C_3$ (up to isomorphism)
- $C_2 \times C_2$ (up to isomorphism)
# x^2 - x - 1 ## Find the minimal polynomial of 2cos(pi/5).
+ $x^2 - x - 1 = 0$
+ $p(x) = x^2 - 1 - x = 0$
- $x^2 + x - 1 = 0$
? $2x^2 - 2x - 2 = 0$
? $x^2 - x - 1 = 1$
# t^2 - 4 = 0 ## Find the characteristic polynomial.
+ $(t - 2)(t + 2)$
- $t^2 + 4$
# x^2 - x - 1 ## Find the determinant.
? $x^2 - x - 1 = 0$
# rank 2, degree 5 ## Give the rank and the degree of the bundle.
+ $r = 2, d = 5$
+ $d = 5, r = 2$
- $r = 5, d = 2$
? $r = 2, c = 5$
# rank 2, degree 5 ## Give the rank and the degree of the bundle on a d-fold cover.
? $r = 2, d = 5$
# dimension 2, degree 5
? $d = 2, e = 5$
# (a) 4 (b) 3 (c) 48 ## For the cube give (a) the girth, (b) the diameter, (c) the number of automorphisms.
+ (a) girth $4$ (b) diameter $3$ (c) $|\mathrm{Aut}| = 48$
- (a) girth $3$ (b) diameter $4$ (c) $|\mathrm{Aut}| = 48$
? (a) diameter $4$ (b) girth $3$ (c) $|\mathrm{Aut}| = 48$
# No ## Is the Heawood graph planar?
+ No, it is not planar
+ No, the Heawood graph is not planar
- Yes, the Heawood graph is planar
? No, the Heawood graph is planar
? No, it is not known
? No, it is not not planar
# Yes ## Is the cube planar?
- No, it is not planar
? No, unless it is drawn with care
# No ## Is the cube non-planar?
? No, it is not planar
"""


@pytest.mark.parametrize(("reference", "question", "answer", "outcome"), cases(WORDINGS))
def test_answer_in_a_mathematicians_wording(reference, question, answer, outcome):
    assert grade(reference, f"**Answer:** {answer}.", question=question).outcome is outcome
