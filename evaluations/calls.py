"""Puts calls in the queue and takes them out. Only the runner sends them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from evaluations.models import Attempt, Call, Configuration, Model, Prompt, RemoteJob
from evaluations.models.calls import CallQuerySet
from problembook.accounts.models import User
from problembook.bulk import batched, insert_all
from problembook.errors import Refusal
from problembook.projects.models import Project

_CARRIED_TO_A_RETRY = (
    *("purpose", "project_id", "question_id", "stage_id", "attempt_id", "payer_id"),
    *("model_id", "configuration_id", "prompt_id", "prompt_bytes"),
)


def require_callable(model: Model, project: Project | None) -> None:
    if model.is_external:
        raise Refusal(f"{model} is run elsewhere, and cannot be called from here.")
    if model.is_simulated and project and not project.is_practice:
        raise Refusal(f"{model} can be used only in a practice project.")
    if not model.is_priced:
        raise Refusal(
            f"The price of {model} is not known. Set it on the Models page, or with: "
            f"problembook model change {model.name} --price IN,OUT (0,0 if it is free)"
        )


def new_call(
    purpose: Call.Purpose,
    model: Model,
    prompt: Prompt,
    *,
    project: Project | None,
    configuration: Configuration | None = None,
    **links: Any,
) -> Call:
    require_callable(model, project)
    return Call(
        purpose=purpose,
        project=project,
        model=model,
        configuration=configuration or model.configuration(),
        prompt=prompt,
        prompt_bytes=prompt.size,
        **links,
    )


def call_for(attempt: Attempt, project: Project, *, payer: User | None = None) -> Call:
    assert attempt.prompt is not None  # Only imported attempts have none.
    return new_call(
        Call.Purpose.ATTEMPT,
        attempt.model,
        attempt.prompt,
        project=project,
        configuration=attempt.configuration,
        attempt_id=attempt.pk,
        question_id=attempt.question_id,
        stage_id=attempt.stage_id,
        payer=payer,
    )


def _store_prompts(calls: Sequence[Call]) -> None:
    Prompt.objects.bulk_create(
        {call.prompt_id: call.prompt for call in calls}.values(), ignore_conflicts=True
    )


def enqueue(calls: Sequence[Call]) -> Sequence[Call]:
    _store_prompts(calls)
    return Call.objects.bulk_create(calls, batch_size=1000)


def enqueue_stage(calls: Sequence[Call]) -> None:
    """Quicker, since nothing else can be written to SQLite meanwhile, and nobody needs their keys."""
    _store_prompts(calls)
    insert_all(Call, calls)


def retry_of(call: Call, **changes: Any) -> Call:
    carried = {name: getattr(call, name) for name in _CARRIED_TO_A_RETRY}
    return Call(**carried | changes, retry_of_id=call.first_id)


def retry_attempts(attempts: QuerySet[Attempt], *, possibly_billed: bool) -> int:
    """Asks again for those of the attempts that broke. `possibly_billed` is a person's word to risk that."""
    broken = attempts.filter(status__in=Attempt.BROKEN).values("pk")
    locked = Attempt.objects.select_for_update(no_key=True).filter(pk__in=broken, status__in=Attempt.BROKEN)
    configurations = dict(locked.values_list("pk", "configuration"))
    latest = {call.attempt_id: call for call in Call.objects.filter(attempt__in=broken)}
    retries = [
        retry_of(call, configuration_id=configurations[attempt])
        for attempt, call in latest.items()
        if attempt in configurations and (possibly_billed or not call.possibly_billed)
    ]
    Call.objects.bulk_create(retries)
    for some in batched([call.attempt_id for call in retries if call.attempt_id]):
        Attempt.objects.filter(pk__in=some).update(status=Attempt.Status.PENDING, error="")
    return len(retries)


def release(calls: QuerySet[Call], *holds: Call.Hold) -> None:
    """Lets the dispatcher look at held calls again. It holds them anew if nothing has changed."""
    calls.filter(state=Call.State.HELD, hold__in=holds).update(state=Call.State.QUEUED, hold="")


def requeue(calls: QuerySet[Call]) -> None:
    """Takes back reservations that no worker has claimed."""
    calls.filter(state=Call.State.RESERVED).update(state=Call.State.QUEUED, reserved=0, job=None)


def cancel(calls: CallQuerySet) -> None:
    """Stops what has not been sent. What has been is paid for, so it is left to finish."""
    # The states are tested on the very rows updated, so a call that a worker claims meanwhile is spared.
    unsent = Call.objects.unsent().filter(pk__in=calls.values("pk"))
    attempts = list(unsent.values_list("attempt", flat=True))
    for_a_chore = Q(purpose__in=Call.READ_BY_CHORES)
    unsent.update(state=Call.State.CANCELLED, hold="", job=None, unread=for_a_chore)
    under_way = Exists(Call.objects.unfinished().filter(attempt=OuterRef("pk")))
    for some in batched(attempts):
        abandoned = Attempt.objects.filter(~under_way, pk__in=some, status=Attempt.Status.PENDING)
        abandoned.update(status=Attempt.Status.CANCELLED)


def cancel_remote_jobs(calls: QuerySet[Call]) -> None:
    RemoteJob.objects.filter(pk__in=calls.filter(state=Call.State.REMOTE).values("job")).update(
        cancel_wanted=True
    )


def read_ended(purpose: Call.Purpose, read: Callable[[Call], None], limit: int = 200) -> int:
    """Hands ended calls to `read`, each exactly once, and returns how many."""
    unread = Call.objects.filter(purpose=purpose, unread=True)
    ended = list(unread.values_list("pk", flat=True)[:limit])
    for pk in ended:
        with transaction.atomic():
            if unread.filter(pk=pk).update(unread=False):
                read(Call.objects.select_related("response", "model").get(pk=pk))
    return len(ended)
