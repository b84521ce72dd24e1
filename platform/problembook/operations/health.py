"""Whether the database, the broker and a worker are there. It tells nothing else, so anyone may ask."""

import logging
import time
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.utils.module_loading import import_string
from django.views.decorators.http import require_safe

from problembook.operations import database, schema

logger = logging.getLogger(__name__)

OK, STARTING, DOWN, UNKNOWN = "ok", "starting", "down", "unknown"
LIVE_WORKER = "evaluations.runner.leases.live_worker"

_worker_due = float("-inf")


def expect_worker() -> None:
    """The server has just started, so a worker is not missed until it has had time to."""
    global _worker_due
    _worker_due = time.monotonic() + settings.WORKER_LEASE_SECONDS


def worker_state() -> str:
    if import_string(LIVE_WORKER)():
        return OK
    return STARTING if time.monotonic() < _worker_due else DOWN


def ping_database() -> None:
    database.require_reachable()
    schema.applied()


def ping_broker() -> None:
    if settings.REDIS_URL:
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        waits = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), database.CONNECT_SECONDS)
        with Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **waits) as broker:
            broker.ping()


@login_not_required
@require_safe
def report(request: HttpRequest) -> JsonResponse:
    parts = {"database": _state(ping_database), "broker": _state(ping_broker)}
    parts["worker"] = _state(worker_state) if parts["database"] == OK else UNKNOWN
    well = DOWN not in parts.values()
    status = HTTPStatus.OK if well else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse({"status": OK if well else DOWN, **parts}, status=status)


def _state(probe: Callable[[], str | None]) -> str:
    try:
        return probe() or OK
    except Exception as error:
        logger.error("The health check failed: %s", error)
        return DOWN
