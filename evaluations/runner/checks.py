"""Runs what needs the sandbox, on a Celery queue of its own, a few at a time."""

import logging
import uuid
from collections.abc import Callable, Sequence
from datetime import datetime

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from evaluations import checking, sandbox
from evaluations.checkers import DEFAULT_SECONDS, KINDS, Checkers, Missing, Problem, Result
from evaluations.models import Check, Worker
from evaluations.models.checks import MISSING
from evaluations.runner.grouping import GroupWriter

logger = logging.getLogger(__name__)


def reserve() -> list[int]:
    """Authors who wait at their editor go before a stage. A checker that has yet to load gets one slot."""
    waiting = Check.objects.filter(state=Check.State.WAITING).values_list("pk", "language")
    if not waiting.exists():
        return []
    under_way = Check.objects.filter(state__in=(Check.State.RESERVED, Check.State.RUNNING))
    busy = list(under_way.values_list("language", flat=True))
    chosen: list[int] = []
    while len(busy) < settings.CHECKER_THREADS:
        free = waiting.exclude(pk__in=chosen).exclude(language__in=list(filter(_is_loading, set(busy))))
        if not (found := free.filter(stage=None).last() or free.first()):
            break
        chosen.append(found[0])
        busy.append(found[1])
    Check.objects.filter(pk__in=chosen, state=Check.State.WAITING).update(
        state=Check.State.RESERVED, reserved_at=timezone.now()
    )
    return chosen


def _is_loading(language: str) -> bool:
    """Until a living worker has finished a check with it."""
    done = Check.objects.filter(
        language=language, state=Check.State.DONE, worker__in=Worker.objects.values("id")
    )
    return language in KINDS and not done.exists()


def recover(lease_start: datetime) -> None:
    unclaimed = Q(state=Check.State.RESERVED, reserved_at__lt=lease_start)
    orphaned = Q(state=Check.State.RUNNING) & ~Q(worker__in=Worker.objects.values("id"))
    if (lost := Check.objects.filter(unclaimed | orphaned)).exists():
        lost.update(state=Check.State.WAITING)


class CheckRunner:
    def __init__(self, worker: uuid.UUID, writer: GroupWriter, on_saved: Callable[[], None]) -> None:
        self._worker, self._writer, self._on_saved = worker, writer, on_saved
        self._checkers = Checkers(**settings.CHECKERS)
        self._closed = False

    def run(self, pk: int) -> None:
        if self._closed or not (check := self._writer.do(_claim, (pk, self._worker))):
            return
        try:
            self._perform(check)
        except (Missing, sandbox.NoSandbox) as why:
            check.result, check.message = MISSING, str(why)
        except Exception as error:
            logger.exception("A check failed in a way that its checker does not know.")
            check.result, check.message = (
                Result.ERROR,
                f"The check failed unexpectedly: {type(error).__name__}.",
            )
        if not self._closed:  # Otherwise it was cut short, and the next worker does it again.
            self._writer.do(_save, check)
            self._on_saved()

    def close(self) -> None:
        self._closed = True
        self._checkers.close()

    def _perform(self, check: Check) -> None:
        revision = check.revision
        if check.language in KINDS:
            seconds = int(revision.time_limit or DEFAULT_SECONDS)
            found = self._checkers.check(
                Problem(check.language, revision.header, revision.formal_statement, seconds), check.source
            )
            check.result, check.message, check.seconds, check.version = (
                found.result,
                found.message,
                found.seconds,
                found.version[:50],
            )
        elif command := settings.SCRIPT_LANGUAGES.get(check.language):
            run = sandbox.run(command, check.source)
            check.message = f"{run.output}\n{run.problem}".strip() or "It printed nothing."
        else:
            check.message = "That tool is not on offer. Mark the block with the name of one that is."


def _claim(wanted: Sequence[tuple[int, uuid.UUID]]) -> list[Check | None]:
    reserved = Check.objects.filter(state=Check.State.RESERVED)
    return [
        Check.objects.select_related("revision").get(pk=pk)
        if reserved.filter(pk=pk).update(state=Check.State.RUNNING, worker=worker)
        else None
        for pk, worker in wanted
    ]


def _save(checks: Sequence[Check]) -> list[None]:
    for check in checks:
        found = {name: getattr(check, name) for name in ("result", "message", "seconds", "version")}
        if Check.objects.filter(pk=check.pk, state__in=Check.UNFINISHED).update(
            state=Check.State.DONE, **found
        ):
            checking.act_on(Check.objects.get(pk=check.pk))
    return [None] * len(checks)
