"""Which workers are alive, which of them dispatches, and what becomes of a dead one's calls."""

import uuid
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from filelock import FileLock, Timeout

from evaluations import calls
from evaluations.models import Call, Worker
from evaluations.runner import outcomes


def lease_start() -> datetime:
    """Whoever was last heard from before this moment has lost their lease."""
    return timezone.now() - timedelta(seconds=settings.WORKER_LEASE_SECONDS)


def _lock_path(worker: uuid.UUID) -> Path:
    return Path(settings.DATA) / "workers" / f"{worker}.lock"


def _died_here(worker: uuid.UUID) -> bool:
    """The kernel frees a dead process's file lock, so on the same machine nobody waits out its lease."""
    if not _lock_path(worker).exists():
        return False
    try:
        with FileLock(_lock_path(worker), timeout=0):
            return True
    except Timeout:
        return False


def live_worker() -> bool:
    """Whether some process dispatches, or is about to."""
    willing = Worker.objects.filter(draining=False, seen_at__gte=lease_start())
    return any(not _died_here(worker.id) for worker in willing)


class Lease:
    def __init__(self) -> None:
        self.worker = uuid.uuid4()
        self.dispatches = False
        self._file = FileLock(_lock_path(self.worker), thread_local=False)
        self._file.acquire()
        self.renew()

    def renew(self) -> None:
        Worker.objects.update_or_create(id=self.worker, defaults={"seen_at": timezone.now()})

    def take_over_if_vacant(self) -> None:
        cutoff = lease_start()
        for other in Worker.objects.exclude(id=self.worker):
            if other.seen_at < cutoff or _died_here(other.id):
                Worker.objects.filter(id=other.id, seen_at=other.seen_at).delete()
                _lock_path(other.id).unlink(missing_ok=True)
        holder = Worker.objects.filter(dispatches=True).values_list("id", flat=True).first()
        self.dispatches = holder == self.worker or (holder is None and self._take_over())

    def _take_over(self) -> bool:
        try:
            with transaction.atomic():
                taken = Worker.objects.filter(id=self.worker, draining=False).update(dispatches=True)
                calls.requeue(Call.objects.all())  # The last dispatcher's messages may have died with it.
        except IntegrityError:
            return False
        return bool(taken)

    def step_down(self) -> None:
        self.dispatches = False
        Worker.objects.filter(id=self.worker).update(dispatches=False, draining=True)

    def end(self) -> None:
        Worker.objects.filter(id=self.worker).delete()
        self._file.release()
        _lock_path(self.worker).unlink(missing_ok=True)


def recover() -> None:
    """Never claimed: queue it again. Sent by a worker that is gone: it may have been billed."""
    lost = Call.objects.filter(state=Call.State.RESERVED, reserved_at__lt=lease_start())
    if lost.exists():
        calls.requeue(lost)
    orphans = Call.objects.filter(state=Call.State.SENDING).exclude(worker__in=Worker.objects.values("id"))
    if ids := list(orphans.values_list("pk", flat=True)):
        with transaction.atomic():
            outcomes.save([outcomes.Ending(pk, None) for pk in ids])
