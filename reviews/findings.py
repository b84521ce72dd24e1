"""What authors and organisers do about a finding."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions import drafts
from questions.answers import Outcome, grade_answer
from questions.models import Question, Revision
from questions.revisions import fingerprint
from questions.states import require_author
from reviews import notices
from reviews.models import Finding, FindingQuerySet
from reviews.wording import Remark

QUOTABLE_FIELDS = ("statement", "solution", "answer", "references")


def visible_findings(member: Member) -> FindingQuerySet:
    findings = Finding.objects.filter(question__in=member.project.questions.visible_to(member)).with_details()
    return findings if member.organises else findings.filter(for_organisers=False)


def add(question: Question, digest: str, **details: Any) -> Finding:
    """The same doubt is raised once, however it was settled."""
    finding, new = question.findings.get_or_create(digest=digest, defaults=details)
    if new and question.is_in_play:
        notices.tell_authors(question, "There is a new finding.")
    return finding


def _field_with(revision: Revision, passage: str) -> str:
    return next((name for name in QUOTABLE_FIELDS if passage and passage in getattr(revision, name)), "")


def add_remark(revision: Revision, remark: Remark, **origin: Any) -> Finding:
    """A passage that is not really there is dropped, and its suggested edit with it."""
    field = _field_with(revision, remark.passage)
    passage = remark.passage if field else ""
    replacement = remark.replacement if passage and remark.replacement != passage else ""
    # A person's words are never taken for a repeat of someone else's.
    words = remark.message + passage if "raised_by" in origin else passage or remark.message
    details = asdict(remark) | {"field": field, "passage": passage, "replacement": replacement}
    return add(
        revision.question,
        fingerprint(remark.kind, words.lower().split()),
        revision=revision,
        **details,
        **origin,
    )


@transaction.atomic
def raise_by_hand(question: Question, remark: Remark, *, by: Member) -> Finding:
    if not question.is_in_play:
        raise Refusal("Findings are raised on submitted and accepted questions.")
    if remark.passage and not _field_with(question.current, remark.passage):
        raise Refusal("That passage is not in the question's source. Copy it exactly, or leave it out.")
    finding = add_remark(question.current, remark, raised_by=by.user)
    events.record("finding.raised", finding, by=by.user)
    return finding


def _lock_unsettled(finding: Finding, *, confirming: bool = False) -> None:
    finding.question.lock()
    finding.refresh_from_db(fields=["status"])
    if not finding.is_unsettled:
        raise Refusal(f"This finding is {finding.status} already.")
    if finding.awaits_second_person and not confirming:
        raise Refusal("An adopted answer must be checked and confirmed by someone who is not an author.")


def set_status(finding: Finding, status: Finding.Status, *, by: User | None, **changes: Any) -> None:
    finding.status = status
    finding.settled_by = None if finding.is_unsettled else by
    for name, value in changes.items():
        setattr(finding, name, value)
    finding.save()
    events.record(f"finding.{status}", finding, by=by)


@transaction.atomic
def dispute(finding: Finding, *, reason: str, by: Member) -> None:
    require_author(finding.question, by)
    _lock_unsettled(finding)
    set_status(finding, Finding.Status.DISPUTED, by=by.user, dispute=reason)


@transaction.atomic
def resolve(finding: Finding, *, by: Member) -> None:
    """The author's word that a later revision mends it."""
    require_author(finding.question, by)
    _lock_unsettled(finding)
    if finding.question.revision_id == finding.revision_id:
        raise Refusal("The question has not changed since this was found. Revise it, or dispute the finding.")
    set_status(finding, Finding.Status.RESOLVED, by=by.user, settled_in=finding.question.current)


@transaction.atomic
def apply_suggestion(finding: Finding, *, by: Member) -> None:
    question = finding.question
    require_author(question, by)
    _lock_unsettled(finding)
    if question.is_draft or not finding.can_be_applied:
        raise Refusal(
            "There is no one place for this edit in the question as it stands. Make it in the editor."
        )
    drafts.amend(question, finding.mended, by=by, note=f"Applied a suggested edit: {finding}")
    finding.refresh_from_db(fields=["status"])
    if finding.is_unsettled:  # The replacement may contain the passage.
        set_status(finding, Finding.Status.RESOLVED, by=by.user, settled_in=question.current)


@transaction.atomic
def dismiss(finding: Finding, *, by: Member) -> None:
    require_role(by, Role.ORGANISER)
    _lock_unsettled(finding)
    set_status(finding, Finding.Status.DISMISSED, by=by.user)


@transaction.atomic
def adopt(finding: Finding, *, solution: str, by: Member) -> None:
    question = finding.question
    require_author(question, by)
    _lock_unsettled(finding)
    if not finding.rival_answer or not question.is_in_play:
        raise Refusal("There is no answer to adopt here.")
    changes = {"answer": finding.rival_answer, "solution": solution, "also_accept": []}
    drafts.amend(question, changes, by=by, note="Adopted the models' answer.")


def check_for_adoption(question: Question) -> None:
    """However the reference came to be the models' answer, it favours them, so it is checked and noted."""
    revision = question.current
    adopted = [
        finding
        for finding in question.findings.exclude(rival_answer="")
        if finding.rival_answer == revision.answer
        or grade_answer(revision.reference, finding.rival_answer, revision.options).outcome == Outcome.CORRECT
    ]
    if not adopted:
        return
    if revision.solution.split() in ([], question.revisions.get(number=revision.number - 1).solution.split()):
        raise Refusal("This is the models' answer. Update the solution too, so that it leads there.")
    for finding in (finding for finding in adopted if finding.is_unsettled):
        set_status(finding, Finding.Status.RESOLVED, by=revision.created_by, settled_in=revision)
    Question.objects.filter(pk=question.pk).update(adopted_answer=True)
    message = "The author has adopted the models' answer. A second person must check the new solution."
    digest = fingerprint(Finding.ADOPTED, revision.pk)
    question.findings.create(
        digest=digest, revision=revision, kind=Finding.ADOPTED, severity="major", message=message
    )


@transaction.atomic
def confirm(finding: Finding, *, by: Member) -> None:
    _lock_unsettled(finding, confirming=True)
    if not finding.awaits_second_person:
        raise Refusal("Only an adopted answer is confirmed.")
    if finding.question.authors.filter(pk=by.user_id).exists() or (
        finding.revision and finding.revision.created_by == by.user
    ):
        raise PermissionDenied("Someone other than its authors must check it.")
    set_status(finding, Finding.Status.RESOLVED, by=by.user)


ACTIONS = {"apply": apply_suggestion, "resolve": resolve, "dismiss": dismiss, "confirm": confirm}
