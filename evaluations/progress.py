"""How far a stage has come, and what is holding it up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from evaluations import consent
from evaluations.models import Attempt, Call, Check, Entrant, Model, Stage
from evaluations.models.checks import MISSING
from evaluations.providers import Fault
from evaluations.remembering import remembered
from evaluations.tallies import standing_attempts
from questions.models import Question


@dataclass(frozen=True)
class Progress:
    stage: Stage
    counts: Counter[str]  # Of standing attempts by status, among other things.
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
    return progress_of_each([stage])[0]


def progress_of_each(stages: Sequence[Stage]) -> list[Progress]:
    """For stages of one project, in as many queries as one stage takes."""
    if not stages:
        return []
    working = _working(stages)  # First, so that the counts are final whenever this says that it is not.
    counts = remembered(
        stages[0].project_id, f"progress {[stage.pk for stage in stages]}", lambda: _count(stages)
    )
    obstacles, often_cut_off = _obstacles(stages)
    return [
        Progress(
            stage,
            counts[stage.pk],
            planned=counts[stage.pk]["questions"] * counts[stage.pk]["entrants"] * stage.runs,
            working=stage.pk in working,
            obstacles=obstacles[stage.pk] + _overspending(stage),
            cut_off=counts[stage.pk]["cut off"],
            often_cut_off=stage.pk in often_cut_off,
            possibly_billed=counts[stage.pk]["possibly billed"],
        )
        for stage in stages
    ]


def _count(stages: Sequence[Stage]) -> dict[int, Counter[str]]:
    counts: dict[int, Counter[str]] = {stage.pk: Counter() for stage in stages}
    in_play = Question.objects.filter(project=stages[0].project_id).in_play()
    picks = Stage.picked.through.objects.filter(stage__in=stages, question__in=in_play)
    everything, picked = in_play.count(), _sizes(picks, "stage")
    entrants = _sizes(Entrant.objects.filter(stage__in=stages), "stage")

    standing = standing_attempts(in_play).filter(slot__stage__in=stages)
    by_status = standing.values_list("slot__stage", "status", "silence").annotate(Count("id")).order_by()
    for pk, status, silence, count in by_status:
        counts[pk][status] += count
        counts[pk]["cut off"] += count if silence == Attempt.Silence.CUT_OFF else 0
    any_broken = any(own[status] for own in counts.values() for status in Attempt.BROKEN)
    billed = _sizes(_possibly_billed(standing), "slot__stage") if any_broken else Counter()

    for stage in stages:
        own = counts[stage.pk]
        own["questions"] = picked[stage.pk] if stage.picks_questions else everything
        own["entrants"], own["possibly billed"] = entrants[stage.pk], billed[stage.pk]
    return counts


def _sizes(rows: QuerySet[Any], field: str) -> Counter[int]:
    return Counter(dict(rows.values_list(field).annotate(Count("pk")).order_by()))


def _possibly_billed(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    latest = Call.objects.filter(attempt=OuterRef("pk")).order_by("-id").values("fault")[:1]
    broken = attempts.filter(status__in=Attempt.BROKEN).alias(fault=Subquery(latest))
    return broken.filter(Q(status=Attempt.Status.INTERRUPTED) | Q(fault=Fault.BROKEN))


def is_working(stage: Stage) -> bool:
    """Whether anything more will happen if nobody steps in."""
    return bool(_working([stage]))


def _working(stages: Sequence[Stage]) -> set[int]:
    """One query, since calls, grading and checks lead to one another. No part reads a finished call."""
    busy = (
        Q(Exists(Call.objects.filter(stage=OuterRef("pk")).unfinished().moving()))
        | Q(pk__in=Call.objects.filter(unread=True).values("stage"))
        | Q(pk__in=Attempt.objects.filter(needs_grading=True).values("slot__stage"))
        | Q(pk__in=Check.objects.filter(state__in=Check.UNFINISHED).values("stage"))
    )
    return set(Stage.objects.filter(busy, pk__in=[stage.pk for stage in stages]).values_list("pk", flat=True))


def _obstacles(stages: Sequence[Stage]) -> tuple[dict[int, list[str]], set[int]]:
    """By stage, and the stages that are held for their cut-offs."""
    waiting = Call.objects.filter(stage__in=stages).unfinished()
    rows = list(waiting.values_list("stage", "model", "hold").annotate(Count("id")).order_by())
    models = Model.objects.in_bulk({model for _, model, _, _ in rows})
    unchecked = Check.objects.filter(stage__in=stages, result=MISSING, call=None)
    advice = list(unchecked.values_list("stage", "message").order_by().distinct())
    found = {}
    for stage in stages:
        own = [row[1:] for row in rows if row[0] == stage.pk]
        holds = sum((Counter({hold: count}) for _, hold, count in own if hold), Counter[str]())
        found[stage.pk] = [
            *(_explain_hold(stage, hold, count) for hold, count in holds.items()),
            *filter(None, (models[pk].obstacle for pk in sorted({model for model, _, _ in own}))),
            *(message for pk, message in advice if pk == stage.pk),
        ]
    return found, {pk for pk, _, hold, _ in rows if hold == Call.Hold.CUT_OFFS}


def _overspending(stage: Stage) -> list[str]:
    if stage.budget.cap is None or stage.budget.spent <= stage.budget.cap:
        return []
    return ["More than the cap was spent: it was lowered, or a provider billed past its token limit."]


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
