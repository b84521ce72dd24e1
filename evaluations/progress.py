"""How far a stage has come, and what is holding it up."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from evaluations import consent
from evaluations.models import Attempt, Call, Check, Model, Stage
from evaluations.models.checks import MISSING
from evaluations.providers import Fault
from evaluations.remembering import remembered
from evaluations.tallies import standing_attempts


@dataclass(frozen=True)
class Progress:
    stage: Stage
    counts: Counter[str]  # Of standing attempts, by status.
    planned: int
    working: bool
    obstacles: list[str]
    cut_off: int
    often_cut_off: bool
    possibly_billed: int  # Of the broken attempts.

    @property
    def finished(self) -> int:
        return sum(self.counts[status] for status in Attempt.FINISHED)

    @property
    def broken(self) -> int:
        return sum(self.counts[status] for status in Attempt.BROKEN)

    @property
    def unbilled(self) -> int:
        return self.broken - self.possibly_billed

    @property
    def waiting(self) -> int:
        return self.counts[Attempt.Status.PENDING]

    @property
    def missing(self) -> int:
        return max(self.planned - self.finished - self.broken - self.waiting, 0)

    @property
    def status(self) -> str:
        if self.stage.state in (Stage.State.PLANNED, Stage.State.CANCELLED):
            return self.stage.state
        if self.stage.paused:
            return "paused"
        if self.working:
            return "running"
        if self.waiting:
            return "held"
        return "incomplete" if self.broken or self.missing else "finished"


def progress_of(stage: Stage) -> Progress:
    working = is_working(stage)  # First, so that the counts are final whenever this says that it is not.
    standing = standing_attempts(stage.questions).filter(slot__stage=stage)
    by_status = standing.values_list("status", "silence").annotate(Count("id")).order_by()
    counts: Counter[str] = Counter()
    cut_off = 0
    for status, silence, count in remembered(
        stage.project_id, f"progress {stage.pk}", lambda: list(by_status)
    ):
        counts[status] += count
        cut_off += count if silence == Attempt.Silence.CUT_OFF else 0
    planned = stage.questions.count() * stage.entrants.count() * stage.runs
    holds = dict(
        stage.calls.filter(state=Call.State.HELD).values_list("hold").annotate(Count("id")).order_by()
    )
    obstacles = [_explain_hold(stage, hold, count) for hold, count in holds.items()]
    awaited = Model.objects.filter(pk__in=stage.calls.all().unfinished().values("model"))
    obstacles += filter(None, (model.obstacle for model in awaited))
    obstacles += (
        stage.checks.filter(result=MISSING, call=None).values_list("message", flat=True).order_by().distinct()
    )
    if stage.budget.cap is not None and stage.budget.spent > stage.budget.cap:
        obstacles.append(
            "More than the cap was spent: it was lowered, or a provider billed past its token limit."
        )
    return Progress(
        stage,
        counts,
        planned,
        working,
        obstacles,
        cut_off,
        Call.Hold.CUT_OFFS in holds,
        _possibly_billed(standing) if counts.keys() & set(Attempt.BROKEN) else 0,
    )


def _possibly_billed(attempts: QuerySet[Attempt]) -> int:
    latest = Call.objects.filter(attempt=OuterRef("pk")).order_by("-id").values("fault")[:1]
    broken = attempts.filter(status__in=Attempt.BROKEN).alias(fault=Subquery(latest))
    return broken.filter(Q(status=Attempt.Status.INTERRUPTED) | Q(fault=Fault.BROKEN)).count()


def is_working(stage: Stage) -> bool:
    """Whether anything more will happen if nobody steps in."""
    calls = stage.calls.all().moving()
    ungraded = Attempt.objects.filter(needs_grading=True, slot__stage=stage)
    # A call leads to grading, and grading or a check to a call, so the calls are looked at again.
    checks = stage.checks.filter(state__in=Check.UNFINISHED)
    return calls.exists() or ungraded.exists() or checks.exists() or calls.exists()


def _explain_hold(stage: Stage, hold: str, count: int) -> str:
    text = f"{count:,} {'call is' if count == 1 else 'calls are'} held: {Call.Hold(hold).label}."
    if hold != Call.Hold.CONSENT:
        return text
    held = stage.calls.filter(hold=hold)
    names = {
        name
        for model in Model.objects.filter(pk__in=held.values("model"))
        for authors in consent.withheld(
            held.filter(model=model).values_list("question", flat=True), model.base_url
        ).values()
        for name in authors
    }
    return f"{text} Ask {', '.join(sorted(names))} to open the project."
