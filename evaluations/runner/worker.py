"""One worker process: a Celery worker, and beside it the dispatcher, if no other process is that."""

import logging
import resource
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import KombuError

from evaluations.grading import GROUP_SIZE
from evaluations.models import Call
from evaluations.runner import checks, dispatch, leases, pacing, tasks
from evaluations.runner.grouping import GroupWriter
from evaluations.runner.publishing import Publisher
from evaluations.runner.sending import Sender
from problembook.celery import app

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.25
CHORE_SECONDS = 0.45
SHORTEST_ROUND_SECONDS = 0.08  # Lets a few endings gather, so that one round serves them all.
SLOW_CHORE_SECONDS = 1
RELAY_SECONDS = 0.05
TROUBLE_SECONDS = 2


def do_chores(chores: Collection[str]) -> int:
    return sum(import_string(chore)() for chore in chores)


class Runner:
    def __init__(
        self,
        say: Callable[[str], None],
        purposes: Collection[str] = Call.Purpose.values,
        queues: Collection[str] = tuple(tasks.QUEUES),
    ) -> None:
        self._say = say
        self._queues = [tasks.QUEUES[name] for name in queues]
        self._purposes = purposes

    def __enter__(self) -> None:
        _allow_many_connections()
        self._lease = leases.Lease()
        self._work_ended, self._stopping, self._stopped = (threading.Event() for _ in range(3))
        self._sender = Sender(self._lease.worker, GroupWriter(), on_saved=self._work_ended.set)
        self._publisher = Publisher()
        self._checks = checks.CheckRunner(
            self._lease.worker, self._sender.writer, on_saved=self._work_ended.set
        )
        tasks.senders.append(self._sender)
        tasks.check_runners.append(self._checks)
        celery = app.WorkController(
            pool_cls="threads",
            queues=self._queues,
            concurrency=settings.WORKER_THREADS,
            hostname=f"problembook@{self._lease.worker}",
        )
        threading.Thread(target=celery.start, name="celery", daemon=True).start()
        self._to_the_end = [_repeating(self._beat, self._stopped), _repeating(self._relay, self._stopped)]
        _repeating(self._slow_chores, self._stopping)  # Not waited for: what it was doing is done again.
        self._loops = [_repeating(self._dispatch, self._stopping), _repeating(self._chores, self._stopping)]

    def __exit__(self, *exception: object) -> None:
        """Sends nothing more, and waits for the calls that are open."""
        self._stopping.set()
        self._sender.drain()
        self._checks.close()
        for loop in self._loops:
            loop.join()
        self._lease.step_down()
        if self._sender.busy:
            self._say(
                f"Waiting for {self._sender.busy} open calls, which are paid for. Ctrl-C again abandons them."
            )
        while self._sender.busy:
            time.sleep(0.05)
        self._stopped.set()
        for loop in self._to_the_end:
            loop.join()
        self._sender.writer.close()
        self._lease.end()

    def _beat(self) -> None:
        self._lease.renew()
        if not self._stopping.is_set():
            self._lease.take_over_if_vacant()
        if self._lease.dispatches:
            leases.recover()
            checks.recover(leases.lease_start())
            pacing.resume_after_outages(timezone.now())
        self._stopped.wait(settings.WORKER_LEASE_SECONDS / 8)

    def _relay(self) -> None:
        self._sender.streams.save_due()
        time.sleep(RELAY_SECONDS)

    def _dispatch(self) -> None:
        self._work_ended.clear()
        if self._lease.dispatches:
            self._publisher.publish(
                dispatch.reserve(self._lease.worker, self._purposes),
                dispatch.jobs_to_poll(),
                checks.reserve(),
            )
        self._stopping.wait(SHORTEST_ROUND_SECONDS)
        self._work_ended.wait(IDLE_SECONDS - SHORTEST_ROUND_SECONDS)

    def _slow_chores(self) -> None:
        self._stopping.wait(SLOW_CHORE_SECONDS)
        while self._lease.dispatches and not self._stopping.is_set() and do_chores(settings.SLOW_CHORES):
            pass

    def _chores(self) -> None:
        done = do_chores(settings.CHORES) if self._lease.dispatches else 0
        self._stopping.wait(0 if done >= GROUP_SIZE else CHORE_SECONDS)


def work_until(
    finished: Callable[[], bool],
    say: Callable[[str], None],
    *,
    purposes: Collection[str] = Call.Purpose.values,
    on_interrupt: Callable[[], None] = lambda: None,
) -> None:
    """Leaves the work to the site's workers, and becomes one whenever there is none."""
    with ExitStack() as stack:
        working_here = False
        try:
            while not finished():
                if not working_here and not leases.live_worker():
                    stack.enter_context(Runner(say, purposes))
                    working_here = True
                time.sleep(CHORE_SECONDS)
        except KeyboardInterrupt:
            on_interrupt()
            raise


def _repeating(step: Callable[[], None], until: threading.Event) -> threading.Thread:
    """Nothing that goes wrong in one pass ends the loop."""

    def repeat() -> None:
        while not until.is_set():
            try:
                step()
            except Exception as error:
                outage = isinstance(error, OperationalError | InterfaceError | KombuError)
                logger.error("%s: %s. Trying again.", type(error).__name__, error, exc_info=not outage)
                connection.close()
                until.wait(TROUBLE_SECONDS)
        connection.close()

    thread = threading.Thread(target=repeat, name=step.__name__, daemon=True)
    thread.start()
    return thread


def _allow_many_connections() -> None:
    """Each open call is an open file, and the usual limit is 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * settings.WORKER_THREADS + 1000
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard)
        )
