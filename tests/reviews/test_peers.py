"""Peer review, discussion, the inbox and mail."""

from datetime import timedelta

import pytest
from django.utils import timezone

from problembook.accounts.models import User
from problembook.errors import Refusal
from questions import drafts
from reviews import discussion, findings, notices, peers, readiness
from reviews.inbox import Inbox
from reviews.models import Notice, PeerReview
from reviews.wording import Remark
from tests.standin import Answer


@pytest.fixture
def question(workshop):
    return workshop.submitted(tags=["geometry"])


def test_nobody_reviews_their_own_question_or_against_a_conflict(workshop, question):
    peers.assign(question, reviewer=workshop.colleague, by=workshop.organiser)
    peers.assign(question, reviewer=workshop.reviewer, by=workshop.organiser)
    peers.set_preferences(workshop.colleague, subjects=[], conflicts=[workshop.author.user])
    drafts.add_author(question, author=workshop.reviewer, by=workshop.author)
    assert not PeerReview.objects.exists()
    for member in (workshop.author, workshop.colleague, workshop.reviewer):
        with pytest.raises(Refusal, match="is an author of Q001, or has a conflict"):
            peers.assign(question, reviewer=member, by=workshop.organiser)


def test_automatic_assignment_goes_by_subject_and_load(workshop, question):
    for number in range(5):
        workshop.submitted(f"Question {number}?", tags=["algebra"])
    peers.set_preferences(workshop.colleague, subjects=["Geometry"], conflicts=[])
    assert [peers.assign_automatically(by=workshop.organiser, each=1) for _ in range(2)] == [6, 0]
    names = list(PeerReview.objects.values_list("reviewer__name", flat=True))
    assert names[0] == "Colleague"
    assert sorted(names) == sorted(["Colleague", "Reviewer"] * 3)


def test_a_reviewer_tries_once_and_reads_others_after_writing(workshop, question, api):
    url = "/api/v1/projects/w/questions/1/"
    for member in (workshop.colleague, workshop.reviewer):
        api(workshop.organiser).post(f"{url}reviewers/", {"member": member.pk})
    first, second = api(workshop.colleague), api(workshop.reviewer)
    assert "answer" not in first.get(url).json()["text"]
    assert first.post(f"{url}blind-try/", {"answer": "3^3"}).json()["outcome"] == "correct"
    assert first.post(f"{url}blind-try/", {"answer": "27"}).status_code == 409
    first.post(f"{url}peer-reviews/", {"advice": "accept", "text": "Sound."})
    second.post(f"{url}blind-try/", {"answer": ""})
    assert second.get(f"{url}peer-reviews/").json() == []
    written = second.post(f"{url}peer-reviews/", {"advice": "revise", "text": "Say smooth."}).json()
    assert [review["advice"] for review in written] == ["accept", "revise"]


def test_the_inbox_holds_tasks_until_they_are_done_and_mentions_until_opened(workshop, question, browse):
    def counts():
        return [Inbox(member).count for member in (workshop.author, workshop.colleague, workshop.reviewer)]

    finding = findings.raise_by_hand(
        question, Remark("typo", "minor", "Hm.", "cubic", "smooth cubic"), by=workshop.colleague
    )
    peers.assign(question, reviewer=workshop.reviewer, by=workshop.organiser)
    opening = discussion.comment(
        question, text="@colleague, is $X$ smooth? Not @reviewers.", by=workshop.author
    )
    assert counts() == [1, 1, 1]
    findings.apply_suggestion(finding, by=workshop.author)
    browse(workshop.colleague).post(f"/p/w/inbox/{Notice.objects.get().pk}/")
    assert counts() == [0, 0, 1]
    discussion.comment(question, text="Yes.", thread=opening.pk, by=workshop.colleague)
    assert (readiness.remind(by=workshop.organiser), counts()) == (1, [1, 0, 2])


def test_mail_goes_at_once_or_as_a_digest_and_holds_only_links(workshop, question, settings, mailoutbox):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://example.org"
    User.objects.filter(name="Colleague").update(mail="at-once")
    User.objects.filter(name="Reviewer").update(mail="never")
    discussion.comment(question, text="@Colleague @Reviewer @Author the answer is 27", by=workshop.organiser)
    findings.raise_by_hand(question, Remark("typo", "minor", "Not 27?", "", ""), by=workshop.organiser)
    notices.send_due_mail()
    assert [mail.to for mail in mailoutbox] == [["colleague@example.org"]]
    Notice.objects.exclude(mail_at=None).update(mail_at=timezone.now() - timedelta(seconds=1))
    assert [notices.send_due_mail(), notices.send_due_mail()] == [2, 0]
    assert mailoutbox[1].body.count("https://example.org/p/w/questions/1/") == 2
    assert not any(secret in mail.body for mail in mailoutbox for secret in ("27", "cubic"))


def test_a_peers_different_answer_is_a_finding(workshop, question):
    peers.assign(question, reviewer=workshop.colleague, by=workshop.organiser)
    peers.try_blind(question, answer="28", by=workshop.colleague)
    assert question.findings.get().message == "A peer who tried the question blind answered $28$."


def test_a_blind_reviewer_is_told_what_the_queue_hides(workshop, question, browse):
    workshop.answering(Answer("It is the usual number."))
    workshop.run()
    peers.assign(question, reviewer=workshop.reviewer, by=workshop.organiser)
    page = browse(workshop.reviewer).get("/p/w/grading/").text
    assert (f"Answers to {question} wait too" in page, "Nothing waits" in page) == (True, False)
