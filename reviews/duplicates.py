"""Raises a finding on each of two questions that are nearly the same."""

from collections.abc import Sequence

from django.db.models import Q

from problembook.bulk import batched
from problembook.projects.models import Project
from questions.duplicates import twins
from questions.models import Question, State
from questions.revisions import fingerprint
from questions.similarity import ALIKE, likeness
from reviews.models import Finding

KIND = "near-duplicate"


def flag_duplicates(project: Project, questions: Sequence[int]) -> None:
    """A match with a draft is told to the organisers alone, and only by its id."""
    statements: dict[int, str] = {}
    for some in batched(questions):
        statements |= project.questions.filter(pk__in=some).gists()
    found = twins(statements, project.questions.all())
    if not found:
        return
    revisions = dict(project.questions.values_list("pk", "revision"))
    drafts = set(project.questions.filter(state=State.DRAFT).values_list("pk", flat=True))
    pairs = {(question, twin.pk): twin.percent for question, own in found.items() for twin in own}
    pairs |= {
        (other, question): percent for (question, other), percent in pairs.items() if other not in drafts
    }
    findings = (
        Finding(
            question_id=question,
            revision_id=revisions[question],
            other_id=other,
            kind=KIND,
            severity="major",
            message=f"This statement shares {percent}% of its wording with that of another question.",
            for_organisers=other in drafts,
            digest=fingerprint(KIND, other),
        )
        for (question, other), percent in pairs.items()
    )
    Finding.objects.bulk_create(
        findings,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["question", "digest"],
        update_fields=["message", "for_organisers"],
    )


def settle_parted_twins(question: Question) -> None:
    """Once one of a pair has been rewritten or has gone, the doubt is dropped, so that it can return."""
    pairs = Finding.objects.unsettled().filter(Q(question=question) | Q(other=question), kind=KIND)
    for finding in pairs.select_related("question", "other"):
        twin = finding.question if finding.other == question else finding.other
        if twin and (not question.is_in_play or likeness(question.text.gist, twin.text.gist) < ALIKE):
            finding.delete()
