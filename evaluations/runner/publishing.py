"""Hands ids to the broker."""

from kombu import Connection, Producer

from evaluations import calls
from evaluations.models import Call
from evaluations.runner import tasks
from evaluations.runner.dispatch import Reserved
from problembook.bulk import batched
from problembook.celery import app


class Publisher:
    """Owns its connection, because one from Celery's pool stays broken after Redis has been away."""

    def __init__(self) -> None:
        self._connection: Connection = app.connection_for_write()

    def publish(self, reserved: Reserved, polls: list[int], checks: list[int]) -> None:
        work = {
            tasks.send_call: reserved.calls,
            tasks.submit_job: reserved.jobs,
            tasks.poll_job: polls,
            tasks.run_check: checks,
        }
        if not any(work.values()):
            return
        try:
            producer = Producer(self._connection.ensure_connection(max_retries=0), auto_declare=False)
            for task, ids in work.items():
                for pk in ids:
                    task.apply_async((pk,), producer=producer)
        except Exception:
            broken, self._connection = self._connection, app.connection_for_write()
            broken.collect()
            for some in batched(reserved.calls):
                calls.requeue(Call.objects.filter(pk__in=some))
            raise
