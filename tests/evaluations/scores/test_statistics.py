"""Each estimator against SciPy, or against counting every case."""

import random
from collections import Counter
from itertools import combinations, product
from statistics import fmean

import pytest
from scipy import stats

from evaluations.scores import statistics
from evaluations.scores.leaderboard import Leaderboard, Score, compare, frontier
from evaluations.scores.sheet import Entry, Round, Tally


def entry(*questions, key=1):
    """A question is a string of runs: A and B are right, x and y wrong, ? undecided, ! failed, - silent."""
    outcomes = {"A": "correct", "B": "correct", "x": "incorrect", "y": "incorrect", "?": "undecided"}
    names = {"!": ["failed"], "-": ["unanswered"]} | {
        mark: ["answered", name] for mark, name in outcomes.items()
    }
    cells = {
        n: Tally(Counter(name for mark in runs for name in names[mark]))
        for n, runs in enumerate(questions)
        if runs
    }
    blocs = {
        n: [(outcomes[mark], size) for mark, size in Counter(runs).items() if size > 1 and mark in outcomes]
        for n, runs in enumerate(questions)
    }
    return Entry(key, f"m{key}", "", cells, lambda: blocs)


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (1, 10), (44, 100), (100, 100)])
def test_single_runs_get_wilsons_interval(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert Score(entry(*"A" * hits, *"x" * (trials - hits))).interval == pytest.approx(tuple(expected))


def test_runs_that_repeat_themselves_narrow_nothing():
    once, often = entry(*"A" * 30, *"x" * 70), entry(*["A" * 20] * 30, *["x" * 20] * 70)
    assert Score(often).interval == pytest.approx(Score(once).interval)


def test_the_interval_is_as_wide_as_the_clustered_standard_error_says():
    chance = random.Random(1)
    shares = [chance.randint(0, 20) / 20 for _ in range(400)]
    low, high = statistics.clustered_interval(shares, 8000)
    assert (high - low) / 2 == pytest.approx(stats.norm.ppf(0.975) * stats.sem(shares), rel=0.01)


@pytest.mark.parametrize(
    ("shape", "questions", "runs"), [((0.3, 0.3), 100, 20), ((0.2, 2), 40, 5), ((5, 5), 30, 3)]
)
def test_the_interval_covers_the_truth_about_95_times_in_100(shape, questions, runs):
    drawn = stats.binom.rvs(
        runs, stats.beta.rvs(*shape, size=(1500, questions), random_state=1), random_state=2
    )
    intervals = (statistics.clustered_interval(row, questions * runs) for row in (drawn / runs).tolist())
    assert 0.93 < fmean(low <= shape[0] / sum(shape) <= high for low, high in intervals) < 0.98


@pytest.mark.parametrize("correct", range(7))
def test_pass_at_k_is_the_share_of_subsets_with_a_correct_run(correct):
    runs = [n < correct for n in range(6)]
    counted = [fmean(map(any, combinations(runs, k))) for k in range(1, 7)]
    assert statistics.pass_at(6, correct, 6) == pytest.approx(counted)


def test_pass_at_k_stays_exact_for_many_runs():
    assert statistics.pass_at(1000, 3, 500)[-1] == pytest.approx(stats.hypergeom.sf(0, 1000, 3, 500))


def vote(runs):
    counts = Counter(mark for mark in runs if mark != "-")
    leaders = [mark for mark, count in counts.items() if count == max(counts.values())]
    return fmean(mark in "ABC" for mark in leaders) if leaders else 0


@pytest.mark.parametrize("runs", ["".join(marks) for marks in product("ABx?!-", repeat=4)][::11])
def test_every_score_spans_all_that_its_open_runs_could_become(runs):
    endings = [
        "".join(marks)
        for undecided in "Cz"
        for marks in product(*({"?": undecided, "!": f"ABxy-{undecided}"}.get(mark, mark) for mark in runs))
    ]
    accuracies = [fmean(mark in "ABC" for mark in ending) for ending in endings]
    score = Score(entry(runs))
    assert score.accuracy == pytest.approx((min(accuracies), max(accuracies)))
    assert score.majority == pytest.approx((min(map(vote, endings)), max(map(vote, endings))))


def test_unanswered_attempts_are_not_correct_and_are_left_out_when_answered():
    score = Score(entry("AA--", "Ax?-"))
    assert (score.accuracy, score.when_answered) == ((3 / 8, 4 / 8), (3 / 5, 4 / 5))


@pytest.mark.parametrize(("wins", "losses"), [(5, 0), (6, 0), (9, 2), (36, 4), (20, 10), (30, 30)])
def test_single_runs_are_compared_as_the_exact_sign_test_does(wins, losses):
    p, exact = (
        statistics.paired_p([1] * wins + [-1] * losses + [0] * 9),
        stats.binomtest(wins, wins + losses).pvalue,
    )
    assert (p < 0.05, p) == (exact < 0.05, pytest.approx(exact, abs=0.012))


@pytest.mark.parametrize("seed", range(4))
def test_many_runs_are_compared_as_the_permutation_test_does(seed):
    chance = random.Random(seed)
    differences = [chance.randint(-8, 11) / 20 for _ in range(60)]
    exact = stats.permutation_test(
        [differences], lambda row, axis: row.mean(axis), permutation_type="samples", n_resamples=20_000, rng=1
    )
    assert statistics.paired_p(differences) == pytest.approx(exact.pvalue, abs=0.015)


def test_failed_runs_never_make_a_winner():
    strong = Score(entry(*"A" * 30))
    assert compare(strong, Score(entry(*"x" * 30))).winner is strong
    assert compare(strong, Score(entry(*"!" * 30))).winner is None


def test_ranks_are_ranges_and_a_model_on_fewer_questions_has_none():
    entries = [
        entry(*runs, key=key) for key, runs in enumerate(["x" * 30, "A" * 30, "A" * 29 + "x", "A" * 9])
    ]
    board = Leaderboard(Round(1, "Stage", 1, range(30), entries))
    assert [(score.entry.id, board.ranks(score)) for score in board.scores] == [
        (1, (1, 2)),
        (2, (1, 2)),
        (0, (3, 3)),
        (3, None),
    ]


def test_the_frontier_holds_the_points_that_nothing_beats():
    chance = random.Random(1)
    points = {(chance.randint(1, 9), chance.randint(1, 30)) for _ in range(40)}
    unbeaten = [p for p in points if not any(q != p and q[0] <= p[0] and q[1] >= p[1] for q in points)]
    assert frontier(points) == sorted(unbeaten)
