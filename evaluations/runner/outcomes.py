"""Saves how calls ended: the response, the cost, the attempt's status, and whether to try again."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from evaluations import budgets, calls, pricing, tools
from evaluations.models import Attempt, Call, Model, Response, Stage
from evaluations.providers import Fault, ProviderError, Reply, Stop
from evaluations.runner import pacing
from problembook.bulk import save_all
from problembook.projects import events
from questions.models import Question

SERVER_ERROR_RETRIES = 3
RESENDS_BY_POLICY = 3
FEWEST_CUT_OFFS_TO_PAUSE = 10

INTERRUPTED = "The worker stopped while this request was on its way, so it may have been billed."

_SILENCES = {Stop.CUT_OFF: Attempt.Silence.CUT_OFF, Stop.REFUSED: Attempt.Silence.REFUSED}
_CALL_FIELDS = (
    *("state", "finished_at", "cost", "input_tokens", "output_tokens", "reasoning_tokens"),
    *("response", "stop", "provider_id", "served_model", "fault", "error", "unread"),
)
_ATTEMPT_FIELDS = (
    "status",
    "silence",
    "error",
    "response",
    "input_tokens",
    "output_tokens",
    "cost",
    "contaminated",
    "needs_grading",
    "outcome",
)


class Ending(NamedTuple):
    call: int
    result: Reply | ProviderError | None  # None when the worker that sent it is gone.


def save(endings: Sequence[Ending]) -> list[None]:
    """Call this in a transaction. An ending that was saved before is passed over."""
    results = {ending.call: ending.result for ending in endings}
    unsettled = Call.objects.filter(
        pk__in=results, state__in=(Call.State.SENDING, Call.State.REMOTE, Call.State.INTERRUPTED)
    )
    rows = [
        call
        for call in unsettled.select_for_update(no_key=True)
        if results[call.pk] is not None or call.state == Call.State.SENDING
    ]
    if rows:
        _Settlement(rows).save(results)
    return [None] * len(endings)


class _Settlement:
    def __init__(self, rows: list[Call]) -> None:
        self.calls = rows
        self.now = timezone.now()
        attempts = Attempt.objects.select_for_update(no_key=True).only(*_ATTEMPT_FIELDS)
        self.attempts = attempts.in_bulk([call.attempt_id for call in rows if call.attempt_id])
        self.models = Model.objects.select_for_update(no_key=True).in_bulk({call.model_id for call in rows})
        published = Question.objects.filter(
            pk__in={call.question_id or 0 for call in rows}, published_at__lte=self.now
        )
        self.published = set(published.values_list("pk", flat=True))
        offers = Stage.objects.filter(pk__in={call.stage_id or 0 for call in rows}).values_list("pk", "tools")
        self.with_tools = {stage for stage, offered in offers if offered}
        self.retries: list[Call] = []
        self.late: list[Call] = []

    def save(self, results: dict[int, Reply | ProviderError | None]) -> None:
        charged = {call: call.cost for call in self.calls}
        paced = {
            model: [getattr(model, name) for name in pacing.PACING_FIELDS] for model in self.models.values()
        }
        replies = {call.pk: reply for call in self.calls if isinstance(reply := results[call.pk], Reply)}
        responses = {
            pk: Response(text=reply.text, reasoning=reply.reasoning) for pk, reply in replies.items()
        }
        Response.objects.bulk_create(responses.values())
        for call in self.calls:
            call.finished_at, result = self.now, results[call.pk]
            if isinstance(result, Reply):
                self._replied(call, result, responses[call.pk])
            elif result:
                self._failed(call, result)
            else:
                self._interrupted(call)
        save_all(Call, self.calls, _CALL_FIELDS)
        save_all(Attempt, self.attempts.values(), _ATTEMPT_FIELDS)
        changed = [
            m for m, before in paced.items() if before != [getattr(m, name) for name in pacing.PACING_FIELDS]
        ]
        save_all(Model, changed, pacing.PACING_FIELDS)
        Call.objects.bulk_create(self.retries)
        self._drop_unwanted_retries()
        budgets.charge({call: call.cost - before for call, before in charged.items()})
        for stage, model in {
            (c.stage_id, c.model_id) for c in self.calls if c.stop == Stop.CUT_OFF and c.attempt_id
        }:
            _hold_if_often_cut_off(stage, model)

    def _replied(self, call: Call, reply: Reply, response: Response) -> None:
        if call.state == Call.State.INTERRUPTED:
            self.late.append(call)
            events.record("call.answered-late", call, by=None)
        call.state, call.response, call.stop, call.error = Call.State.DONE, response, reply.stop, ""
        call.provider_id, call.served_model = reply.provider_id, reply.served_model
        call.unread = call.purpose in Call.READ_BY_CHORES
        call.cost = call.reserved
        if usage := reply.usage:
            call.input_tokens, call.output_tokens = usage.input_tokens, usage.output_tokens
            call.reasoning_tokens = usage.reasoning_tokens
            call.cost = pricing.cost(
                (call.input_price, call.output_price), usage.input_tokens, usage.output_tokens
            )
        model = self.models[call.model_id]
        pacing.note_reply(model, call)
        if call.purpose == Call.Purpose.TEST:
            model.paused_because, model.resumes_at = "", None
        if attempt := self._unfinished_attempt(call):
            self._hand_over(call, reply, attempt)

    def _hand_over(self, call: Call, reply: Reply, attempt: Attempt) -> None:
        """With tools, an attempt adds up several calls."""
        for name in ("input_tokens", "output_tokens", "cost") if reply.usage else ():
            setattr(attempt, name, (getattr(attempt, name) or 0) + getattr(call, name))
        attempt.contaminated = call.question_id in self.published
        if (
            call.stage_id in self.with_tools
            and reply.stop == Stop.FINISHED
            and tools.use_tool(call, attempt, reply.text)
        ):
            attempt.status, attempt.error = Attempt.Status.PENDING, ""
        elif call.response:
            attempt.receive(call.response, _SILENCES.get(reply.stop, ""))

    def _failed(self, call: Call, error: ProviderError) -> None:
        was_interrupted = call.state == Call.State.INTERRUPTED
        call.state, call.fault, call.error = Call.State.FAILED, error.fault, error.message
        call.cost = call.reserved if call.possibly_billed else 0
        if (
            was_interrupted or call.purpose == Call.Purpose.TEST
        ):  # Its attempt has been dealt with, or it has none.
            return
        pacing.note_fault(self.models[call.model_id], call, error, self.now)
        server_errors = call.server_errors + (error.fault == Fault.SERVER_ERROR)
        if error.fault in pacing.PATIENCE or (
            error.fault == Fault.SERVER_ERROR and server_errors <= SERVER_ERROR_RETRIES
        ):
            # A paused model starts afresh when it is resumed.
            waiting = {"tries": call.tries + 1, "not_before": self.now + pacing.backoff(call, error)}
            afresh = pacing.out_of_patience(call, error)
            self.retries.append(
                calls.retry_of(call, server_errors=server_errors, **({} if afresh else waiting))
            )
        else:
            self._give_up(call, Attempt.Status.FAILED)

    def _interrupted(self, call: Call) -> None:
        call.state, call.error, call.cost = Call.State.INTERRUPTED, INTERRUPTED, call.reserved
        self._give_up(call, Attempt.Status.INTERRUPTED)

    def _give_up(self, call: Call, status: Attempt.Status) -> None:
        if call.possibly_billed and _policy_resends(call):
            self.retries.append(calls.retry_of(call))
            return
        call.unread = call.purpose in Call.READ_BY_CHORES
        if attempt := self._unfinished_attempt(call):
            attempt.status, attempt.error = status, call.error

    def _unfinished_attempt(self, call: Call) -> Attempt | None:
        """The first response to be saved stands. A later one is kept with its call, and never replaces it."""
        attempt = self.attempts.get(call.attempt_id)
        return attempt if attempt and attempt.status not in Attempt.FINISHED else None

    def _drop_unwanted_retries(self) -> None:
        if self.late:
            calls.cancel(Call.objects.filter(retry_of__in=[call.first_id for call in self.late]))
        if self.retries:
            calls.cancel(Call.objects.filter(pk__in=[call.pk for call in self.retries]).unwanted())


def _policy_resends(call: Call) -> bool:
    if not (call.stage_id and Stage.objects.filter(pk=call.stage_id, resend_interrupted=True).exists()):
        return False
    earlier = Call.objects.tries_of([call.first_id]).exclude(pk=call.pk)
    return sum(other.possibly_billed for other in earlier) < RESENDS_BY_POLICY


def _hold_if_often_cut_off(stage: int | None, model: int) -> None:
    if not Stage.objects.filter(pk=stage or 0, cut_offs_accepted=False).exists():
        return
    finished = Attempt.objects.filter(stage=stage, model=model, status__in=Attempt.FINISHED)
    counts = finished.aggregate(all=Count("id"), cut=Count("id", filter=Q(silence=Attempt.Silence.CUT_OFF)))
    if counts["cut"] >= FEWEST_CUT_OFFS_TO_PAUSE and 3 * counts["cut"] >= counts["all"]:
        line = Call.objects.filter(
            state=Call.State.QUEUED, model=model, stage=stage, purpose=Call.Purpose.ATTEMPT
        )
        line.update(state=Call.State.HELD, hold=Call.Hold.CUT_OFFS)
