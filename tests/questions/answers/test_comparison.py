import pytest

from questions.answers import grade_answer
from tests.questions.answers.tables import cases

NUMBERS = r"""
# 1234567890
+ 1,234,567,890
+ 1\,234\,567\,890
+ 1{,}234{,}567{,}890
+ 1 234 567 890
+ 1'234'567'890
+ 1_234_567_890
+ 2 \cdot 3^2 \cdot 5 \cdot 3607 \cdot 3803
+ 2 * 3**2 * 5 * 3607 * 3803
+ 2·3²·5·3607·3803
+ 1.23456789e9
- 1\,234\,567\,891
- 1,234,890,567
? 1.23 \times 10^9
# 25
? 2,5
- 2.5
? 2 5
+ twenty-five
+ 025
+ \textbf{25}
+ 25 \text{ orbits}
+ \dim V = 25
+ 5^2 = 25
+ 25 \quad \text{(counted with multiplicity)}
? 5^2 = 26
- 25!
- 25 \text{ thousand}
? 25 \text{ dozen}
? 25 \text{ squared}
? 25 \pmod{27}
? 25 mod 27
? 25 (or perhaps 26)
? 25 \text{ if } p \text{ is odd}
? \approx 25
? x^2 + y^2 = 25
? 25\%
? 25 + \text{something}
? 25\foo
? 25)
- 25 \text{ or } 26
- \pm 25
- \text{not } 25
- \neq 25
- at least 25
- 25 or more
- n > 25
- 25 + i
# 6
- 6\sqrt(5)
- 6\sqrt{5}
- 6\pi
+ 3!
+ \binom42
+ \binom{3}{1,1,1}
+ 6, not 7
+ 6 \text{ complex lines}
+ C(4, 2)
+ Binomial[4, 2]
+ {4 \choose 2}
+ \sum_{k=1}^{3} k
+ \log_2 64
+ \lfloor 2\pi \rfloor
+ \lceil \sqrt{6}^2 \rceil
+ \gcd(12, 18)
+ |{-6}|
+ \sqrt[3]{216}
# 3^{-200}
- 3^{-201}
- 0
+ 9^{-100}
# 1
- 1 + 2^{-1000}
- 1 + e^{-1000}
- \cos(10^{-200})
- \tanh(1000)
- \sqrt{1 + 10^{-900}}
- \sqrt{10^{400} + 1} - 10^{200} + 1
+ (\sqrt2 + 1)^{500} (\sqrt2 - 1)^{500}
+ 0.\overline{9}
+ \sin^2 1 + \cos^2 1
# \frac{7}{3}
+ 2\frac13
+ 2⅓
+ {7 \over 3}
+ 2.\overline{3}
? 2.333
- 2.335
- 2.34
- \frac37
# \frac{1+\sqrt5}{2}
+ 2\cos\frac{\pi}{5}
+ 2\cos 36^\circ
+ (1 + Sqrt[5])/2
+ 1/2*sqrt(5) + 1/2
+ -E(5)^2 - E(5)^3
+ \varphi = \frac{\sqrt5+1}{2} \approx 1.618
? \varphi
? 1.6180339887
- \frac{1-\sqrt5}{2}
# 3 - 4i
+ (2 - i)^2
+ 3 - 4*I
+ 3 - 4 I
+ 3-4*ii
+ \overline{3 + 4i}
- 3 + 4i
# \frac{\pi}{3}
+ 60^\circ
+ 60 degrees
+ \arccos\frac12
+ Pi/3
- 30°
# \infty
+ infinity
+ +\infty
+ Infinity
- -\infty
- 10^{100}
# 0.35 ## What percentage of the graphs is planar?
+ 35\%
# 12 \text{ cm}
+ 12
+ 12 cm
? 12 \text{ km}
? 120 \text{ mm}
- 13 \text{ cm}
# 13 ## Which Fibonacci number?
+ F_7
+ F_٧
? F_⑦
# \zeta(3/2)
+ \zeta(1.5)
# 2
? \log 100
# 45 ## Compute \binom{10}{2}.
? \binom{10}{2}
"""

