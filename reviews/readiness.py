"""What stands between a project and its release, and what review has done so far."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from evaluations.models import Attempt, Call, Grader
from evaluations.remembering import remembered
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Revision, State
from reviews import notices
from reviews.filters import awaits_author, awaits_peer
from reviews.models import Finding, PeerReview, Review

FEW_ATTEMPTS = 2


class Blocked(NamedTuple):
    number: int
    label: str
    state: str


@dataclass(frozen=True)
class Blocker:
    name: str
    advice: str
    questions: list[Blocked]


def blockers(project: Project) -> list[Blocker]:
    unreviewed = Q(pk__in=PeerReview.objects.filter(advice="").values("question"))
    if project.lineup.review_models.exists():
        unreviewed |= ~Q(
            Exists(Review.objects.filter(revision=OuterRef("revision"), state=Review.State.DONE))
        )
    undecided, stale, barely_solved = remembered(project.pk, "blockers", lambda: _by_attempts(project))
    return [
        Blocker(
            "Open findings",
            "Their authors revise or dispute; you can dismiss.",
            _those(project, Q(pk__in=Finding.objects.unsettled().values("question"))),
        ),
        Blocker("Missing reviews", "A model's or an assigned peer's.", _those(project, unreviewed)),
        Blocker("Undecided verdicts", "Decide them under Grading.", undecided),
        Blocker("Stale attempts", "Run what is missing, or let them stand if it was a typo.", stale),
        Blocker(
            "Missing consent",
            "An author has yet to agree to the terms or to a provider.",
            _those(project, _lacks_consent(project)),
        ),
        Blocker("Solved by one or two unread attempts", "Read one, and confirm its verdict.", barely_solved),
    ]


def blocked(project: Project) -> list[str]:
    """The names of the blockers that accepted questions have."""
    return [
        each.name
        for each in blockers(project)
        if any(question.state == State.ACCEPTED for question in each.questions)
    ]


def _those(project: Project, condition: Q) -> list[Blocked]:
    return list(
        map(Blocked._make, project.questions.in_play().filter(condition).values_list(*Blocked._fields))
    )


def _by_attempts(project: Project) -> list[list[Blocked]]:
    slotted = Attempt.objects.filter(question=OuterRef("pk"), slot__isnull=False)
    undecided = slotted.fresh_on_outer_question().filter(outcome=Outcome.UNDECIDED)
    stale = slotted.filter(pinned=False).exclude(statement_hash=OuterRef("revision__statement_hash"))
    conditions = (Q(Exists(undecided)), Q(Exists(stale)), Q(pk__in=_barely_solved(project)))
    return [_those(project, condition) for condition in conditions]


def _lacks_consent(project: Project) -> Q:
    behind = project.members.exclude(terms=project.terms).values("user__questions")
    held = project.calls.filter(state=Call.State.HELD, hold=Call.Hold.CONSENT).values("question")
    return Q(pk__in=behind) | Q(pk__in=held)


def _barely_solved(project: Project) -> QuerySet[Any, Any]:
    correct = (
        Attempt.objects.fresh()
        .filter(slot__stage__project=project, outcome=Outcome.CORRECT)
        .values("question")
    )
    counted = correct.annotate(all=Count("id"), read=Count("id", filter=Q(verdict__grader=Grader.PERSON)))
    return counted.filter(all__lte=FEW_ATTEMPTS, read=0).order_by().values("question")


def summary(project: Project) -> dict[str, int]:
    """The counts that a paper reports. A change counts if it came after submission."""
    submitted = project.questions.exclude(state=State.DRAFT)
    revised = submitted.filter(revision__number__gt=F("submitted_revision"))
    first = Revision.objects.filter(question=OuterRef("pk"), number=OuterRef("submitted_revision"))
    corrected = revised.filter(~Exists(first.filter(reference=OuterRef("revision__reference"))))
    return {
        "findings": Finding.objects.filter(question__in=submitted).count(),
        "questions revised": revised.count(),
        "questions removed": submitted.filter(state__in=(State.WITHDRAWN, State.REJECTED)).count(),
        "answers corrected": corrected.count(),
    }


@transaction.atomic
def remind(*, by: Member) -> int:
    """Tells everyone who has a question to mend or to review."""
    questions = by.project.questions
    members = by.project.members.select_related("user")
    late = [
        member.user
        for member in members
        if questions.filter(awaits_author(member) | awaits_peer(member)).exists()
    ]
    notices.tell(late, by.project, "The organisers remind you of what is in your inbox.", unread=True)
    events.record("project.reminders-sent", by.project, by=by.user, people=len(late))
    return len(late)
