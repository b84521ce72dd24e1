import json

import pytest
from django.core.exceptions import PermissionDenied

from problembook.errors import Refusal
from reviews import ai_review, decisions, findings
from reviews.wording import UnreadableReview, read_review
from tests.standin import Answer, Failure
from tests.workshop import boxed

TYPO = {
    "kind": "typo",
    "severity": "minor",
    "message": "Misspelt.",
    "passage": "surfase",
    "replacement": "surface",
}
DOUBT = {"kind": "ambiguous", "severity": "major", "message": "Is it smooth?"}


def finding_reply(*items):
    return Answer("I have read it.\n```json\n" + json.dumps({"findings": items}) + "\n```")


@pytest.fixture
def reviewed(workshop):
    workshop.lineup(review_models=[workshop.model("referee")])

    def review(reply):
        workshop.answering(reply)
        question = workshop.submitted(
            "How many lines lie on a cubic surfase?", solution="Blow up six points."
        )
        workshop.work()
        return question

    return review


def test_a_suggested_edit_becomes_the_revision_that_settles_it(workshop, reviewed):
    question = reviewed(finding_reply(TYPO))
    with pytest.raises(PermissionDenied):
        findings.apply_suggestion(question.findings.get(), by=workshop.colleague)
    findings.apply_suggestion(question.findings.get(), by=workshop.author)
    question.refresh_from_db()
    finding = question.findings.get()
    assert question.current.statement == "How many lines lie on a cubic surface?"
    assert (finding.status, finding.settled_in.number) == ("resolved", 2)


def test_a_passage_that_is_not_there_is_dropped_with_its_edit(reviewed):
    finding = reviewed(finding_reply(TYPO | {"passage": "quartic"})).findings.get()
    assert (finding.message, finding.passage, finding.replacement) == ("Misspelt.", "", "")


@pytest.mark.parametrize(
    "reply", [Answer("Looks fine to me."), Answer('{"findings": []}', stop="cut-off"), Failure("dropped")]
)
def test_an_unreadable_reply_is_a_failed_review(workshop, reviewed, reply):
    assert reviewed(reply).reviews.get().state == "failed"
    assert ai_review.review_on_demand(workshop.project) == 1


def test_a_settled_finding_is_not_raised_again(workshop, provider, reviewed):
    question = reviewed(finding_reply(DOUBT))
    findings.dispute(question.findings.get(), reason="Smoothness is understood.", by=workshop.author)
    findings.dismiss(question.findings.get(), by=workshop.organiser)
    assert ai_review.review_on_demand(workshop.project) == 0
    ai_review.review_on_demand(workshop.project, question)
    workshop.work()
    assert question.findings.get().status == "dismissed"
    assert "- Is it smooth?" in provider.requests[-1].prompt


def test_the_reviewer_reads_the_strongest_dissent(workshop, provider, reviewed):
    question = reviewed(finding_reply())
    workshop.answering("31", "28", "28", "27", "32", "32", "32")
    workshop.run(runs=7)
    ai_review.review_on_demand(workshop.project, question)
    workshop.work()
    prompt = provider.requests[-1].prompt
    assert [boxed(answer).text in prompt for answer in ("32", "28", "31", "27")] == [True, True, False, False]
    assert "Blow up six points." in prompt


def test_accepting_over_a_major_finding_needs_a_reason(workshop, reviewed):
    question = reviewed(finding_reply(DOUBT))
    with pytest.raises(Refusal, match="Give a reason"):
        decisions.decide(question, decision="accept", note="", by=workshop.organiser)
    decisions.decide(question, decision="accept", note="It is standard.", by=workshop.organiser)
    assert question.state == "accepted"


def test_an_organiser_accepts_only_the_revision_that_they_read(workshop):
    question = workshop.submitted()
    workshop.amend(question, answer="28")
    with pytest.raises(Refusal, match="has been revised"):
        decisions.decide(question, decision="accept", note="", revision=1, by=workshop.organiser)


def test_a_finding_is_resolved_only_by_a_later_revision(workshop, reviewed):
    question = reviewed(finding_reply(DOUBT))
    with pytest.raises(Refusal, match="has not changed"):
        findings.resolve(question.findings.get(), by=workshop.author)
    workshop.amend(question, statement="How many lines lie on a smooth cubic surface?")
    findings.resolve(question.findings.get(), by=workshop.author)
    assert question.findings.get().settled_in.number == 2


@pytest.mark.parametrize("written", [r"\frac{\theta}{\rho}", r"\\frac{\\theta}{\\rho}"])
def test_latex_survives_with_or_without_doubled_backslashes(written):
    (remark,) = read_review('{"findings": [{"message": "m", "passage": "' + written + '"}]}')
    assert (remark.passage, remark.kind, remark.severity) == (r"\frac{\theta}{\rho}", "other", "major")


@pytest.mark.parametrize(
    "reply",
    [
        '{"findings": "none"}',
        '{"findings": [{}]}',
        '{"findings": [',
        '{"findings": [{"message": "m"}]} {"findings": []}',
    ],
)
def test_replies_that_are_not_one_list_of_findings(reply):
    with pytest.raises(UnreadableReview):
        read_review(reply)