FORMULAS = r"""
# \frac{1+4t+t^2}{(1-t)^4}
+ (t^2 + 4*t + 1)/(t^4 - 4*t^3 + 6*t^2 - 4*t + 1)
+ (1 + 4 t + t^2)/(-1 + t)^4
+ H(t) = (1+4t+t²)(1−t)⁻⁴
- \frac{1+4t+t^2}{(1-t)^3}
? \frac{1+4x+x^2}{(1-x)^4}
? \sum_{n \ge 0} (n+1)^3 t^n
# x_1^2 + n 2^n \binom{n}{2}
+ x1^2 + n*2^n*binomial(n, 2)
+ x_{1}^{2} + n2^n \binom n2
# \frac{1 - \sqrt{1 - 4x}}{2x}
+ C_{\text{tree}}(x) = \frac{2}{1 + \sqrt{1 - 4x}} = 1 + x + 2x^2 + \cdots
- \frac{1 + \sqrt{1 - 4x}}{2x}
# \cos(\pi x)
? (-1)^x
# \cos(\pi n)
+ (-1)^n
# arg(1 + i)
? arg(2 + 2i)
# (1+t)^2 (1+t^2)^2
+ \prod_{i=1}^{2} (1+t^i) \prod_{j=1}^{2} (1+t^j)
? \prod_{i=1}^{2} (1+t^i) \cdot (1+t+t^2+t^3)
# a + 2A
- A + 2a
# x/2
+ 1/2 x
+ 0.5x
? 1/2x
# (1+q)(1+q+q^2)
+ [3]_q!
+ [2]_q [3]_q
+ \binom{3}{1}_q (1+q)
+ \begin{bmatrix} 3 \\ 2 \end{bmatrix}_q (1+q)
- [4]_q
# 1+q+q^2+q^3+q^4+q^5
+ \sum_{k=0}^5 q^k
+ 1 + q + q^2 + \cdots + q^5
- 1 + q + \dots + q^6
# \frac{1}{n+1}\binom{2n}{n}
+ \frac{(2n)!}{n!\,(n+1)!}
+ \binom{2n}{n} - \binom{2n}{n+1}
+ \frac{2^n (2n-1)!!}{(n+1)!}
+ \prod_{k=2}^{n} \frac{n+k}{k}
+ binomial(2*n, n)/(n + 1)
+ a_n = \frac{1}{2n+1}\binom{2n+1}{n} \text{ for all } n \ge 1
? \frac{1}{2n+1}\binom{2n+1}{n} \text{ for even } n
? C_n
- \frac{1}{n}\binom{2n}{n}
# \frac{1}{n+1}\binom{2n}{n} ## Answer with Catalan numbers if you wish.
+ C_n
- C_{n+1}
# 2^n ## Give a closed form.
? \sum_{k=0}^n \binom{n}{k}
# \lfloor n^2/4 \rfloor
+ \lfloor n/2 \rfloor \lceil n/2 \rceil
+ \frac{2n^2 - 1 + (-1)^n}{8}
+ \begin{cases} n^2/4 & 2 \mid n \\ (n^2-1)/4 & \text{otherwise} \end{cases}
+ \left\{\begin{array}{ll} n^2/4, & n \equiv 0 \pmod 2 \\ (n^2-1)/4, & n \equiv 1 \pmod 2 \end{array}\right.
+ n^2/4 if n is even, (n^2-1)/4 if n is odd
+ Floor[n^2/4]
+ (n^2 - (n \bmod 2))/4
- n^2/4
- \lceil n^2/4 \rceil
? [n^2/4]
? \begin{cases} n^2/4 & n \text{ even} \end{cases}
# \frac{n-1}{2} ## Let n be odd.
? \lfloor n/2 \rfloor
# n
- \min(n, 5000)
- n + \lfloor n/100000 \rfloor
- \begin{cases} 0 & n = 777 \\ n & \text{otherwise} \end{cases}
? \max(n, 3)
- n + \sin(\pi n / 2)
# n ## Let $n \geq 3$.
+ \max(n, 3)
- \max(n, 4)
# \lfloor \log_2 n \rfloor + 1
+ \lceil \log_2(n+1) \rceil
- \lceil \log_2 n \rceil
# \binom{n+k-1}{k}
+ \binom{n+k-1}{n-1}
- \binom{n+k}{k}
- \binom{n+k-1}{n}
# x
? \sqrt{x^2}
? |x|
? \lfloor x \rfloor + x - \lfloor x \rfloor + y
? \lfloor x \rfloor
# 100 - x
? \sqrt{(100-x)^2}
# a - b
? |a - b|
# |x|
- x
+ \sqrt{x^2}
# \phi(5n)
? \phi(2n) + \phi(3n)
# 2s_{3,1} + s_{2,2} + s_{2,1,1}
+ s[2, 1, 1] + s[2, 2] + 2*s[3, 1]
+ s_{(2,1^2)} + s_{(2^2)} + 2s_{(3,1)}
+ s_{211} + s_{22} + 2s_{31}
- 2s_{3,1} + s_{2,2} + s_{4}
- s_{3,1} + 2s_{2,2} + s_{2,1,1}
? s_1^4 - s_4
? 2\sigma_{3,1} + \sigma_{2,2} + \sigma_{2,1,1}
# a_{ij}
? a_{ji}
# s_1 s_2 s_1
? s_1^2 s_2
# t_{12} t_{13} ## Express the pure braid.
? t_{13} t_{12}
# S^2
? S^1 \times S^1
# \mathbb{P}^2
? \mathbb{P}^1 \times \mathbb{P}^1
"""

