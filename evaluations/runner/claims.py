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
    watched_as: int | None  # For a chat, the call by which its reply is known.


def _claim(reserved: QuerySet[Call], worker: uuid.UUID) -> dict[int, Claim]:
    """Only a reserved call can be claimed, so a message that arrives twice sends nothing twice."""
    locked = reserved.filter(state=Call.State.RESERVED).select_for_update(of=["self"], no_key=True)
    calls = list(
        locked.select_related("prompt", "configuration").only(
            "purpose", "model", "retry_of", "prompt", "configuration"
        )
    )
    Call.objects.filter(pk__in=[call.pk for call in calls]).update(
        state=Call.State.SENDING, worker=worker, sent_at=timezone.now()
    )
    models = Model.objects.in_bulk({call.model_id for call in calls})
    return {
        call.pk: Claim(
            models[call.model_id],
            _request(call),
            call.first_id if call.purpose == Call.Purpose.CHAT else None,
        )
        for call in calls
    }


def _request(call: Call) -> Request:
    said, settings = [*call.prompt.history, call.prompt.text], call.configuration
    messages = [Message("assistant" if place % 2 else "user", text) for place, text in enumerate(said)]
    return Request(settings.model_id, messages, settings.max_tokens, settings.effort)


def claim_calls(wanted: Sequence[tuple[int, uuid.UUID]]) -> list[Claim | None]:
    claims = _claim(Call.objects.filter(pk__in=[pk for pk, _ in wanted], job=None), worker=wanted[0][1])
    return [claims.pop(pk, None) for pk, _ in wanted]


def claim_jobs(wanted: Sequence[tuple[int, uuid.UUID]]) -> list[tuple[RemoteJob, dict[int, Claim]] | None]:
    claimed = [(pk, _claim(Call.objects.filter(job=pk), worker)) for pk, worker in wanted]
    jobs = RemoteJob.objects.select_related("model")
    return [(jobs.get(pk=pk), claims) if claims else None for pk, claims in claimed]
