"""Chooses the queued calls that fit their model's concurrency and their budgets, and reserves for them."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from evaluations import consent, pricing
from evaluations.models import Call, Configuration, Model, RemoteJob, Stage, Worker
from evaluations.providers import runs_in_background, supports_batches
from evaluations.runner import pacing
from evaluations.runner.allowance import Allowance
from problembook.bulk import save_all

# Well inside every provider's limits, even if each byte of a prompt needs escaping.
BATCH_CALLS = 5000
BATCH_BYTES = 25 * 2**20
CONSIDERED_PER_ROUND = 500
LONGEST_POLL_SECONDS = 60

_RESERVATION = ("state", "hold", "job", "address", "reserved_at", "input_price", "output_price", "reserved")


class Line(NamedTuple):
    """Calls that wait their turn together. Those outside any stage have a model's capacity to themselves."""

    model: int
    stage: int | None
    purpose: str

    @property
    def priority(self) -> tuple[int, bool]:
        return self.stage or 0, self.purpose == Call.Purpose.ATTEMPT

    def queued(self) -> QuerySet[Call]:
        return Call.objects.filter(state=Call.State.QUEUED, **self._asdict())


@dataclass
class Reserved:
    calls: list[int] = field(default_factory=list)
    jobs: list[int] = field(default_factory=list)


def reserve(dispatcher: uuid.UUID, purposes: Collection[str] = Call.Purpose.values) -> Reserved:
    queued = Call.objects.filter(state=Call.State.QUEUED, purpose__in=purposes).order_by()
    lines = [Line(*line) for line in queued.values_list(*Line._fields).distinct()]
    if not lines:
        return Reserved()
    with transaction.atomic():
        # Holding its own row keeps a dispatcher that lost its lease from reserving beside its successor.
        if not Worker.objects.select_for_update().filter(id=dispatcher, dispatches=True).exists():
            return Reserved()
        return _Round(lines).run()


class _Round:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.priority)
        self.now = timezone.now()
        self.allowance = Allowance()
        self.models = Model.objects.in_bulk({line.model for line in lines})
        self.stages = Stage.objects.only("paused", "batch").in_bulk(
            {line.stage for line in lines if line.stage}
        )
        self.reserved = Reserved()

    def run(self) -> Reserved:
        for line in self.lines:
            stage, model = self.stages.get(line.stage), self.models[line.model]
            if stage and stage.paused:
                continue
            # A test goes even to a paused model: that is how an administrator sees whether it is mended.
            capacity = 1 if line.purpose == Call.Purpose.TEST else pacing.capacity(model, self.now)
            room = capacity - (
                0 if line.purpose == Call.Purpose.TEST else self.allowance.busy[model.pk, bool(stage)]
            )
            batch = bool(
                stage
                and stage.batch
                and line.purpose == Call.Purpose.ATTEMPT
                and supports_batches(model.provider)
            )
            if batch and capacity:
                self._send(model, self._choose(line, model, BATCH_CALLS, batch=True), batch=True)
            elif room > 0:
                chosen = self._choose(line, model, room, batch=False)
                self.allowance.busy[model.pk, bool(stage)] += len(chosen)
                self._send(model, chosen, batch=False)
        return self.reserved

    def _candidates(self, line: Line, room: int) -> list[Call]:
        due = line.queued().filter(Q(not_before=None) | Q(not_before__lte=self.now))
        due = due.only(
            "purpose",
            "project",
            "stage",
            "payer",
            "question",
            "configuration",
            "prompt_bytes",
            "state",
            "hold",
            "job",
        )
        due = due.select_for_update(no_key=True, skip_locked=True)
        if line.stage:
            return list(due[:room])
        return in_turns(list(due[:CONSIDERED_PER_ROUND]), self.allowance.busy_for)

    def _choose(self, line: Line, model: Model, room: int, *, batch: bool) -> list[Call]:
        candidates = self._candidates(line, room)
        if batch:
            sizes = accumulate(call.prompt_bytes for call in candidates)
            candidates = [call for call, size in zip(candidates, sizes, strict=True) if size <= BATCH_BYTES]
        if not candidates:
            return []
        self.allowance.load_budgets({call.project_id for call in candidates if call.project_id})
        configurations = Configuration.objects.in_bulk({call.configuration_id for call in candidates})
        withheld = consent.withheld((call.question_id for call in candidates), consent.address_of(model))
        prices = pricing.prices_of(model, batch=batch)
        chosen: list[Call] = []
        held = defaultdict(list)
        for call in candidates:
            call.configuration = configurations[call.configuration_id]
            call.input_price, call.output_price = prices
            call.reserved = pricing.worst_case(model, prices, call.prompt_bytes, call.configuration)
            if hold := Call.Hold.CONSENT if call.question_id in withheld else self.allowance.hold_for(call):
                held[hold].append(call)
            elif len(chosen) < room and self.allowance.take(call):
                chosen.append(call)
        for hold, calls in held.items():
            _alike(line, calls, hold).update(state=Call.State.HELD, hold=hold)
        return chosen

    def _send(self, model: Model, calls: list[Call], *, batch: bool) -> None:
        batch_job = RemoteJob.objects.create(model=model, is_batch=True) if batch and calls else None
        for call in calls:
            settings = call.configuration
            call.state, call.reserved_at, call.address = Call.State.RESERVED, self.now, model.base_url
            call.job = batch_job
            heavy = runs_in_background(settings.provider, settings.effort, settings.max_tokens)
            if heavy and not batch and call.purpose != Call.Purpose.CHAT:
                call.job = RemoteJob.objects.create(model=model, is_batch=False)
        save_all(Call, calls, _RESERVATION)
        self.reserved.calls += [call.pk for call in calls if call.job_id is None]
        self.reserved.jobs += {call.job_id for call in calls if call.job_id}


def _alike(line: Line, calls: list[Call], hold: str) -> QuerySet[Call]:
    """The calls that would meet the same hold, so that a long line is not turned away a few at a time."""
    if not line.stage:
        return line.queued().filter(pk__in=[call.pk for call in calls])
    if hold == Call.Hold.CONSENT:
        return line.queued().filter(question__in={call.question_id for call in calls})
    return line.queued().filter(prompt_bytes__gte=min(call.prompt_bytes for call in calls))


def in_turns(calls: list[Call], already_open: Counter[int | None]) -> list[Call]:
    """Whoever has fewest calls under way goes first, so that one eager author cannot crowd out the rest."""
    turns = already_open.copy()

    def turn(call: Call) -> int:
        turns[call.payer_id] += 1
        return turns[call.payer_id]

    return sorted(calls, key=turn)


def jobs_to_poll() -> list[int]:
    """Due jobs, each given its next time: sooner while it is young."""
    now = timezone.now()
    due = list(RemoteJob.objects.filter(poll_at__lte=now))
    for job in due:
        wait = min(max((now - job.created_at).total_seconds() / 10, 1), LONGEST_POLL_SECONDS)
        RemoteJob.objects.filter(pk=job.pk, poll_at__isnull=False).update(
            poll_at=now + timedelta(seconds=wait)
        )
    return [job.pk for job in due]
