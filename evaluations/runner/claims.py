"""A call is marked as being sent, and that is committed, before its request leaves."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from evaluations.models import Call, Model, RemoteJob
from evaluations.providers import Message, Request


@dataclass(frozen=True)
class Claim:
    model: Model
    request: Request


def _claim(reserved: QuerySet[Call], worker: uuid.UUID) -> dict[int, Claim]:
    """Only a reserved call can be claimed, so a message that arrives twice sends nothing twice."""
    locked = reserved.filter(state=Call.State.RESERVED).select_for_update(of=["self"], no_key=True)
    settings = ("configuration__model_id", "configuration__max_tokens", "configuration__effort")
    rows = list(locked.values_list("pk", "model", "prompt__text", *settings))
    Call.objects.filter(pk__in=[row[0] for row in rows]).update(
        state=Call.State.SENDING, worker=worker, sent_at=timezone.now()
    )
    models = Model.objects.in_bulk({row[1] for row in rows})
    return {
        pk: Claim(models[model], Request(model_id, [Message("user", prompt)], max_tokens, effort))
        for pk, model, prompt, model_id, max_tokens, effort in rows
    }


def claim_calls(wanted: Sequence[tuple[int, uuid.UUID]]) -> list[Claim | None]:
    claims = _claim(Call.objects.filter(pk__in=[pk for pk, _ in wanted], job=None), worker=wanted[0][1])
    return [claims.pop(pk, None) for pk, _ in wanted]


def claim_jobs(wanted: Sequence[tuple[int, uuid.UUID]]) -> list[tuple[RemoteJob, dict[int, Claim]] | None]:
    claimed = [(pk, _claim(Call.objects.filter(job=pk), worker)) for pk, worker in wanted]
    jobs = RemoteJob.objects.select_related("model")
    return [(jobs.get(pk=pk), claims) if claims else None for pk, claims in claimed]
