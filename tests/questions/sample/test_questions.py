"""Each sample answer, computed by another route than its solution takes."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

import pytest
from flint import fmpq_mat, fmpq_series, fmpz_mat, fmpz_poly

from questions.sample import sample_questions

ANSWERS = {question.id: question.answer for question in sample_questions()}


def test_the_questions_are_complete_and_span_the_difficulties():
    assert len(ANSWERS) == 12
    assert {question.difficulty for question in sample_questions()} == {1, 2, 3, 4, 5}
    for question in sample_questions():
        assert all(vars(question).values())
        answers = [question.answer, *question.equivalent_answers, *question.wrong_answers]
        assert len(set(answers)) == len(answers)
        assert question.answer not in question.statement


def test_lines_by_torus_localisation():
    weights = range(7)
    lines = sum(
        Fraction(
            math.prod(j * a + (9 - j) * b for j in range(10)),
            math.prod((a - c) * (b - c) for c in weights if c not in (a, b)),
        )
        for a, b in combinations(weights, 2)
    )
    assert ANSWERS["lines-on-nonic"] == str(lines)


def test_haar_moment_by_inverting_the_gram_matrix():
    def fixed_indices(s, t):
        return sum(
            all(index[i] == index[j] for i, j in zip(s, t, strict=True))
            for index in product(range(2), repeat=4)
        )

    group = list(permutations(range(4)))
    gram = fmpq_mat([[5 ** round(math.log2(fixed_indices(s, t))) for s in group] for t in group])
    moment = gram.inv()[0, 0]
    assert ANSWERS["haar-diagonal"] == rf"\frac{{{moment.p}}}{{{moment.q}}}"


def test_stable_curves_by_counting_points_over_finite_fields():
    q = fmpz_poly([0, 1])

    @cache
    def rooted(leaves):
        """Stable curves with a root and `leaves` more points, by the branches at the root's component."""
        if leaves == 1:
            return 1
        return sum(math.prod(q - i for i in range(2, k)) * forests(leaves, k) for k in range(2, leaves + 1))

    def forests(leaves, trees):
        if trees == 1:
            return rooted(leaves)
        return sum(
            math.comb(leaves - 1, first - 1) * rooted(first) * forests(leaves - first, trees - 1)
            for first in range(1, leaves - trees + 2)
        )

    assert ANSWERS["stable-curves"] == str(rooted(7)).replace("*", "").replace("x", "q")


def test_hilbert_series_by_counting_orbits_of_monomials():
    edges = list(combinations(range(4), 2))
    moves = [[edges.index(tuple(sorted((s[i], s[j])))) for i, j in edges] for s in permutations(range(4))]
    orbits = [
        len(
            {
                min(tuple(sorted(move[edge] for edge in monomial)) for move in moves)
                for monomial in combinations_with_replacement(range(6), degree)
            }
        )
        for degree in range(10)
    ]
    t = fmpz_poly([0, 1])
    numerator = fmpz_poly(orbits) * math.prod(1 - t**degree for degree in (1, 2, 2, 3, 3, 4))
    assert numerator.coeffs()[:10] == [1, 0, 0, 1, 1, 1, 1, 0, 0, 1]
    assert ANSWERS["edge-invariants"] == (
        r"\frac{1 + t^3 + t^4 + t^5 + t^6 + t^9}{(1-t)(1-t^2)^2(1-t^3)^2(1-t^4)}"
    )


def test_hodge_numbers_by_the_index_theorems():
    h = fmpq_series([0, 1])

    def tanh_over(x):
        return 1 - x**2 / 3 + 2 * x**4 / 15

    euler = 7 * ((1 + h) ** 6 / (1 + 7 * h))[4]
    signature = 7 * (tanh_over(7 * h) / tanh_over(h) ** 6)[4]
    h40 = 6  # the canonical bundle is O(1)
    h31 = (euler - 4 - signature) / 4
    assert ANSWERS["septic-fourfold"] == f"({h40}, {h31}, {euler - 4 - 2 * h40 - 2 * h31})"


