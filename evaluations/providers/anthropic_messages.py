"""Anthropic's Messages API, and its batches."""

import re
from collections.abc import Mapping, Sequence

from anthropic import Anthropic

from evaluations.providers.adapter import Adapter, Documents, turns
from evaluations.providers.base import Endpoint, Request, Stop
from evaluations.providers.drafts import Draft, Json, member
from evaluations.providers.faults import error_in_batch
from evaluations.providers.jobs import Jobs, Result, not_run
from evaluations.providers.sdk import Sdk

STOPS = {
    **dict.fromkeys(["end_turn", "stop_sequence", "tool_use"], Stop.FINISHED),
    **dict.fromkeys(["max_tokens", "model_context_window_exceeded", "pause_turn"], Stop.CUT_OFF),
    "refusal": Stop.REFUSED,
}

# Models up to Claude 4.5 cannot think adaptively. They get a share of the token limit.
BUDGETED_MODELS = re.compile(r"claude-(3-.*|[a-z]+-4(-[015])?(-\d{8})?)")
BUDGET_SHARES = {"low": 0.2, "medium": 0.4, "high": 0.6, "xhigh": 0.8, "max": 0.9}
SMALLEST_BUDGET = 1024


class AnthropicMessages(Adapter):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._sdk = Sdk(Anthropic, endpoint, open_telemetry=False)
        self.batches = AnthropicBatches(self, self._sdk)

    def body(self, request: Request) -> Json:
        body: Json = {"model": request.model_id, "messages": turns(request), "max_tokens": request.max_tokens}
        if request.effort in BUDGET_SHARES and BUDGETED_MODELS.fullmatch(request.model_id):
            budget = max(SMALLEST_BUDGET, int(request.max_tokens * BUDGET_SHARES[request.effort]))
            body["thinking"] = {"type": "enabled", "budget_tokens": budget}
        elif request.effort:
            body["thinking"] = {"type": "adaptive", "display": "summarized"}
            body["output_config"] = {"effort": request.effort}
        return body

    def send(self, request: Request, *, stream: bool, seconds: float) -> Documents:
        return self._sdk.generate("/v1/messages", self.body(request) | {"stream": stream}, seconds)

    def read(self, document: Json, draft: Draft) -> None:
        match document.get("type"):
            case "content_block_delta":
                _add(document["delta"], draft)
            case "content_block_start":
                draft.output_began = True
                _add(document["content_block"], draft)
            case "message_start":
                message = document["message"]
                draft.identify(message.get("id"), message.get("model"))
                draft.notes["usage"] = _reported(message) | {
                    "output_tokens": None
                }  # Only a first token so far.
            case "message_delta":
                draft.output_began = True
                draft.notes["usage"] = draft.notes.get("usage", {}) | _reported(document)
                draft.notes["stop_reason"] = document["delta"].get("stop_reason")
            case "message_stop":
                _finish(draft.notes, draft)
            case "message":
                draft.identify(document.get("id"), document.get("model"))
                for block in document["content"]:
                    _add(block, draft)
                _finish(document, draft)
            case _ if document.get("error"):
                raise draft.error(document)


def _add(block: Json, draft: Draft) -> None:
    draft.add(block.get("text"), block.get("thinking"))


def _reported(document: Json) -> Json:
    usage = document.get("usage")
    return (
        {name: count for name, count in usage.items() if count is not None} if isinstance(usage, dict) else {}
    )


def _finish(message: Json, draft: Draft) -> None:
    usage = _reported(message)
    cached = [usage.get(f"cache_{kind}_input_tokens", 0) for kind in ("creation", "read")]
    draft.count(
        inputs=[usage.get("input_tokens"), *cached],
        outputs=[usage.get("output_tokens")],
        reasoning=member(usage, "output_tokens_details", "thinking_tokens"),
    )
    draft.finish(message.get("stop_reason"), STOPS)
    draft.ended = True


class AnthropicBatches(Jobs[AnthropicMessages]):
    path = "/v1/messages/batches"
    max_requests = 100_000
    max_bytes = 256_000_000

    def _create(self, requests: Mapping[str, Request]) -> Json:
        entries = [
            {"custom_id": key, "params": self._adapter.body(request)} for key, request in requests.items()
        ]
        return self._sdk.post(self.path, {"requests": entries})

    def _results(self, job: Json, keys: Sequence[str]) -> Mapping[str, Result] | None:
        if job["processing_status"] != "ended":
            return None
        # Not the job's results_url: the key goes to the configured address alone.
        lines = self._sdk.json_lines(f"{self._path(job['id'])}/results")
        return {line["custom_id"]: self._result(line.get("result")) for line in lines}

    def _result(self, result: object) -> Result:
        match member(result, "type"):
            case "canceled" | "expired":
                return not_run()
            case "errored":
                return error_in_batch(member(result, "error"), default_status=500)
        return self._read(member(result, "message"))
