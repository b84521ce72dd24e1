"""Steps, verifiers' replies, subquestions, files of labels, and the measures."""

import json
import random

import pytest
from scipy import stats

from evaluations.proofs.agreement import Agreement
from evaluations.proofs.label_files import read_labels
from evaluations.proofs.measures import Case, Rate, balanced, kappa, measure
from evaluations.proofs.parts import grade_parts
from evaluations.proofs.steps import MAX_STEPS, steps_of
from evaluations.proofs.tables import agreement_table
from evaluations.proofs.wording import Opinion, decision, read_opinion
from problembook.tabular import UnreadableFile
from tests.shared_data import shared_file


@pytest.mark.parametrize(
    "steps",
    [
        ["One.", "Two."],
        ["## Case 1\n\nOne.", "**Case 2.**\n\nTwo."],
        ["We have\n\n$$a\n\n= b$$", "Two."],
        ["One.\n\n\\begin{align}a\\\\\n\nb\\end{align}", "Two."],
        ["Code:\n\n```\na\n\nb\n```", "Two."],
        ["A lone $$ here.", "Two.", "Three."],
        ["A break \\\\[2pt] here.", "Two \\[x\\]."],
    ],
)
def test_a_step_is_a_paragraph_with_its_heading_and_formulas(steps):
    assert steps_of("\n\n".join(steps)) == steps
    assert steps_of("\\begin{proof}" + "\n \n\n".join(steps) + "\\end{proof}") == steps


@pytest.mark.parametrize(
    "steps",
    [
        ["1. One.\n   1. Within it.", "2. Two, which is\n2.5 or so.", "3) Three."],
        ["**Step 1.** One.", "Step 2: Two.", "**3.** Three."],
        ["1. We have $$a =\n2. b$$", "2. Two."],
    ],
)
def test_a_numbered_item_is_a_step_even_without_a_blank_line(steps):
    assert steps_of("\n".join(steps)) == steps


def test_a_kappa_just_below_zero_is_shown_without_a_sign():
    table = agreement_table([Agreement("Two graders", Rate(1, 2), -1e-17, Rate(0, 0))])
    assert ("0.00" in table.text(), "-0.00" in table.text()) == (True, False)


def test_a_tie_is_not_an_invalid_reply():
    ballots = (("correct", "incorrect"), ("correct", "undecided"), ("correct", "correct"))
    found = measure([Case(True, None, False, [Opinion(v, "", None) for v in b]) for b in ballots], "majority")
    assert (found.tied, found.invalid, found.tpr) == (1, 1, (1, 3))


def test_a_file_with_no_labels_is_refused_once_with_the_remedy():
    content = b"problem,solution\nProve A.,So.\nProve B.,Thus.\n"
    with pytest.raises(UnreadableFile, match="--label correct"):
        read_labels("a.csv", content)
    assert [row.correct for row in read_labels("a.csv", content, otherwise="correct").rows] == [True, True]


def test_a_very_long_proof_loses_nothing():
    text = "\n\n".join(f"Line {n}." for n in range(1000))
    assert (len(steps_of(text)) <= MAX_STEPS, "\n\n".join(steps_of(text))) == (True, text)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Wrong.\nSTEP ab: 3\nVERDICT ab: incorrect", ("incorrect", "Wrong.", 3)),
        ("Wrong.\n**STEP ab:** Step 3\n**VERDICT ab: incorrect**", ("incorrect", "Wrong.", 3)),
        ("Fine.\nSTEP ab: none\nVERDICT ab: correct", ("correct", "Fine.", None)),
        ("Wrong.\nVERDICT ab: incorrect", ("incorrect", "Wrong.", None)),
        ("STEP zz: none\nVERDICT zz: correct", ("undecided", "The judge's reply could not be read.", None)),
    ],
)
def test_a_verifiers_reply(reply, expected):
    assert read_opinion("ab", reply) == expected


@pytest.mark.parametrize(
    ("votes", "pessimistic", "majority"),
    [
        ("ccc", "c", "c"),
        ("cci", "i", "c"),
        ("ccu", "u", "c"),
        ("ciu", "i", "u"),
        ("ccii", "i", "u"),
        ("uuu", "u", "u"),
    ],
)
def test_what_verifications_come_to(votes, pessimistic, majority):
    outcomes = [{"c": "correct", "i": "incorrect", "u": "undecided"}[vote] for vote in votes]
    assert (decision(outcomes, "pessimistic")[0], decision(outcomes, "majority")[0]) == (
        pessimistic,
        majority,
    )


def test_subquestions_are_graded_from_their_last_lines():
    response = (
        "Part 1: we show it.\n\nIt is $\\boxed{9}$.\n\n**Part 1:** $\\boxed{2^3}$\nPart 2: $\\boxed{5}$"
    )
    assert [part.outcome for part in grade_parts(["8", "4", "1"], response)] == [
        "correct",
        "incorrect",
        "undecided",
    ]


def test_measures_on_a_worked_example():
    def case(correct, verdict, labelled=None, found=None, match=None):
        return Case(correct, labelled, labelled is not None, [Opinion(verdict, "", found)], match)

    cases = [
        *[case(True, "correct")] * 3,
        case(True, "undecided"),
        case(False, "incorrect", 2, 2, match=1),
        case(False, "incorrect", 2, 5, match=0.5),
        case(False, "correct", 1),
        *[case(False, "correct")] * 2,
    ]
    found = measure(cases, "pessimistic")
    assert (found.tpr, found.tnr, found.first_error, found.invalid) == ((3, 4), (2, 5), (1, 3), 1)
    assert (found.balanced_f1, found.meta) == pytest.approx(
        [stats.hmean([0.75, 0.4]), stats.hmean([0.75, 0.5])]
    )
    assert (measure(cases[:4], "majority").balanced_f1, balanced(0, 0)) == (None, 0)


def test_kappa_is_the_correlation_when_both_pass_as_often():
    chance = random.Random(1)
    first = [chance.random() < 0.3 for _ in range(200)]
    second = first[:120] + chance.sample(first[120:], 80)
    assert kappa(list(zip(first, second, strict=True))) == pytest.approx(
        stats.pearsonr(first, second).statistic
    )
    assert kappa([(True, True)]) is None


def test_a_file_of_labels_names_its_bad_rows():
    usual = {"problem": "Prove it.", "proof": "One.\n\nTwo."}
    rows = [
        {"points": 6},
        {"label": "incorrect", "first_error": 2},
        {},
        {"label": "no", "first_error": 3},
        {"points": 8},
    ]
    parsed = read_labels("a.jsonl", "\n".join(json.dumps(usual | row) for row in rows).encode())
    assert [(row.correct, row.first_wrong_step) for row in parsed.rows] == [(True, None), (False, 2)]
    assert [row.place for row in parsed.bad_rows] == ["line 3", "line 4", "line 5"]


@pytest.mark.parametrize(
    ("name", "otherwise", "size"),
    [("open-proof-corpus.jsonl", "", 434), ("imo-proofbench.csv", "correct", 60)],
)
def test_published_proofs_are_read_whole(name, otherwise, size):
    parsed = read_labels(name, shared_file(name).read_bytes(), otherwise=otherwise)
    assert (len(parsed.rows), parsed.bad_rows) == (size, [])
