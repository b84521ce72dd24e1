"""What saving a revision would do to a question's attempts."""

from django.db.models import Sum
from django.template.defaultfilters import pluralize

from problembook.money import format_dollars
from questions import revisions
from questions.models import Question


def effect_of_revising(question: Question) -> str:
    copy, revision = question.working_copy, question.current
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
