import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from evaluations import verdicts
from evaluations.proofs import marking
from evaluations.proofs.agreement import agreement
from problembook.errors import Refusal
from tests.evaluations.proofs.conftest import PROOF, opinion
from tests.standin import Answer


def standing(attempt):
    attempt.refresh_from_db()
    return attempt.outcome, attempt.grader, attempt.points


def piles(member):
    return [name for name, own in marking.to_grade(member).items() if own.exists()]


def test_a_persons_grade_wins_and_outlasts_a_new_reference(workshop, provider, theorem):
    workshop.lineup(verifier_models=[workshop.model("verifier")], verifications=1)
    provider.script = lambda seen: opinion(seen, "correct") if "BEGIN PROOF" in seen.prompt else Answer(PROOF)
    attempt = workshop.run().attempts.get()
    assert (standing(attempt), piles(workshop.reviewer)) == (("correct", "judge", None), ["by-models"])
    marking.mark(attempt, by=workshop.reviewer, points=3, fatal_steps=[2])
    assert [(each.name, each.verdicts) for each in agreement(workshop.project)] == [
        ("People and the verifier models", (0, 1))
    ]
    workshop.amend(theorem, solution="A better proof.")
    workshop.work()
    assert (standing(attempt), len(provider.requests)) == (("incorrect", "person", 300), 2)
    model = workshop.results().stages[0].models[0]
    assert (model.by_people, model.by_models, model.mean_points) == (1, 0, 3)


def test_two_graders_who_differ_leave_it_undecided_until_a_third_settles_it(workshop, attempt):
    marking.mark(attempt, by=workshop.author, points=7)
    assert (piles(workshop.author), piles(workshop.reviewer)) == ([], ["once"])
    marking.mark(attempt, by=workshop.reviewer, points=1, fatal_steps=[2])
    assert (standing(attempt), piles(workshop.organiser)) == (("undecided", "", None), ["differing"])
    for choices in ({"settles": True}, {}):
        with pytest.raises(Refusal):
            marking.mark(attempt, by=workshop.reviewer, points=0, **choices)
    with pytest.raises(Refusal, match="with points"):
        verdicts.decide(attempt, outcome="correct", reason="", by=workshop.organiser)
    marking.mark(attempt, by=workshop.organiser, points=6, settles=True)
    assert (standing(attempt), piles(workshop.organiser)) == (("correct", "person", 600), [])
    (between,) = agreement(workshop.project)
    assert (between.verdicts, between.points_apart) == ((0, 1), 6)


def test_a_grade_must_make_sense_and_come_from_someone_who_may_give_it(workshop, attempt):
    for marks in ({"points": 7, "fatal_steps": [1]}, {"points": 1, "fatal_steps": [4]}):
        with pytest.raises(ValidationError):
            marking.mark(attempt, by=workshop.reviewer, **marks)
    with pytest.raises(PermissionDenied):
        marking.mark(attempt, by=workshop.colleague, points=7)


def test_the_page_and_the_api_are_blind_until_one_has_graded(workshop, attempt, browse, api):
    marking.mark(attempt, by=workshop.author, points=7, comment="FLAWLESS")
    client, url = browse(workshop.reviewer), f"/p/w/grading/proofs/{attempt.pk}/"

    def shown():
        return (
            client.get(url).text
            + api(workshop.reviewer).get(f"/api/v1/projects/w/attempts/{attempt.pk}/proof/").text
        )

    assert [shown().count(text) for text in ("FLAWLESS", "solver", "MARKING-GUIDE")] == [0, 0, 1]
    refused = client.post(url, {"points": 6, "step-2": "fatal", "comment": "KEPT"}).text
    assert [text in refused for text in ("at most 4 points", "KEPT", 'value="fatal" checked')] == [True] * 3
    assert client.post(url, {"points": 6, "step-2": "recoverable"}).status_code == 302
    assert (shown().count("FLAWLESS"), standing(attempt)) == (2, ("correct", "person", 650))


def test_an_attempts_own_page_keeps_grades_from_those_who_may_yet_give_one(workshop, attempt, browse, api):
    marking.mark(attempt, by=workshop.author, points=6)

    def shown(member):
        page = browse(member).get(f"/p/w/attempts/{attempt.pk}/").text
        data = api(member).get(f"/api/v1/projects/w/attempts/{attempt.pk}/").text
        return ["6 of 7" in page, "6 of 7" in data, f"/grading/proofs/{attempt.pk}/" in page]

    assert (shown(workshop.reviewer), shown(workshop.author)) == ([False] * 3, [True] * 3)
    marking.mark(attempt, by=workshop.reviewer, points=6)
    assert shown(workshop.reviewer) == [True] * 3
