"""Findings that the attempts raise."""

import random

import pytest

from evaluations.effects import effect_of_revising
from questions import drafts
from questions.answers import AnswerOptions
from reviews import findings
from reviews.agreement import Given, slip, strongest_rival


def rival(**by_model):
    """The reference is 0."""
    answers = [
        Given(model, value, value, "correct" if value == "0" else "incorrect")
        for model, values in by_model.items()
        for value in values
    ]
    found = strongest_rival(answers)
    return found and (found.answer, "".join(found.models))


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"a": "7", "b": "7", "c": "1", "d": "2", "e": "3"}, ("7", "ab")),
        ({"a": "1", "b": "2", "c": "3", "d": "4", "e": "5"}, None),
        ({"a": "7", "b": "7", "c": "0", "d": "0", "e": "0"}, None),
        ({"a": "77777", "b": "12345"}, ("7", "a")),
        ({"a": "77777", "b": "12340"}, None),
        ({"a": "777770", "b": "712345"}, None),
    ],
)
def test_what_counts_as_converging(answers, expected):
    assert rival(**answers) == expected


@pytest.mark.parametrize(
    ("reference", "answer", "how"),
    [
        ("1-q", "q-1", "by its sign"),
        ("27", "N = 28", "by one"),
        (r"\frac{n(n+1)}{2}", "n^2+n", "by a factor of 2"),
        ("27", "31", ""),
        ("(1,2)", "(2,1)", ""),
    ],
)
def test_slips_are_named(reference, answer, how):
    assert slip(reference, answer, AnswerOptions()) == how


@pytest.mark.parametrize("seed", range(5))
def test_a_simulated_project_has_its_wrong_references_flagged(seed):
    chance, flagged = random.Random(seed), []
    for number in range(100):
        planted, stubborn = number < 10, 10 <= number < 20
        truth, ease = "7" if planted else "0", 0.7 if planted else chance.choice([0, 0.1, 0.3, 0.6])
        by_model = {
            model: [truth if chance.random() < ease else str(chance.randrange(10, 30)) for _ in range(runs)]
            for model, runs in zip("abcde", (21, 21, 21, 4, 4), strict=True)
        }
        found = rival(**by_model | ({"a": ["9"] * 21} if stubborn else {}))
        flagged.append(bool(found) and len(found[1]) > 1)
    assert sum(flagged[:10]) >= 9
    assert sum(flagged[10:]) <= 3


def kinds(question):
    return dict(question.findings.values_list("kind", "status"))


def test_a_wrong_reference_shows_in_screening_and_is_settled_by_its_correction(workshop, browse):
    workshop.lineup(screening_models=[workshop.model(name) for name in "abc"])
    workshop.answering("27", "3^3", "12")
    question = workshop.draft(answer="28")
    assert workshop.screen(question).passed
    assert (
        "It differs from the reference by one" in browse(workshop.author).get("/p/w/questions/1/edit/").text
    )
    workshop.amend(question, answer="27")
    workshop.screen(question)
    assert question.findings.get().settled_in.answer == "27"
    workshop.amend(question, answer="28")
    workshop.screen(question)
    assert kinds(question) == {"models-agree-on-other-answer": "open"}


def test_a_dismissed_finding_stays_dismissed_and_an_outdated_one_goes(workshop):
    question = workshop.submitted()
    workshop.answering("28")
    workshop.run(runs=3)
    assert kinds(question) == {"model-repeats-other-answer": "open", "still-unsolved": "open"}
    findings.dismiss(question.findings.get(kind="model-repeats-other-answer"), by=workshop.organiser)
    workshop.run()
    workshop.answering("27")
    workshop.run(runs=20)
    assert kinds(question) == {"model-repeats-other-answer": "dismissed", "became-too-easy": "open"}


@pytest.mark.parametrize(
    ("change", "effect"),
    [
        ({"solution": "Blow up."}, "This leaves the results as they are."),
        ({"answer": "28"}, "This regrades 5 attempts, and asks no solver again."),
        ({"statement": "Another?"}, "This makes 5 attempts stale; about $0.10 to rerun."),
    ],
)
def test_an_author_sees_the_effect_before_saving(workshop, change, effect):
    question = workshop.submitted()
    workshop.run(runs=5)
    drafts.save(question, change, by=workshop.author)
    assert effect_of_revising(question) == effect