RELATIONS = r"""
# y^2 = x^3 - x
+ x^3 - x - y^2 = 0
+ 2y^2 = 2x(x-1)(x+1)
- y^2 = x^3 + x
? x^3 - x
? y^3 = x^3 y - xy
# y = 3x + 2
+ 3x - y + 2 = 0
+ 3x + 2
+ x = (y-2)/3
- x = 3y + 2
# x = 4
+ 4 = x
? y = 4
- x^2 = 4
# f(x) = 0
+ f(x) \equiv 0
? f(x) \equiv 0 \pmod 3
# b_2 = 22
? b_3 = 22
+ b_2(X) = 22
# [0, 1) \cup (2, \infty)
+ (2, +\infty) \cup [0, 1)
+ 0 \le x < 1 \text{ or } x > 2
+ [0, \infty) \setminus [1, 2]
+ \{x \in \mathbb{R} : 0 \leq x < 1 \text{ or } 2 < x\}
- [0, 1] \cup (2, \infty)
- [0, 1)
# (-\infty, 0) \cup (0, \infty)
+ x \neq 0
+ \mathbb{R} \setminus \{0\}
- \mathbb{R}
# (0, 1) ## For which interval does it converge?
- [0, 1]
+ ]0, 1[
# (0, 1)
? [0, 1]
# n \ge 3
+ 3 \le n
? n > 2
- n \le 3
# 2a + b \le 7
+ 14 \ge 4a + 2b
- 2a + b < 7
- 2a + b \ge 7
"""

COLLECTIONS = r"""
# (1, 0, 22, 0, 3)
+ [1, 0, 22, 0, 3]
+ {1, 0, 22, 0, 3}
+ 1, 0, 22, 0, 3
+ b_0 = 1, b_1 = 0, b_2 = 22, b_3 = 0, b_4 = 3
+ \begin{pmatrix} 1 \\ 0 \\ 22 \\ 0 \\ 3 \end{pmatrix}
- (3, 0, 22, 0, 1)
- (1, 22, 3)
? \{1, 0, 22, 0, 3\}
? b_4 = 1, b_1 = 0, b_2 = 22, b_3 = 0, b_0 = 3
? (1, 0, 22, 0, 3, 0)
# 1, 4, 6
? 6, 4, 1
+ 1, 4 and 6
- 1, 4
- 1, 4, 7
# 1, 4, 6 ## Find all such n.
+ 6, 4, 1
+ n \in \{4, 1, 6\}
+ n = 6 or n = 4 or n = 1
# 2, 3 ## Find the genus and the degree of the set of solutions.
? 3, 2
# 4, 6, 5 ## Find all of a, b, c.
? a = 6, b = 4, c = 5
# x = 1 \text{ and } y = 2
- x = 1 \text{ or } y = 2
# 5+3+3+1 ## Which partition?
? 6+6
# (12)(34) ## Which permutation?
? (17)(24)
# 0110 ## Which binary word?
? 110
# dim = 4, deg = 5 ## Give the dimension and degree.
+ \deg X = 5,\ \dim X = 4
+ degree 5, dimension 4
+ (4, 5)
- \deg X = 4,\ \dim X = 5
# (8, 12, 6)
? 8 \text{ facets}, 12 \text{ edges}, 6 \text{ vertices}
# 1, 0, 5, 0, 2 ## Find the Betti numbers.
- 2, 0, 5, 0, 1
# 4^3\,2\,1^2
+ (4, 4, 4, 2, 1, 1)
+ 1^2 2^1 4^3
- (4^3, 2^2)
# 4^3 2^1 1^2
? 128
# (3, 3, 2, 2)
+ 3^2 2^2
- 6^2 2
# 100,200
+ 100 and 200
+ 100200
# (2, 86) ## Give the pair (h^{1,1}, h^{2,1}).
+ h^{2,1} = 86,\ h^{1,1} = 2
- h^{2,1} = 2,\ h^{1,1} = 86
- 2 \text{ or } 86
- 2
# r = 3, s = 5
+ s = 5, r = 3
+ (s, r) = (5, 3)
+ 3, 5
- r = 5, s = 3
? 5, 3
? s = 3, t = 5
# \{2, 3, 5, 7\}
+ \{7, 5, 3, 2\}
+ [2, 3, 5, 7]
+ \{2, 3\} \cup \{5, 7\}
- \{2, 3, 5\}
- \emptyset
? \{2, 3, 5, 7, \dots\}
? \{p : p \text{ prime}, p < 10\}
# \{1, 1, 2\}
+ \{2, 1, 1\}
- \{1, 2, 2\}
- \{1, 2\}
# \{\{1,2\}, \{1,3\}\}
+ \{\{3,1\}, \{2,1\}\}
- \{\{1,2\}, \{2,3\}\}
? \{12, 13\}
# \{0, 2, 4, 6, 8, 10\}
+ \{0, 2, \dots, 10\}
- \{0, 1, \dots, 10\}
# \emptyset
+ no solutions
+ \{\}
- \{0\}
# (1, 2), (2, 1)
+ x = 2, y = 1 or x = 1, y = 2
- (1, 2)
# (3, 3, 1, 1, 1)
+ (3^2, 1^3)
- (3^3, 1^2)
# (2^2, 1^3)
- (2^2, 1^4)
- (4, 1)
# \begin{pmatrix} 1 & 2 \\ 0 & -1 \end{pmatrix}
+ {{1, 2}, {0, -1}}
+ matrix {{1, 2}, {0, -1}}
+ matrix(ZZ, [[1, 2], [0, -1]])
+ [ 1  2]⏎[ 0 -1]
+ | 1 2  |⏎| 0 -1 |
+ [ [ 1, 2 ], [ 0, -1 ] ]
+ -\begin{bmatrix} -1 & -2 \\ 0 & 1 \end{bmatrix}
- \begin{pmatrix} 1 & 0 \\ 2 & -1 \end{pmatrix}
- {{0, -1}, {1, 2}}
? \begin{vmatrix} 1 & 2 \\ 0 & -1 \end{vmatrix}
? \begin{pmatrix} 1 & 2 \\ 0 & -1 \end{pmatrix}^T
# {{1, 2}, {3, 4}}
? {{3, 4}, {1, 2}}
# [1 : 2 : 3]
+ [2 : 4 : 6]
- [1 : 3 : 2]
# (a) 4 (b) x^2 (c) no
+ \text{(a) } 4;\ \text{(b) } x \cdot x;\ \text{(c) No}
+ 4, x^2, no
- (a) 4 (b) x^2 (c) yes
- (a) 4 (b) x^3 (c) no
# No
+ \text{no}
+ False
- Yes
? not sure
"""

