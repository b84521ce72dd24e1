"""Talks to providers on behalf of one worker process. No thread here touches the database itself."""

import logging
import threading
import uuid
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from typing import TypeVar

from evaluations import catalogue
from evaluations.models import RemoteJob
from evaluations.providers import Fault, ProviderError, RemoteJobs, Reply, connect
from evaluations.runner import claims, jobs, outcomes
from evaluations.runner.grouping import GroupWriter
from evaluations.runner.streaming import Streams

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Sender:
    def __init__(self, worker: uuid.UUID, writer: GroupWriter, on_saved: Callable[[], None]) -> None:
        self.worker = worker
        self.writer = writer
        self.streams = Streams(writer)
        self.busy = 0
        self._on_saved = on_saved
        self._draining = False
        self._lock = threading.Lock()

    def drain(self) -> None:
        """Takes on nothing more. What was published but not claimed is queued again by the dispatcher."""
        with self._lock:
            self._draining = True

    def run(self, errand: Callable[["Sender", int], None], pk: int) -> None:
        with self._lock:
            if self._draining:
                return
            self.busy += 1
        try:
            errand(self, pk)
        finally:
            with self._lock:
                self.busy -= 1

    def send_call(self, pk: int) -> None:
        if claim := self.writer.do(claims.claim_calls, (pk, self.worker)):
            self._save({pk: _attempted(lambda: self._complete(claim))})

    def _complete(self, claim: claims.Claim) -> Reply:
        provider = connect(catalogue.endpoint(claim.model))
        if claim.watched_as is None:
            return provider.complete(claim.request)
        with self.streams.watching(claim.watched_as) as stream:
            return provider.complete(claim.request, stream.add)

    def submit_job(self, pk: int) -> None:
        if not (claimed := self.writer.do(claims.claim_jobs, (pk, self.worker))):
            return
        job, calls = claimed
        requests = {_key(call): claim.request for call, claim in calls.items()}
        submitted = _attempted(lambda: _remote(job).submit(requests))
        if isinstance(submitted, ProviderError):
            self._save(dict.fromkeys(calls, submitted))
        else:
            self.writer.do(jobs.record_submissions, (pk, submitted))

    def poll_job(self, pk: int) -> None:
        if not (loaded := self.writer.do(jobs.load, pk)):
            return
        job, awaiting = loaded
        try:
            self._collect(job, awaiting)
        except ProviderError as error:  # It is polled again when next due.
            if error.fault in (Fault.BAD_KEY, Fault.NO_CREDIT):
                self.writer.do(jobs.pause_models, (job.model_id, error.message))
            elif error.status == HTTPStatus.NOT_FOUND and self.writer.do(jobs.note_missing, pk):
                self._save(
                    dict.fromkeys(
                        awaiting, ProviderError(Fault.BROKEN, "The provider no longer has this job.")
                    )
                )
                self.writer.do(jobs.close, pk)

    def _collect(self, job: RemoteJob, awaiting: list[int]) -> None:
        remote = _remote(job)
        if awaiting:
            results = remote.collect(job.provider_id, [_key(call) for call in awaiting])
            if results is None:
                if job.cancel_wanted:
                    remote.cancel(job.provider_id)
                return
            self._save({call: results[_key(call)] for call in awaiting})
        remote.forget(job.provider_id)
        self.writer.do(jobs.close, job.pk)

    def _save(self, results: Mapping[int, Reply | ProviderError]) -> None:
        try:
            self.writer.do(_save_all, results)
        except Exception as error:
            logger.exception("A response could not be stored.")
            unstorable = ProviderError(
                Fault.BROKEN, f"The response could not be stored: {type(error).__name__}."
            )
            self.writer.do(_save_all, dict.fromkeys(results, unstorable))
        self._on_saved()


def _save_all(groups: Sequence[Mapping[int, Reply | ProviderError]]) -> list[None]:
    outcomes.save([outcomes.Ending(*ending) for results in groups for ending in results.items()])
    return [None] * len(groups)


def _attempted(request: Callable[[], T]) -> T | ProviderError:
    """Whatever goes wrong, the call must end; and what is not understood may have been billed."""
    try:
        return request()
    except ProviderError as error:
        return error
    except Exception as error:
        logger.exception("A call failed in a way that its adapter does not know.")
        return ProviderError(Fault.BROKEN, f"The call failed unexpectedly: {type(error).__name__}.")


def _remote(job: RemoteJob) -> RemoteJobs:
    provider = connect(catalogue.endpoint(job.model))
    remote = provider.batches if job.is_batch else provider.background
    assert remote is not None  # The dispatcher makes jobs only for providers that take them.
    return remote


def _key(call: int) -> str:
    return f"call{call}"
