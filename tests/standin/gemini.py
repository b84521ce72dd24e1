"""Gemini's generateContent."""

from tests.standin.protocol import Protocol, data_event, last_user_turn, new_id

FINISH_REASONS = {"finished": "STOP", "cut-off": "MAX_TOKENS", "refused": "SAFETY"}
ERRORS = {
    "rate-limited": (
        429,
        "RESOURCE_EXHAUSTED",
        "You exceeded your current quota, check your billing details",
    ),
    "overloaded": (503, "UNAVAILABLE", "The model is overloaded"),
    "bad-key": (400, "INVALID_ARGUMENT", "API key not valid"),
    "no-credit": (429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted"),
    "unknown-model": (404, "NOT_FOUND", "The model is not found"),
    "too-long": (400, "INVALID_ARGUMENT", "The input token count exceeds the maximum number of tokens"),
    "server-error": (500, "INTERNAL", "An internal error has occurred"),
}
RPC = "type.googleapis.com/google.rpc."


class GenerateContent(Protocol):
    provider = "gemini"

    def prompt(self, body):
        return "".join(part["text"] for part in last_user_turn(body["contents"])["parts"])

    def reply(self, model, answer):
        parts = [{"text": answer.reasoning, "thought": True}] if answer.reasoning else []
        return _last(_envelope(model), [*parts, {"text": answer.text}], answer)

    def stream(self, seen, answer):
        envelope = _envelope(seen.model)
        so_far = {"usageMetadata": {"promptTokenCount": answer.input_tokens}} if answer.report_usage else {}
        parts = [{"text": piece, "thought": True} for piece in answer.reasoning_pieces]
        parts += [{"text": piece} for piece in answer.text_pieces]
        deltas = [data_event({**envelope, **so_far, "candidates": [_candidate([part])]}) for part in parts]
        return b"", deltas, data_event(_last(envelope, [{"text": ""}], answer))

    def error(self, failure):
        status, name, message = ERRORS[failure.kind]
        details = []
        if failure.kind == "bad-key":
            details.append({"@type": RPC + "ErrorInfo", "reason": "API_KEY_INVALID"})
        if failure.retry_after is not None:
            details.append({"@type": RPC + "RetryInfo", "retryDelay": f"{failure.retry_after:g}s"})
        return status, {"error": {"code": status, "message": message, "status": name, "details": details}}

    def retry_headers(self, failure):
        return {}


def _envelope(model):
    return {"responseId": new_id(""), "modelVersion": model}


def _candidate(parts):
    return {"index": 0, "content": {"role": "model", "parts": parts}}


def _last(envelope, parts, answer):
    response = {**envelope, "candidates": [_candidate(parts) | {"finishReason": FINISH_REASONS[answer.stop]}]}
    if answer.report_usage:
        counts = {
            "promptTokenCount": answer.input_tokens,
            "candidatesTokenCount": answer.output_tokens - answer.reasoning_tokens,
            "thoughtsTokenCount": answer.reasoning_tokens,
            "totalTokenCount": answer.input_tokens + answer.output_tokens,
        }
        response["usageMetadata"] = {name: count for name, count in counts.items() if count}
    return response