GROUPS = r"""
# \mathbb{Z}^2 \oplus \mathbb{Z}/12
+ Z/4 x Z/3 x Z x Z
+ ZZ^2 ++ ZZ/12
+ ℤ² ⊕ ℤ₄ ⊕ ℤ₃
+ \mathbb{Z}^{\oplus 2} \oplus (\mathbb{Z}/12\mathbb{Z})
+ Z^2 x C12
+ \operatorname{Pic}(X) \cong \mathbb{Z}/2^2\mathbb{Z} \times \mathbb{Z}/3 \times \mathbb{Z}^2
- \mathbb{Z}^2 \oplus \mathbb{Z}/2 \oplus \mathbb{Z}/6
- \mathbb{Z}^2
- 0
? \mathbb{Z}^2 \rtimes \mathbb{Z}/12
? [0, 0, 3, 4]
# (\mathbb{Z}/2)^3
+ C_2^3
+ \mathbb{Z}_2^3
- \mathbb{Z}/8
- \mathbb{Z}/2^3
# \mathbb{Z}/6
+ C_6
+ Z_2 \times Z_3
# \mathbb{Z}^{2g}
+ \mathbb{Z}^{g+g}
- \mathbb{Z}^{g}
# \mathbb{Z}/3 ## Compute the 3-adic Tate module.
? \mathbb{Z}_3
# (\mathbb{Z}, 0, \mathbb{Z}/2)
+ H_0 = Z, H_1 = 0, H_2 = Z_2
- (\mathbb{Z}, \mathbb{Z}/2, 0)
# \mathcal{O}(1) \oplus \mathcal{O}(2)
+ \mathcal{O}(2) \oplus \mathcal{O}(1)
"""


@pytest.mark.parametrize(
    ("reference", "question", "answer", "outcome"),
    cases(NUMBERS + FORMULAS + RELATIONS + COLLECTIONS + GROUPS),
)
def test_answer_against_reference(reference, question, answer, outcome):
    assert grade_answer(reference, answer, question=question).outcome is outcome
