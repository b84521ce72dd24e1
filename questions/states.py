"""Every change of a question's state goes through `move`."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions.models import IN_PLAY, Question, State


@dataclass(frozen=True)
class Transition:
    event: str
    sources: tuple[State, ...]
    target: State
    by_organiser: bool = False  # Otherwise by an author.


_UNDECIDED = (State.SUBMITTED, State.CHANGES_REQUESTED)


class Move(Enum):
    SUBMIT = Transition("submitted", (State.DRAFT,), State.SUBMITTED)
    RESUBMIT = Transition("resubmitted", (State.CHANGES_REQUESTED, State.ACCEPTED), State.SUBMITTED)
    WITHDRAW = Transition("withdrawn", IN_PLAY, State.WITHDRAWN)
    RESTORE = Transition("restored", (State.WITHDRAWN,), State.SUBMITTED)
    ACCEPT = Transition("accepted", (*_UNDECIDED, State.REJECTED), State.ACCEPTED, by_organiser=True)
    REJECT = Transition("rejected", IN_PLAY, State.REJECTED, by_organiser=True)
    REQUEST_CHANGES = Transition(
        "changes-requested",
        (State.SUBMITTED, State.ACCEPTED, State.REJECTED),
        State.CHANGES_REQUESTED,
        by_organiser=True,
    )


def require_author(question: Question, member: Member) -> None:
    if not question.is_editable_by(member):
        raise PermissionDenied("Only the question's authors can do that.")


def _require_on_time(member: Member) -> None:
    deadline = member.project.deadline
    if deadline and deadline < timezone.now() and not member.organises:
        raise Refusal("The deadline for new questions has passed. Your draft is kept; ask an organiser.")


@transaction.atomic
def move(question: Question, how: Move, *, by: Member, **details: Any) -> None:
    transition = how.value
    if transition.by_organiser:
        require_role(by, Role.ORGANISER)
    else:
        require_author(question, by)
    question.lock()
    if question.state not in transition.sources:
        raise Refusal(f"{question} is now marked “{question.get_state_display()}”, so that cannot be done.")
    question.state = transition.target
    if how is Move.SUBMIT:
        _require_on_time(by)
        question.submitted_revision = question.current.number
    question.save(update_fields=["state", "submitted_revision"])
    events.record(
        f"question.{transition.event}", question, by=by.user, revision=question.current.number, **details
    )
