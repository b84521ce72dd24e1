"""Mending questions, and what blocks the release."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from evaluations import consent, verdicts
from evaluations.effects import let_attempts_stand
from evaluations.exposure import exposure
from problembook.accounts.models import validate_orcid
from problembook.errors import Refusal
from problembook.projects import membership
from questions.models import Question
from questions.states import Move, move
from releases.exports import Export, exported
from releases.sources import Live
from reviews import decisions, findings, peers, readiness
from tests.standin import Answer


def blocking(workshop):
    return [blocker.name for blocker in readiness.blockers(workshop.project) if blocker.questions]


def test_adopting_the_models_answer_needs_a_solution_and_a_second_person(workshop):
    question = workshop.submitted(answer="28", solution="Count bitangents.")
    workshop.answering("27")
    workshop.run(workshop.model("a"), workshop.model("b"))
    finding = question.findings.get(kind="models-agree-on-other-answer")
    with pytest.raises(Refusal, match="Update the solution"):
        findings.adopt(finding, solution="Count  bitangents.", by=workshop.author)
    findings.adopt(finding, solution="Blow up six points.", by=workshop.author)
    workshop.work()
    check = question.findings.all().unsettled().get()
    with pytest.raises(PermissionDenied):
        findings.confirm(check, by=workshop.author)
    with pytest.raises(Refusal, match="someone who is not an author"):
        findings.dismiss(check, by=workshop.organiser)
    with pytest.raises(Refusal, match="second person"):
        decisions.decide(question, decision="accept", note="Fine.", by=workshop.organiser)
    findings.confirm(check, by=workshop.colleague)
    decisions.decide(question, decision="accept", note="", by=workshop.organiser)
    (stage,) = workshop.results().stages
    assert (stage.unsolved_after, stage.notes) == (
        0,
        ["The models' own answer was adopted as the reference for Q001."],
    )
    assert list(readiness.summary(workshop.project).values()) == [3, 1, 0, 1]


def test_old_attempts_can_stand_after_a_typo_with_their_verdicts(workshop, provider):
    question = workshop.submitted()
    workshop.answering(Answer("It is a subtle matter."))
    workshop.run(runs=3)
    assert blocking(workshop) == ["Undecided verdicts"]
    verdicts.decide(question.attempts.first(), outcome="correct", reason="", by=workshop.reviewer)
    workshop.amend(question, statement="How many lines lie on a cubic surface, please?")
    assert blocking(workshop) == ["Stale attempts"]
    with pytest.raises(PermissionDenied):
        let_attempts_stand(question, reason="Manners.", by=workshop.author)
    let_attempts_stand(question, reason="Manners.", by=workshop.organiser)
    workshop.work()
    (stage,) = workshop.results().stages
    assert (stage.models[0].correct, len(provider.requests), blocking(workshop)) == (3, 3, [])
    assert "3 attempts were left standing" in stage.notes[0]


def test_unread_solutions_missing_reviews_and_changed_terms_block(workshop):
    question = workshop.submitted()
    workshop.answering("27")
    workshop.run()
    review = peers.assign(question, reviewer=workshop.colleague, by=workshop.organiser)
    workshop.project.terms = "CC0."
    assert blocking(workshop) == [
        "Missing reviews",
        "Missing consent",
        "Solved by one or two unread attempts",
    ]
    peers.unassign(review, by=workshop.organiser.user)
    membership.agree_to_terms(workshop.author)
    verdicts.decide(question.attempts.get(), outcome="correct", reason="", by=workshop.reviewer)
    assert blocking(workshop) == []


def test_a_bulk_decision_is_all_or_nothing(workshop, browse):
    seen = [workshop.submitted(f"Question {number}?").current.pk for number in range(3)]
    workshop.amend(Question.objects.last(), answer="28")
    client = browse(workshop.organiser)
    assert client.post("/p/w/review/decide/", {"decision": "accept", "revisions": seen}).status_code == 409
    client.post("/p/w/review/decide/", {"decision": "accept", "revisions": seen[1:2]})
    assert list(Question.objects.values_list("state", flat=True)) == ["submitted", "accepted", "submitted"]


def test_after_the_deadline_only_organisers_submit(workshop):
    workshop.project.deadline = timezone.now() - timedelta(minutes=1)
    with pytest.raises(Refusal, match="deadline"):
        workshop.submitted()
    assert workshop.submitted("Another?", by=workshop.organiser).state == "submitted"


def test_agreeing_in_advance_covers_a_provider_declared_not_to_train(workshop, provider):
    workshop.project.members.filter(pk=workshop.author.pk).update(trusts_no_training=True)
    trusting, _ = workshop.submitted(), workshop.submitted("Another?", by=workshop.colleague)
    workshop.run(agreed=False)
    assert provider.requests == []
    consent.declare_no_training(workshop.project.destinations.get(), by=workshop.organiser)
    workshop.work()
    move(trusting, Move.ACCEPT, by=workshop.organiser)
    with exported(Export(Live(workshop.project), "jsonl", with_answers=False), by=None) as path:
        assert path.read_text()
    assert len(provider.requests) == 1
    gone = [(each.where, each.what) for each in exposure(trusting)]
    assert gone == [
        (provider.base_url("openai-compatible"), "attempt calls: 1"),
        ("An export", "without its answer"),
    ]


def test_an_orcid_with_a_slip_is_refused():
    validate_orcid("0000-0000-0000-001X")
    with pytest.raises(ValidationError):
        validate_orcid("0000-0000-0000-010X")


def test_revising_to_the_models_answer_is_adopting_it(workshop):
    question = workshop.submitted(answer="28", solution="Count bitangents.")
    workshop.answering("26+1", "27")
    workshop.run(workshop.model("a"), workshop.model("b"))
    assert question.findings.exclude(rival_answer="").get().rival_answer == "27"
    with pytest.raises(Refusal, match="This is the models' answer"):
        workshop.amend(question, answer="3^3")
    workshop.amend(question, answer="3^3", solution="Blow up six points.")
    assert question.findings.last().awaits_second_person
