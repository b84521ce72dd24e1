"""OpenAI's background responses and batches."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from evaluations.providers.base import Fault, ProviderError, Request
from evaluations.providers.drafts import Json, member
from evaluations.providers.faults import error_in_batch, error_of_status
from evaluations.providers.jobs import Jobs, Result, checked_id, not_run

if TYPE_CHECKING:
    from evaluations.providers.openai_responses import OpenAIResponses  # noqa: F401


class BackgroundResponses(Jobs["OpenAIResponses"]):
    path = "/responses"
    max_requests = 1
    max_bytes = 50_000_000

    def _create(self, requests: Mapping[str, Request]) -> Json:
        (request,) = requests.values()
        # Unless it is stored, a result is gone some ten minutes after it is ready.
        options = {"background": True, "store": True}
        return self._adapter.create(request, lambda body: self._sdk.post(self.path, body | options))

    def _results(self, job: Json, keys: Sequence[str]) -> Mapping[str, Result] | None:
        if job["status"] not in ("completed", "incomplete", "failed", "cancelled"):
            return None
        return dict.fromkeys(keys, self._read(job))


class OpenAIBatches(Jobs["OpenAIResponses"]):
    path = "/batches"
    max_requests = 50_000
    max_bytes = 200_000_000

    def _create(self, requests: Mapping[str, Request]) -> Json:
        url = "/v1/responses"
        file_id = self._upload(
            [
                {"custom_id": key, "method": "POST", "url": url, "body": self._adapter.body(request)}
                for key, request in requests.items()
            ]
        )
        try:
            return self._sdk.post(
                self.path, {"input_file_id": file_id, "endpoint": url, "completion_window": "24h"}
            )
        except Exception:
            with suppress(ProviderError):
                self._delete_file(file_id)
            raise

    def _upload(self, lines: list[Json]) -> str:
        content = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()
        try:
            with self._adapter.guard():
                return checked_id(
                    self._sdk.upload("/files", {"purpose": "batch"}, "batch.jsonl", content)["id"]
                )
        except ProviderError as error:
            if error.fault is not Fault.BROKEN:
                raise
            # No batch exists yet, so nothing can have been billed.
            raise ProviderError(
                Fault.SERVER_ERROR, f"The batch could not be uploaded. {error.message}"
            ) from None

    def _results(self, job: Json, keys: Sequence[str]) -> Mapping[str, Result] | None:
        results: dict[str, Result]
        match job["status"]:
            case "completed":
                results = {}
            case "expired" | "cancelled":
                results = dict.fromkeys(keys, not_run())
            case "failed" if not job.get("in_progress_at"):  # It did not pass validation.
                results = dict.fromkeys(
                    keys, error_in_batch(member(job, "errors", "data"), default_status=400)
                )
            case "failed":
                results = {}
            case _:
                return None
        for file_id in _files(job, "output_file_id", "error_file_id"):
            for line in self._sdk.json_lines(f"/files/{file_id}/content"):
                results[line["custom_id"]] = self._result(line)
        return results

    def _result(self, line: Json) -> Result:
        status, body = member(line, "response", "status_code"), member(line, "response", "body")
        if member(line, "error", "code") in ("batch_expired", "batch_cancelled"):
            return not_run()
        if not isinstance(status, int):
            return error_in_batch(line.get("error"), default_status=504)
        if status == 200:
            return self._read(body)
        error = error_of_status(status, body)
        return (
            ProviderError(Fault.NOT_RUN, error.message) if self._adapter.gives_up_summaries(error) else error
        )

    def forget(self, job_id: str) -> None:
        """A batch itself cannot be deleted, but its files hold all the text."""
        with self._ignoring(404):
            job = self._sdk.get(self._path(job_id))
            for file_id in _files(job, "input_file_id", "output_file_id", "error_file_id"):
                self._delete_file(file_id)

    def _delete_file(self, file_id: str) -> None:
        with self._ignoring(404):
            self._sdk.delete(f"/files/{file_id}")


def _files(job: Json, *names: str) -> list[str]:
    return [checked_id(job[name]) for name in names if job.get(name)]
