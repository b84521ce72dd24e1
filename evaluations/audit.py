"""People check a random sample of verdicts, which tells how often each grader errs."""

import random
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from evaluations import verdicts
from evaluations.models import Attempt, AuditCheck, Grader, Verdict
from evaluations.scores.statistics import wilson
from problembook.errors import Refusal
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Kind, Question

AUDITED = (Grader.RULE, Grader.JUDGE)


@dataclass(frozen=True)
class ErrorRate:
    grader: str
    checked: int
    errors: int

    @property
    def percentages(self) -> list[float]:
        """The rate, and the ends of its 95% interval."""
        return [100 * share for share in (self.errors / self.checked, *wilson(self.errors, self.checked))]


def _checks(questions: QuerySet[Question]) -> QuerySet[AuditCheck]:
    """Not by a join, which the database would start from the far more numerous attempts."""
    own = Verdict.objects.filter(pk=OuterRef("verdict"), attempt__question__in=questions)
    return AuditCheck.objects.filter(Exists(own))


@transaction.atomic
def draw(project: Project, size: int) -> int:
    """Draws up to `size` standing verdicts of each grader, uniformly, from those not drawn before."""
    project.lock()
    decided = Attempt.objects.fresh().filter(
        question__in=project.questions.in_play(),
        outcome__in=(Outcome.CORRECT, Outcome.INCORRECT),
        revision__kind=Kind.ANSWER,  # Proofs have their own page, which reports agreement.
        verdict__audit=None,
    )
    drawn = []
    for grader in AUDITED:
        population = list(decided.filter(verdict__grader=grader).values_list("verdict", flat=True))
        drawn += random.sample(population, min(size, len(population)))
    if not drawn:
        raise Refusal("There are no verdicts of rules or judges left to draw.")
    random.shuffle(drawn)
    return len(AuditCheck.objects.bulk_create(AuditCheck(verdict_id=verdict) for verdict in drawn))


def unchecked(member: Member) -> QuerySet[AuditCheck]:
    """A verdict on a reference or statement that has since changed says nothing about its grader."""
    current = Verdict.objects.filter(
        pk=OuterRef("verdict"),
        reference_hash=F("attempt__question__revision__reference_hash"),
        attempt__statement_hash=F("attempt__question__revision__statement_hash"),
    )
    return _checks(member.project.questions.in_play().visible_to(member)).filter(Exists(current), outcome="")


@transaction.atomic
def check(item: AuditCheck, *, outcome: str, reason: str, by: Member, seen: int | None = None) -> None:
    """A verdict found wrong is overruled as well."""
    item.outcome, item.checked_by = outcome, by.user
    item.save()
    attempt = item.verdict.attempt
    if outcome != attempt.outcome:
        why = reason or "Found in an audit."
        verdicts.decide(attempt, outcome=outcome, reason=why, by=by, seen=seen)


def error_rates(project: Project) -> list[ErrorRate]:
    counted = (
        _checks(project.questions.all())
        .exclude(outcome="")
        .values_list("verdict__grader")
        .annotate(Count("id"), errors=Count("id", filter=~Q(outcome=F("verdict__outcome"))))
        .order_by("-verdict__grader")
    )
    return [ErrorRate(Grader(grader).label, checked, errors) for grader, checked, errors in counted]
