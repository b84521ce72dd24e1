"""The organiser's decision on a question."""

from django.db import transaction

from problembook.errors import Refusal
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions.models import Question
from questions.states import Move, move
from reviews import findings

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
    major = question.findings.all().unsettled().filter(severity="major")
    if major and not note:
        raise Refusal(f"{question} has a major finding that is not settled. Give a reason for accepting it.")
    move(question, how, by=by, note=note)
    for finding in major if how is Move.ACCEPT else ():
        findings.dismiss(finding, by=by)
