"""What stands between a project and its release, and what review has done so far."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from evaluations.models import Attempt, Call, Grader
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Question, Revision, State
from reviews import notices
from reviews.filters import awaits_author, awaits_peer
from reviews.models import Finding, PeerReview, Review

FEW_ATTEMPTS = 2


@dataclass(frozen=True)
class Blocker:
    name: str
    advice: str
    questions: QuerySet[Question]


def blockers(project: Project) -> list[Blocker]:
    here = {"question": OuterRef("pk")}
    slotted = Attempt.objects.filter(**here, slot__isnull=False)
    fresh = slotted.fresh_on_outer_question()
    unreviewed = Q(Exists(PeerReview.objects.filter(**here, advice="")))
    if project.lineup.review_models.exists():
        unreviewed |= ~Q(
            Exists(Review.objects.filter(revision=OuterRef("revision"), state=Review.State.DONE))
        )
    conditions = {
        ("Open findings", "Their authors revise or dispute; you can dismiss."): Exists(
            Finding.objects.unsettled().filter(**here)
        ),
        ("Missing reviews", "A model's or an assigned peer's."): unreviewed,
        ("Undecided verdicts", "Decide them under Grading."): Exists(fresh.filter(outcome=Outcome.UNDECIDED)),
        ("Stale attempts", "Run what is missing, or let them stand if it was a typo."): Exists(
            slotted.filter(pinned=False).exclude(statement_hash=OuterRef("revision__statement_hash"))
        ),
        ("Missing consent", "An author has yet to agree to the terms or to a provider."): _lacks_consent(
            project
        ),
        ("Solved by one or two unread attempts", "Read one, and confirm its verdict."): Q(
            pk__in=_barely_solved(project)
        ),
    }
    in_play = project.questions.in_play()
    return [
        Blocker(name, advice, in_play.filter(condition)) for (name, advice), condition in conditions.items()
    ]


def blocked(project: Project) -> list[str]:
    """The names of the blockers that accepted questions have."""
    return [each.name for each in blockers(project) if each.questions.filter(state=State.ACCEPTED).exists()]


def _lacks_consent(project: Project) -> Q:
    behind = project.members.exclude(terms=project.terms).filter(user__questions=OuterRef("pk"))
    return Q(Exists(behind)) | Q(Exists(Call.objects.filter(question=OuterRef("pk"), hold=Call.Hold.CONSENT)))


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
