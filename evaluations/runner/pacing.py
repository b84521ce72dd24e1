"""How hard each model may be pushed, from what its provider has been saying."""

import random
from datetime import datetime, timedelta

from evaluations.models import Call, Model
from evaluations.providers import Fault, ProviderError

PACING_FIELDS = ("paused_because", "resting_until", "throttle", "throttled_at")

BUSY = (Fault.RATE_LIMITED, Fault.OVERLOADED)
LONGEST_BACKOFF = 60
LONGEST_REST = 3600

# After this many tries in a row the model pauses and a person is asked. The attempt is never lost.
PATIENCE = {
    Fault.RATE_LIMITED: 30,
    Fault.OVERLOADED: 30,
    Fault.UNREACHABLE: 5,
    Fault.NOT_RUN: 3,
    Fault.BAD_KEY: 1,
    Fault.NO_CREDIT: 1,
    Fault.MISCONFIGURED: 1,
}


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
        return timedelta(seconds=min(error.retry_after, LONGEST_REST))
    return timedelta(seconds=min(2 ** min(call.tries, 10), LONGEST_BACKOFF) * random.uniform(0.5, 1))


def note_success(model: Model) -> None:
    if model.throttle is not None:
        model.throttle = model.throttle + 1 if model.throttle + 1 < model.concurrency else None


def note_fault(model: Model, call: Call, error: ProviderError, now: datetime) -> None:
    if out_of_patience(call, error):
        model.paused_because = error.message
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
