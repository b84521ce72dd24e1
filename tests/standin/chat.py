"""Chat completions, as OpenAI-compatible servers speak them."""

import time

from tests.standin.protocol import Protocol, data_event, new_id

FINISH_REASONS = {"finished": "stop", "cut-off": "length", "refused": "content_filter"}
ERRORS = {
    "rate-limited": (429, "Rate limit exceeded"),
    "overloaded": (503, "The server is overloaded"),
    "bad-key": (401, "Invalid API key"),
    "no-credit": (402, "Insufficient credits"),
    "unknown-model": (404, "The model does not exist"),
    "too-long": (400, "This model's maximum context length is 4096 tokens"),
    "server-error": (500, "Internal server error"),
}


class ChatCompletions(Protocol):
    provider = "openai-compatible"

    def reply(self, model, answer):
        message = {"role": "assistant", "content": answer.text}
        if answer.reasoning:
            message["reasoning_content"] = answer.reasoning
        choice = {"index": 0, "message": message, "finish_reason": FINISH_REASONS[answer.stop]}
        return {**_envelope("chat.completion", model), "choices": [choice], "usage": _usage(answer)}

    def stream(self, seen, answer):
        envelope = _envelope("chat.completion.chunk", seen.model)

        def chunk(finish_reason=None, **delta):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            return data_event({**envelope, "choices": [choice], "usage": None})

        deltas = [chunk(reasoning_content=piece) for piece in answer.reasoning_pieces]
        deltas += [chunk(content=piece) for piece in answer.text_pieces]
        closing = chunk(FINISH_REASONS[answer.stop])
        if answer.report_usage and seen.body.get("stream_options", {}).get("include_usage"):
            closing += data_event({**envelope, "choices": [], "usage": _usage(answer)})
        return (
            b": keep-alive\n\n" + chunk(role="assistant", content=""),
            deltas,
            closing + b"data: [DONE]\n\n",
        )

    def error(self, failure):
        status, message = ERRORS[failure.kind]
        return status, {"error": {"code": status, "message": message}}


def _envelope(kind, model):
    return {"id": new_id("chatcmpl-"), "object": kind, "created": int(time.time()), "model": model}


def _usage(answer):
    if not answer.report_usage:
        return None
    return {
        "prompt_tokens": answer.input_tokens,
        "completion_tokens": answer.output_tokens,
        "total_tokens": answer.input_tokens + answer.output_tokens,
        "completion_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
    }
