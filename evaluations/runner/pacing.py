"""How hard each model may be pushed, from what its provider has been saying."""

import random
from datetime import datetime, timedelta

from evaluations import pricing
from evaluations.models import Call, Model
from evaluations.providers import Fault, ProviderError

PACING_FIELDS = (
    *("paused_because", "resumes_at", "resting_until", "throttle", "throttled_at"),
    *("failures_in_a_row", "extra_input_tokens", "extra_output_tokens"),
)

BUSY = (Fault.RATE_LIMITED, Fault.OVERLOADED)
LONGEST_BACKOFF = 60

# These never cost the attempt. After this many tries of one call in a row, the model pauses.
PATIENCE = {
    Fault.RATE_LIMITED: 30,
    Fault.OVERLOADED: 30,
    Fault.UNREACHABLE: 5,
    Fault.NOT_RUN: 3,
    Fault.BAD_KEY: 1,
    Fault.NO_CREDIT: 1,
    Fault.MISCONFIGURED: 1,
}
# These can fail an attempt. After this many with no reply between, the fault is the provider's.
STREAKS = {Fault.BROKEN: 10, Fault.SERVER_ERROR: 20, Fault.REJECTED: 20}
# An outage passes, so the model tries one call again after so many minutes. Any other pause needs a person.
OUTAGES = {**dict.fromkeys((*BUSY, Fault.UNREACHABLE, Fault.SERVER_ERROR), 5), Fault.BROKEN: 30}


def capacity(model: Model, now: datetime) -> int:
    """A lowered limit doubles with every quiet minute, since long calls bring few successes to raise it."""
    if model.paused_because or (model.resting_until and model.resting_until > now):
        return 0
    if model.throttle is None or model.throttled_at is None:
        return model.concurrency
    quiet_minutes = int((now - model.throttled_at).total_seconds() // 60)
    return min(model.concurrency, model.throttle << max(0, min(quiet_minutes, 16)))


def backoff(call: Call, error: ProviderError) -> timedelta:
    if error.retry_after is not None:
        return timedelta(seconds=error.retry_after)
    return timedelta(seconds=min(2 ** min(call.tries, 10), LONGEST_BACKOFF) * random.uniform(0.5, 1))


def note_reply(model: Model, call: Call) -> None:
    model.failures_in_a_row = 0
    if model.throttle is not None:
        model.throttle = model.throttle + 1 if model.throttle + 1 < model.concurrency else None
    if call.cost > call.reserved:  # It bills beyond its token limit, so later calls reserve that much more.
        assumed_input = call.prompt_bytes + pricing.TEMPLATE_TOKENS
        model.extra_input_tokens = max(model.extra_input_tokens, (call.input_tokens or 0) - assumed_input)
        beyond_limit = (call.output_tokens or 0) - call.configuration.max_tokens
        model.extra_output_tokens = max(model.extra_output_tokens, beyond_limit)


def note_fault(model: Model, call: Call, error: ProviderError, now: datetime) -> None:
    counts = error.fault in STREAKS and call.purpose != Call.Purpose.CHAT  # People stop chats on purpose.
    model.failures_in_a_row += counts
    if out_of_patience(call, error) or (counts and model.failures_in_a_row >= STREAKS[error.fault]):
        model.paused_because = error.message
        model.resumes_at = now + timedelta(minutes=OUTAGES[error.fault]) if error.fault in OUTAGES else None
    if error.fault not in BUSY:
        return
    # Calls that were already on their way say nothing about the lowered limit.
    if not (model.throttled_at and call.sent_at and call.sent_at < model.throttled_at):
        model.throttle = max(1, (capacity(model, now) or model.throttle or model.concurrency) // 2)
        model.throttled_at = now
    if error.retry_after is not None:
        model.resting_until = max(model.resting_until or now, now + backoff(call, error))


def out_of_patience(call: Call, error: ProviderError) -> bool:
    return error.fault in PATIENCE and call.tries + 1 >= PATIENCE[error.fault]


def resume_after_outages(now: datetime) -> None:
    due = Model.objects.filter(resumes_at__lte=now)
    if due.exists():
        due.update(paused_because="", resumes_at=None, throttle=1, throttled_at=now)
