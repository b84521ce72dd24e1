import pytest

from questions.answers import grade_answer
from tests.questions.answers.tables import cases

CONVENTIONS = r"""
# x^2 + 1 ## Give the polynomial over F_2.
? (x + 1)^2
- x^2 + x + 1
# 3T^2 + 1 ## Give the L-polynomial of the curve over F_3.
- 3T^2 + 3T + 1
# 3 ## Give the residue modulo 7.
? -4
- -3
- 10
# t^2 - t + 1 ## Give the Alexander polynomial.
? t - 1 + t^{-1}
- t^2 - 3t + 1
# (1, 2, 3) ## Give the permutation in cycle notation.
? (2, 3, 1)
- (1, 3, 2)
# 0 ## What is the fundamental group?
? 1
? \{e\}
+ \text{trivial}
# 0 ## What is the rank of the group?
- 1
# [2, 6] ## Give the abelian invariants.
? [2, 2, 3]
# D_4 ## What is the Galois group?
? D_8
- D_5
# D_4 ## Give the Dynkin type.
- D_8
# A_1^2 ## Give the root system.
? 2A_1
# [[2, 3], [5, 1]]
? 40
- 41
# \frac12
? 0,5
- 0,6
# 56
? 56\ (2 \cdot 28)
- 56 \cdot 56
# \omega + 1 ## Give the ordinal.
+ \omega+1
? 1 + \omega
"""

NAMES = r"""
# 2i^2 + 3i + 1
+ (2i + 1)(i + 1)
- 3i - 1
# i(i + 1) ## Give a formula in i.
- i - 1
# (1 + i)^2
+ 2i
# 2e - 1
+ 2e-1
- 0.2
# 5e-3
+ 1/200
- 0.004
# 3H - 2E1 - E2
+ 3H - 2E_1 - E_2
# 2000
+ 2e3
# x^2
? x^{(2)}
# |a| = 2
? a = 2
? a = \pm 2
# a^2 < 4
? a < 4
? -2 < a < 2
# |x| < 2
+ x \in (-2, 2)
- x < 2
- -2 \le x \le 2
# |x| \ge 1
+ (-\infty, -1] \cup [1, \infty)
# f(2) < 5
? f(3) < 5
# 25
- 25 \le R(4, 5) \le 27
# e_HK = 9/5
+ e_{\mathrm{HK}}(R) = 1.8
# pd = 4, reg = 2
+ \operatorname{reg}(M) = 2, \operatorname{pd}(M) = 4
- \operatorname{pd}(M) = 2, \operatorname{reg}(M) = 4
# 7
+ \operatorname{reg} I = 7
# (3, 19)
+ (b^+, b^-) = (3, 19)
+ P(3, 19)
- P(19, 3)
# y^2 = x^3 - x
+ E: y^2 = x^3 - x
- E: y^2 = x^3 + x
# L^2 + 1
+ \mathbb{L}^2 + 1
# I_0^*
+ \mathrm{I}_0^{\ast}
# 48 \mathrm{~cm}^2
+ 48
# C
+ \textbf{(C) } 7
- \textbf{(B) } 5
? \textbf{(C) } 7 \text{ or (D) } 9
# \textbf{(B)}\ 3
+ B
- E
# Tuesday
- Thursday
# 56 ## How many lines are there?
? 56 \text{ pairs}
? 56 \text{ (at a minimum)}
? 56 \text{ (but 28 seems as likely)}
"""

RANGES_AND_REPEATS = r"""
# n
- \min(n, 10^{30})
# \binom{n}{k - 1}
- \binom{n}{k + 1}
# (-1)^{(p - 1)/2} ## Let p > 2 be a prime.
+ \begin{cases} 1 & p \equiv 1 \pmod 4 \\ -1 & \text{otherwise} \end{cases}
# 1, 2 ## Give the rank and the index.
? 1 \text{ or } 2
? \{2, 1\}
# [0, 2, 2, 4] ## Give the eigenvalues with multiplicity.
+ 4, 2\ (\times 2), 0
+ \{\!\{2, 2, 4, 0\}\!\}
+ 0, 2 \text{ with multiplicity } 2, 4
- 0, 2, 4 \text{ (multiplicity 2)}
# [1, 2, 4] ## Find all orders.
+ 4, 2, 1
- d = 1, 2
# [1, 2, 4] ## Find all triples.
- 4, 2, 1
# (3, 2)
+ (3, 2) \vdash 5
# V_1 \oplus V_3 \oplus V_3
+ V_3^{\oplus 2} \oplus V_1
- V_1 \oplus V_3
? V_2 \oplus V_4 \oplus V_4
"""

SECOND_READINGS = r"""
# 56
? N^2 = 56
? N^2 = 3136
+ K^2 = 56
+ lct = 56
? 56 \text{ (pairs of lines)}
? 56 \text{ (on each side)}
+ 56 \text{ (in 28 pairs)}
? \text{fifty-odd lines}
# 56 ## Find N^2, the number of pairs.
+ N^2 = 56
+ 56 \text{ (pairs of lines)}
# 56 ## What is the self-intersection of the divisor?
+ D^2 = 56
# [[1, -1], [0, 1]]
+ A^{-1} = [[1, -1], [0, 1]]
# uv = 1
? 1
+ uv - 1 = 0
# i(i+1)/2
? (i-1)/2
+ \binom{i+1}{2}
- i(i-1)/2
# i^4 + 1
? 2
# i(i+1) ## Compute the complex number.
+ -1 + i
# (1+i)^8
+ 16
# 2*I + A
? 2i + A
+ A + 2I
# \frac12
? \frac12^\circ
# \frac12 ## Find the angle in degrees.
+ \frac12^\circ
# 60 ## Find the angle.
+ 60^\circ
# 60 ## Find the order of the group.
? 60^\circ
# S^3
? S^2 S^1
"""


@pytest.mark.parametrize(
    ("reference", "question", "answer", "outcome"),
    cases(CONVENTIONS + NAMES + RANGES_AND_REPEATS + SECOND_READINGS),
)
def test_answer_that_notation_or_the_statement_explains(reference, question, answer, outcome):
    assert grade_answer(reference, answer, question=question).outcome is outcome