def test_homology_by_the_smith_form_of_a_free_resolution():
    def cells(degree):
        return [cell for cell in product(range(degree + 1), repeat=3) if sum(cell) == degree]

    boundary = fmpz_mat(len(cells(4)), len(cells(3)))
    for row, cell in enumerate(cells(4)):
        for axis, order in enumerate((12, 18, 20)):
            if cell[axis] in (2, 4):
                face = tuple(size - (i == axis) for i, size in enumerate(cell))
                boundary[row, cells(3).index(face)] = (-1) ** sum(cell[:axis]) * order
    assert [entry for entry in boundary.snf().entries() if entry > 1] == [2, 2, 2, 2, 12, 12, 180]
    assert ANSWERS["third-homology"] == r"(\mathbb{Z}/2)^4 \oplus (\mathbb{Z}/12)^2 \oplus \mathbb{Z}/180"


@pytest.mark.parametrize("n", [3, 4, 9])
def test_spanning_trees_by_a_determinant(n):
    vertices = list(product(range(2), range(n)))[1:]
    laplacian = [[n - 1 if u == v else -(u[0] != v[0] and u[1] != v[1]) for u in vertices] for v in vertices]
    assert fmpz_mat(laplacian).det() == (n - 1) * n ** (n - 2) * (n - 2) ** (n - 1)
    assert ANSWERS["crown-trees"] == r"(n-1)\, n^{n-2} (n-2)^{n-1}"


def test_operator_norm_by_the_growth_of_closed_walks():
    # Reduced words are lumped by length and last letter; the empty word is (0, "").
    steps = 300
    walks = Counter({(0, ""): 1})
    closed = []
    for _ in range(steps):
        walks, before = Counter(), walks
        for (length, last), count in before.items():
            shorter = (length - 1, "" if length == 1 else "b" if last == "a" else "a")
            walks[shorter if last == "a" else (length + 1, "a")] += count
            for word in (shorter, (length, "b")) if last == "b" else [(length + 1, "b")] * 2:
                walks[word] += count
        closed.append(walks[0, ""])
    # The count is asymptotic to norm^n / n^(3/2): extrapolate the ratios in 1/n.
    ratios = [closed[n - 1] / closed[n - 2] for n in (steps // 2, steps)]
    assert 2 * ratios[1] - ratios[0] == pytest.approx((1 + math.sqrt(13 + 8 * math.sqrt(2))) / 2, abs=3e-3)
    assert ANSWERS["modular-norm"] == r"\frac{1 + \sqrt{13 + 8\sqrt{2}}}{2}"


def test_transcendence_bases_by_the_jacobian_criterion():
    def is_odd_unicyclic(component, graph):
        edges = [edge for edge in graph if edge[0] in component]
        sides = (set(side) for size in range(4) for side in combinations(component, size))
        bipartite = any(all((i in side) != (j in side) for i, j in edges) for side in sides)
        return len(edges) == len(component) and not bipartite

    point = [2, 3, 5, 7, 11, 13]
    for graph in combinations(combinations(range(6), 2), 6):
        components = [{vertex} for vertex in range(6)]
        for edge in graph:
            joined = set().union(*(part for part in components if part & set(edge)))
            components = [joined, *(part for part in components if not part & joined)]
        jacobian = [[point[j] * (k == i) + point[i] * (k == j) for k in range(6)] for i, j in graph]
        assert bool(fmpz_mat(jacobian).det()) == all(is_odd_unicyclic(part, graph) for part in components)
    assert "exactly one cycle, and that cycle has odd length" in ANSWERS["monomial-bases"]


def test_kloosterman_moment_by_summing():
    p = 211
    sums = [
        math.fsum(math.cos(2 * math.pi * ((x + a * pow(x, -1, p)) % p) / p) for x in range(1, p))
        for a in range(1, p)
    ]
    assert ANSWERS["kloosterman-moment"] == str(round(math.fsum(value**4 for value in sums)))


def test_sinc_integral_by_quadrature():
    step = 0.25
    integral = step * (0.5 + math.fsum((math.sin(k * step) / (k * step)) ** 10 for k in range(1, 400)))
    ratio = Fraction(integral / math.pi).limit_denominator(10**6)
    assert ANSWERS["sinc-power"] == rf"\frac{{{ratio.numerator}\pi}}{{{ratio.denominator}}}"


def test_symplectic_invariants_by_walks_in_the_weyl_chamber():
    weights = Counter({(0, 0, 0): 1})
    for _ in range(12):
        weights, before = Counter(), weights
        for (weight, count), axis, step in product(before.items(), range(3), (1, -1)):
            a, b, c = (part + step * (i == axis) for i, part in enumerate(weight))
            if a >= b >= c >= 0:
                weights[a, b, c] += count
    assert ANSWERS["symplectic-invariants"] == str(weights[0, 0, 0])
