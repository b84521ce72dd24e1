"""What a revision does to a question's attempts."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Sum
from django.template.defaultfilters import pluralize

from evaluations import grading
from evaluations.models import Attempt
from problembook.errors import Refusal
from problembook.money import format_dollars
from problembook.projects import events
from problembook.projects.access import require_role
from problembook.projects.models import Member, Role
from questions import revisions
from questions.models import Question, Revision, Text


def effect_of_revising(question: Question, changes: Mapping[str, str] | None = None) -> str:
    """Of saving the working copy or, if they are given, of these changes alone."""
    revision = question.current
    copy: Text = question.working_copy
    if changes:
        copy = Revision(project_macros=revision.project_macros, **revision.content | dict(changes))
    attempts = question.attempts.fresh().filter(slot__isnull=False)
    if revisions.statement_hash(copy) != revision.statement_hash and (
        stale := attempts.exclude(response=None).count()
    ):
        cost = attempts.aggregate(total=Sum("calls__cost", default=0))["total"]
        rerun = f"; about {format_dollars(cost)} to rerun" if cost else ""
        return f"This makes {stale} attempt{pluralize(stale)} stale{rerun}."
    if revisions.reference_hash(copy) != revision.reference_hash and (graded := attempts.gradable().count()):
        return f"This regrades {graded} attempt{pluralize(graded)}, and asks no solver again."
    return "This leaves the results as they are."


@transaction.atomic
def let_attempts_stand(question: Question, *, reason: str, by: Member) -> int:
    """For a mere typo: the stale attempts that still hold their slots count again, and the results say so."""
    require_role(by, Role.ORGANISER)
    question.lock()
    stale = question.attempts.stale().filter(
        slot__isnull=False, statement_hash__in=question.revisions.values("statement_hash")
    )
    attempts = Attempt.objects.filter(pk__in=list(stale.exclude(response=None).values_list("pk", flat=True)))
    now, earlier = question.current.statement_hash, set(attempts.values_list("statement_hash", flat=True))
    if not earlier:
        raise Refusal(f"{question} has no stale attempts that could stand.")
    for statement_hash in earlier:  # What judges and people decided carries over too.
        taken = question.answer_groups.filter(statement_hash=now).values("key")
        question.answer_groups.filter(statement_hash=statement_hash).exclude(key__in=taken).update(
            statement_hash=now
        )
    count = attempts.update(statement_hash=now, carried_over=True)
    grading.mark_for_regrading(attempts)
    events.record("question.old-attempts-kept", question, by=by.user, note=reason, attempts=count)
    return count
