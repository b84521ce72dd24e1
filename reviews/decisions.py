"""The organiser's decision on a question."""

from collections.abc import Iterable

from django.db import transaction

from problembook.errors import Refusal
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions.models import Question, Revision
from questions.states import Move, move
from reviews import findings, notices
from reviews.models import Finding

DECISIONS = {"accept": Move.ACCEPT, "request-changes": Move.REQUEST_CHANGES, "reject": Move.REJECT}


@transaction.atomic
def decide(question: Question, *, decision: str, note: str, by: Member, revision: int | None = None) -> None:
    """`revision` is the number of the one that the organiser read."""
    require_role(by, Role.ORGANISER)
    question.lock()
    how = DECISIONS[decision]
    if question.revision and revision not in (None, question.revision.number):
        raise Refusal(f"{question} has been revised since you opened it. Reload the page and look again.")
    if not note and how is not Move.ACCEPT:
        raise Refusal("Tell the authors why.")
    if how is Move.ACCEPT and question.findings.all().unsettled().filter(kind=Finding.ADOPTED).exists():
        raise Refusal(f"{question} has an adopted answer that a second person must confirm first.")
    major = question.findings.all().unsettled().filter(severity="major")
    if major and not note:
        raise Refusal(f"{question} has a major finding that is not settled. Give a reason for accepting it.")
    move(question, how, by=by, note=note)
    notices.tell_authors(
        question, f"It is marked “{question.get_state_display()}”.", unread=how is not Move.REQUEST_CHANGES
    )
    for finding in major if how is Move.ACCEPT else ():
        findings.dismiss(finding, by=by)


@transaction.atomic
def decide_many(revisions: Iterable[Revision], *, decision: str, note: str, by: Member) -> None:
    """All of them or none. Each question is named by the revision that the organiser saw listed."""
    for revision in sorted(revisions, key=lambda revision: revision.question_id):
        decide(revision.question, decision=decision, note=note, by=by, revision=revision.number)
