"""What background responses and batches do alike."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from evaluations.providers.adapter import Adapter
from evaluations.providers.base import Fault, ProviderError, Reply, Request
from evaluations.providers.drafts import MAX_NAME_LENGTH, Draft, Json
from evaluations.providers.sdk import Sdk

A = TypeVar("A", bound=Adapter)
Result = Reply | ProviderError


class Jobs(ABC, Generic[A]):
    path: str
    max_requests: int
    max_bytes: int

    def __init__(self, adapter: A, sdk: Sdk) -> None:
        self._adapter = adapter
        self._sdk = sdk

    @abstractmethod
    def _create(self, requests: Mapping[str, Request]) -> Json: ...

    @abstractmethod
    def _results(self, job: Json, keys: Sequence[str]) -> Mapping[str, Result] | None: ...

    def submit(self, requests: Mapping[str, Request]) -> str:
        if not 0 < len(requests) <= self.max_requests:
            raise ProviderError(Fault.REJECTED, f"A job takes from 1 to {self.max_requests:,} requests.")
        with self._adapter.guard():
            job = self._create(requests)
            if job.get("error") and not job.get("id"):
                raise Draft().error(job)
            return checked_id(job["id"])

    def collect(self, job_id: str, keys: Sequence[str]) -> Mapping[str, Result] | None:
        with self._adapter.guard():
            results = self._results(self._sdk.get(self._path(job_id)), keys)
        if results is None:
            return None
        missing = ProviderError(Fault.BROKEN, "The batch ended without a result for this request.")
        chosen = {key: results.get(key, missing) for key in keys}
        return {
            key: result if isinstance(result, Reply) else self._adapter.presentable(result)
            for key, result in chosen.items()
        }

    def cancel(self, job_id: str) -> None:
        with self._ignoring(400, 404, 409):  # It has already ended.
            self._sdk.post(f"{self._path(job_id)}/cancel")

    def forget(self, job_id: str) -> None:
        with self._ignoring(404):
            self._sdk.delete(self._path(job_id))

    def _path(self, job_id: str) -> str:
        return f"{self.path}/{checked_id(job_id)}"

    def _read(self, document: Json) -> Result:
        """One request's result. An unreadable one must not cost the others."""
        draft = Draft()
        try:
            self._adapter.read(document, draft)
            return draft.reply()
        except Exception as error:
            return self._adapter.presentable(error)

    @contextmanager
    def _ignoring(self, *statuses: int) -> Iterator[None]:
        try:
            with self._adapter.guard():
                yield
        except ProviderError as error:
            if error.status not in statuses:
                raise


def checked_id(name: str) -> str:
    """The id of a job or file, which must be fit to store and to put in a path."""
    if not re.fullmatch(rf"\w[\w.:-]{{0,{MAX_NAME_LENGTH - 1}}}", name, re.ASCII):
        raise ProviderError(Fault.BROKEN, f"The provider gave an unusable id: {name!r}")
    return name


def not_run() -> ProviderError:
    return ProviderError(Fault.NOT_RUN, "The batch expired or was cancelled before this request was run.")
