"""Planning a stage, and steering it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from django.db import transaction

from evaluations import budgets, calls, catalogue, consent, slots
from evaluations.models import Attempt, Budget, Call, Model, Stage
from evaluations.results import is_solved
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Project

PRESETS: dict[str, dict[str, Any]] = {
    "single-shot": {"name": "Single shot", "runs": 1},
    "many-runs": {"name": "Many runs", "runs": 20},
    "heavy-thinking": {"name": "Heavy thinking", "runs": 3, "effort": "high"},
}

# Once a stage has attempts, changing these would mix unlike runs under one name.
FIXED_ONCE_STARTED = (
    "template",
    "effort",
    "max_tokens",
    "reuse_screening",
    "only_unsolved",
    "release",
    "tools",
    "turns",
)


@transaction.atomic
def plan(project: Project, settings: Mapping[str, Any], *, by: User | None) -> Stage:
    """`settings` holds the stage's fields, its `models` and its `budget`. Nothing is spent yet."""
    project.lock()
    stage = Stage(project=project)
    _apply(stage, settings, by=by)
    events.record("stage.planned", stage, by=by)
    return stage


@transaction.atomic
def change(stage: Stage, settings: Mapping[str, Any], *, by: User | None) -> Stage:
    """More runs or models take effect when the stage is next started or topped up."""
    stage.lock()
    settings = {**settings, "tools": sorted(set(settings["tools"]))} if "tools" in settings else settings
    if not stage.is_planned:
        if fixed := [
            name
            for name in FIXED_ONCE_STARTED
            if settings.get(name, getattr(stage, name)) != getattr(stage, name)
        ]:
            raise Refusal(
                f"This stage has begun, so {' and '.join(fixed)} cannot change. Plan another stage."
            )
        if settings.get("runs", stage.runs) < stage.runs:
            raise Refusal(f"This stage has begun with {stage.runs} runs, so it cannot have fewer.")
    _apply(stage, settings, by=by)
    events.record("stage.changed", stage, by=by, fields=sorted(settings))
    return stage


def _apply(stage: Stage, settings: Mapping[str, Any], *, by: User | None) -> None:
    was_only_unsolved = stage.only_unsolved
    for name, value in settings.items():
        if name not in ("models", "budget"):
            setattr(stage, name, value)
    if stage.only_unsolved and stage.release:
        raise Refusal("A stage on a release runs all of that release's questions, and not only the unsolved.")
    stage.full_clean()
    stage.tools = sorted(set(stage.tools))
    stage.save()
    if stage.only_unsolved and not was_only_unsolved:
        stage.picked.set(stage.project.questions.in_play().filter(~is_solved()))
    budget, _ = Budget.objects.get_or_create(project=stage.project, stage=stage)
    if "budget" in settings:
        budgets.set_cap(budget, settings["budget"], by=by)
    models = list(settings.get("models", [entrant.model for entrant in stage.entrants.all()]))
    if stage.is_planned:
        stage.entrants.all().delete()
    enter(stage, models, by=by)


def enter(stage: Stage, models: Iterable[Model], *, by: User | None) -> None:
    entered = set(stage.entrants.values_list("model", flat=True))
    newcomers = [model for model in dict.fromkeys(models) if model.pk not in entered]
    for model in newcomers:
        if not model.is_external:
            calls.require_callable(model, stage.project)
            catalogue.validate_effort(model, stage.effort)
        configuration = model.configuration(effort=stage.effort, max_tokens=stage.max_tokens)
        stage.entrants.create(model=model, configuration=configuration)
    consent.announce(stage.project, map(consent.address_of, newcomers), by=by)


@transaction.atomic
def start(stage: Stage, *, by: User | None, pilot: bool = False) -> int:
    """Queues every run that is missing, and returns how many. So it also resumes a stage and tops it up."""
    stage.lock()
    if not stage.questions.exists():
        raise Refusal("This stage has no questions to run: none is submitted, or none was unsolved.")
    if pilot and stage.state not in (Stage.State.PLANNED, Stage.State.PILOT):
        raise Refusal("A pilot comes first, and this stage has begun.")
    runs = slots.missing_runs(stage, pilot=pilot)
    stage.state, stage.paused = Stage.State.PILOT if pilot else Stage.State.STARTED, False
    stage.save(update_fields=["state", "paused"])
    queued = slots.fill(stage, [run for run in runs if not run.entrant.model.is_external])
    events.record("stage.started", stage, by=by, attempts=queued, pilot=pilot)
    return queued


@transaction.atomic
def set_paused(stage: Stage, paused: bool, *, by: User | None) -> None:
    """Calls that are on their way finish, and are saved."""
    stage.paused = paused
    stage.save(update_fields=["paused"])
    if paused:
        calls.requeue(stage.calls.all())
    events.record("stage.paused" if paused else "stage.resumed", stage, by=by)


@transaction.atomic
def cancel(stage: Stage, *, by: User | None) -> None:
    """What has been answered stays, and is still judged."""
    stage.lock()
    if stage.is_planned:
        raise Refusal("This stage has not begun. Delete it instead.")
    stage.state, stage.paused = Stage.State.CANCELLED, False
    stage.save(update_fields=["state", "paused"])
    solving = stage.calls.filter(purpose=Call.Purpose.ATTEMPT)
    calls.cancel(solving)
    calls.cancel_remote_jobs(solving)
    events.record("stage.cancelled", stage, by=by)


@transaction.atomic
def retry(stage: Stage, *, possibly_billed: bool, by: User | None) -> int:
    stage.lock()
    if stage.state == Stage.State.CANCELLED:
        raise Refusal("This stage is cancelled. Start it again first.")
    standing = stage.attempts.not_stale().filter(slot__isnull=False, question__in=stage.questions)
    retried = calls.retry_attempts(standing, possibly_billed=possibly_billed)
    if failed_elsewhere := set(
        standing.filter(status=Attempt.Status.FAILED, calls=None).values_list(
            "question", "model", "slot__run"
        )
    ):
        runs = [
            run
            for run in slots.missing_runs(stage, counting=[Attempt.Status.FAILED])
            if run.place in failed_elsewhere
        ]
        retried += slots.fill(stage, [run for run in runs if not run.entrant.model.is_external])
    if retried:
        events.record("stage.retried", stage, by=by, attempts=retried, possibly_billed=possibly_billed)
    return retried


@transaction.atomic
def accept_cut_offs(stage: Stage, *, by: User | None) -> None:
    Stage.objects.filter(pk=stage.pk).update(cut_offs_accepted=True)
    calls.release(stage.calls.all(), Call.Hold.CUT_OFFS)
    events.record("stage.cut-offs-accepted", stage, by=by)


@transaction.atomic
def delete(stage: Stage, *, by: User | None) -> None:
    stage.lock()
    if not stage.is_planned:
        raise Refusal("This stage has begun, so it stays on record. Cancel it instead.")
    events.record("stage.deleted", stage, by=by, name=stage.name)
    stage.delete()


ACTIONS: dict[str, Callable[..., object]] = {
    "start": start,
    "pilot": partial(start, pilot=True),
    "pause": partial(set_paused, paused=True),
    "resume": partial(set_paused, paused=False),
    "cancel": cancel,
    "retry-failed": partial(retry, possibly_billed=False),
    "retry-interrupted": partial(retry, possibly_billed=True),
    "accept-cut-offs": accept_cut_offs,
}
"""What an organiser can do to a stage, by the name that its page and the API use."""
