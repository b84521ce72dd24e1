"""The stored side of batches and background requests. Each function is a step for the group writer."""

from collections.abc import Sequence

from django.db.models import F
from django.utils import timezone

from evaluations.models import Call, Model, RemoteJob

TIMES_MISSING = 30


def record_submissions(submitted: Sequence[tuple[int, str]]) -> list[None]:
    """From here on any worker can fetch the result, so the death of this one interrupts nothing."""
    for job, provider_id in submitted:
        RemoteJob.objects.filter(pk=job).update(provider_id=provider_id, poll_at=timezone.now())
        Call.objects.filter(job=job, state=Call.State.SENDING).update(state=Call.State.REMOTE)
    return [None] * len(submitted)


def load(jobs: Sequence[int]) -> list[tuple[RemoteJob, list[int]] | None]:
    """Each job that is still open, with the calls that await its results."""
    open_jobs = RemoteJob.objects.filter(poll_at__isnull=False).select_related("model").in_bulk(jobs)
    awaiting = Call.objects.filter(state__in=(Call.State.REMOTE, Call.State.INTERRUPTED))
    return [
        (open_jobs[pk], list(awaiting.filter(job=pk).values_list("pk", flat=True)))
        if pk in open_jobs
        else None
        for pk in jobs
    ]


def note_missing(jobs: Sequence[int]) -> list[bool]:
    """Whether to give each up. A stray "not found" must not cost a batch that has been paid for."""
    RemoteJob.objects.filter(pk__in=jobs).update(times_missing=F("times_missing") + 1)
    return [RemoteJob.objects.filter(pk=pk, times_missing__gte=TIMES_MISSING).exists() for pk in jobs]


def close(jobs: Sequence[int]) -> list[None]:
    RemoteJob.objects.filter(pk__in=jobs).update(poll_at=None)
    return [None] * len(jobs)


def pause_models(reasons: Sequence[tuple[int, str]]) -> list[None]:
    for model, reason in reasons:
        Model.objects.filter(pk=model).update(paused_because=reason)
    return [None] * len(reasons)
