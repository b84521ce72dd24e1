"""What runs with no connection open: OpenAI's background responses and batches, and Anthropic's batches."""

import json
import math
import time
from dataclasses import dataclass

from tests.standin.http import json_lines, json_response
from tests.standin.messages import Messages
from tests.standin.protocol import new_id
from tests.standin.responses import Responses, unfinished_response
from tests.standin.script import Answer, Failure, Raw, Seen


@dataclass
class Job:
    id: str
    items: dict[str, Seen]
    stopped_at: float = math.inf
    stopped_as: str = ""  # "cancelled" or "expired"
    files: dict[str, str | None] | None = None  # Those of an OpenAI batch.
    download: Raw | None = None  # The results of an Anthropic batch.

    def finished(self, seen):
        return seen.at + seen.result.delay <= min(time.monotonic(), self.stopped_at)

    @property
    def running(self):
        return not self.stopped_as and not all(map(self.finished, self.items.values()))

    def stop(self, reason):
        if self.running:
            self.stopped_at, self.stopped_as = time.monotonic(), reason

    def results(self):
        """In another order than they were sent, as the providers warn. A dropped item has no result."""
        return [item for item in reversed(self.items.items()) if _kind(item[1]) != "dropped"]


def _kind(seen):
    return seen.result.kind if isinstance(seen.result, Failure) else None


class Jobs:
    def __init__(self, see, stored):
        self.see = see
        self.stored = stored

    def store(self, request, job):
        self.stored[job.id] = job
        return self.retrieve(request, job.id)

    def cancel(self, request, job_id):
        self.stored[job_id].stop("cancelled")
        return self.retrieve(request, job_id)

    def delete(self, request, object_id):
        del self.stored[object_id]
        return json_response({"id": object_id, "deleted": True})


class BackgroundResponses(Jobs):
    protocol = Responses()

    def create(self, seen):
        if not isinstance(seen.result, Answer) and _kind(seen) != "error-in-body":
            return self.protocol.respond(seen)
        response = unfinished_response(seen.model, "queued")
        self.stored[response["id"]] = Job(response["id"], {"": seen})
        return json_response(response)

    def retrieve(self, request, job_id):
        job = self.stored[job_id]
        seen = job.items[""]
        if not job.finished(seen):
            response = unfinished_response(seen.model, "in_progress" if job.running else "cancelled")
        elif isinstance(seen.result, Answer):
            response = self.protocol.reply(seen.model, seen.result)
        else:
            response = self.protocol.error_in_body()
        return json_response(response | {"id": job_id})


class OpenAIBatches(Jobs):
    protocol = Responses()

    def upload(self, request):
        return json_response({"id": self._save(request.upload()), "object": "file", "purpose": "batch"})

    def download(self, request, file_id):
        return Raw(self.stored[file_id], headers={"content-type": "application/octet-stream"})

    def create(self, request):
        file_id = request.json()["input_file_id"]
        lines = map(json.loads, self.stored[file_id].splitlines())
        items = {line["custom_id"]: self.see(self.protocol, request, line["body"]) for line in lines}
        return self.store(request, Job(new_id("batch_"), items, files={"input_file_id": file_id}))

    def retrieve(self, request, job_id):
        job = self.stored[job_id]
        status = "in_progress" if job.running else job.stopped_as or "completed"
        if status != "in_progress" and "output_file_id" not in job.files:
            lines = {"output_file_id": [], "error_file_id": []}
            for key, seen in job.results():
                line = {"id": new_id("batch_req_"), "custom_id": key, **self._result(job, seen)}
                succeeded = line["response"] and line["response"]["status_code"] == 200
                lines["output_file_id" if succeeded else "error_file_id"].append(line)
            job.files |= {
                name: self._save(json_lines(rows)) if rows else None for name, rows in lines.items()
            }
        return json_response({"id": job_id, "object": "batch", "status": status, "errors": None, **job.files})

    def _result(self, job, seen):
        if not job.finished(seen):
            error = {"code": f"batch_{job.stopped_as}", "message": "This request could not be executed."}
            return {"response": None, "error": error}
        response = self.protocol.respond(seen)
        return {"response": {"status_code": response.status, "body": _parsed(response)}, "error": None}

    def _save(self, content):
        file_id = new_id("file-")
        self.stored[file_id] = content
        return file_id


class AnthropicBatches(Jobs):
    protocol = Messages()

    def create(self, request):
        entries = request.json()["requests"]
        items = {entry["custom_id"]: self.see(self.protocol, request, entry["params"]) for entry in entries}
        return self.store(request, Job(new_id("msgbatch_"), items))

    def retrieve(self, request, job_id):
        batch = {
            "id": job_id,
            "type": "message_batch",
            "processing_status": "in_progress",
            "results_url": None,
        }
        if not self.stored[job_id].running:
            url = f"http://{request.headers['host']}/anthropic/v1/messages/batches/{job_id}/results"
            batch |= {"processing_status": "ended", "results_url": url}
        return json_response(batch)

    def results(self, request, job_id):
        job = self.stored[job_id]
        if job.download is None:
            lines = [{"custom_id": key, "result": self._result(job, seen)} for key, seen in job.results()]
            job.download = Raw(json_lines(lines), headers={"content-type": "application/x-jsonl"})
        return job.download

    def _result(self, job, seen):
        if not job.finished(seen):
            return {"type": {"cancelled": "canceled", "expired": "expired"}[job.stopped_as]}
        if _kind(seen) == "gateway-timeout":
            return {"type": "errored", "error": self.protocol.error(seen.result)[1]}
        response = self.protocol.respond(seen)
        if response.status == 200:
            return {"type": "succeeded", "message": _parsed(response)}
        return {"type": "errored", "error": _parsed(response)}


def _parsed(response):
    try:
        return json.loads(response.body)
    except ValueError:
        return response.body.decode(errors="replace")
