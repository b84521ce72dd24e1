"""Anthropic's Messages API."""

from tests.standin.protocol import Protocol, named_event, new_id
from tests.standin.script import Failure

STOP_REASONS = {"finished": "end_turn", "cut-off": "max_tokens", "refused": "refusal"}
ERRORS = {
    "rate-limited": (429, "rate_limit_error", "This request would exceed your rate limit"),
    "overloaded": (529, "overloaded_error", "Overloaded"),
    "bad-key": (401, "authentication_error", "invalid x-api-key"),
    "no-credit": (400, "invalid_request_error", "Your credit balance is too low to access the API"),
    "unknown-model": (404, "not_found_error", "model: unknown"),
    "too-long": (400, "invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum"),
    "server-error": (500, "api_error", "Internal server error"),
    "gateway-timeout": (504, "timeout_error", "Request timed out"),
}


class Messages(Protocol):
    provider = "anthropic"

    def reply(self, model, answer):
        content = [{"type": "text", "text": answer.text}] if answer.text else []
        if answer.reasoning:
            content.insert(0, {"type": "thinking", "thinking": answer.reasoning, "signature": "c2ln"})
        message = {
            "id": new_id("msg_"),
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": content,
            "stop_reason": STOP_REASONS[answer.stop],
            "stop_sequence": None,
        }
        if answer.report_usage:
            message["usage"] = {"input_tokens": answer.input_tokens, **_output_usage(answer)}
        return message

    def stream(self, seen, answer):
        message = self.reply(seen.model, answer)
        start = message | {"content": [], "stop_reason": None}
        end = {"delta": {"stop_reason": message["stop_reason"], "stop_sequence": None}}
        if answer.report_usage:
            start["usage"] = {"input_tokens": answer.input_tokens, "output_tokens": 1}
            end["usage"] = _output_usage(answer)
        deltas = []
        for index, block in enumerate(message["content"]):
            kind = block["type"]
            events = [
                named_event("content_block_delta", index=index, delta={"type": f"{kind}_delta", kind: piece})
                for piece in (answer.text_pieces if kind == "text" else answer.reasoning_pieces)
            ]
            empty = {"type": kind, kind: ""}
            events[0] = named_event("content_block_start", index=index, content_block=empty) + events[0]
            events[-1] += named_event("content_block_stop", index=index)
            deltas += events
        opening = named_event("message_start", message=start) + named_event("ping")
        return opening, deltas, named_event("message_delta", **end) + named_event("message_stop")

    def error(self, failure):
        status, kind, message = ERRORS[failure.kind]
        return status, {"type": "error", "error": {"type": kind, "message": message}}

    def error_event(self):
        return named_event("error", error=self.error(Failure("overloaded"))[1]["error"])


def _output_usage(answer):
    details = {"thinking_tokens": answer.reasoning_tokens}
    return {"output_tokens": answer.output_tokens, "output_tokens_details": details}
