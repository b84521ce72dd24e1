"""What authors and organisers do about a finding."""

from typing import Any

from django.db import transaction

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions import drafts
from questions.states import require_author
from reviews.models import Finding, FindingQuerySet


def visible_findings(member: Member) -> FindingQuerySet:
    findings = Finding.objects.filter(question__in=member.project.questions.visible_to(member)).with_details()
    return findings if member.organises else findings.filter(for_organisers=False)


def _lock_unsettled(finding: Finding) -> None:
    finding.question.lock()
    finding.refresh_from_db(fields=["status"])
    if not finding.is_unsettled:
        raise Refusal(f"This finding is {finding.status} already.")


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
    mended = getattr(question.current, finding.field).replace(finding.passage, finding.replacement)
    drafts.amend(question, {finding.field: mended}, by=by, note=f"Applied a suggested edit: {finding}")
    finding.refresh_from_db(fields=["status"])
    if finding.is_unsettled:  # The replacement may contain the passage.
        set_status(finding, Finding.Status.RESOLVED, by=by.user, settled_in=question.current)


@transaction.atomic
def dismiss(finding: Finding, *, by: Member) -> None:
    require_role(by, Role.ORGANISER)
    _lock_unsettled(finding)
    set_status(finding, Finding.Status.DISMISSED, by=by.user)


ACTIONS = {"apply": apply_suggestion, "resolve": resolve, "dismiss": dismiss}
