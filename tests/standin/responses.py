"""OpenAI's Responses API."""

import time
from itertools import count

from tests.standin.protocol import Protocol, last_user_turn, named_event, new_id

ERRORS = {
    "rate-limited": (429, "tokens", "rate_limit_exceeded", "Rate limit reached on tokens per min"),
    "overloaded": (503, "server_error", None, "The engine is currently overloaded"),
    "bad-key": (401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided"),
    "no-credit": (429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota"),
    "unknown-model": (400, "invalid_request_error", "model_not_found", "The model does not exist"),
    "too-long": (400, "invalid_request_error", "context_length_exceeded", "The input is too large"),
    "server-error": (500, "server_error", None, "The server had an error"),
}


class Responses(Protocol):
    provider = "openai"

    def prompt(self, body):
        turns = body["input"]
        return turns if isinstance(turns, str) else last_user_turn(turns)["content"]

    def reply(self, model, answer):
        response = unfinished_response(model, "completed")
        if answer.stop == "cut-off":
            response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
        if answer.reasoning:
            summary = [{"type": "summary_text", "text": answer.reasoning}]
            response["output"].append({"id": "rs_1", "type": "reasoning", "summary": summary})
        if answer.stop == "refused":
            response["output"].append(_message({"type": "refusal", "refusal": answer.text}))
        elif answer.text:
            response["output"].append(
                _message({"type": "output_text", "text": answer.text, "annotations": []})
            )
        if answer.report_usage:
            response["usage"] = {
                "input_tokens": answer.input_tokens,
                "input_tokens_details": {"cached_tokens": 0},
                "output_tokens": answer.output_tokens,
                "output_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
                "total_tokens": answer.input_tokens + answer.output_tokens,
            }
        return response

    def stream(self, seen, answer):
        numbers = count()

        def event(name, **fields):
            return named_event(f"response.{name}", sequence_number=next(numbers), **fields)

        response = self.reply(seen.model, answer)
        opening = event("created", response=unfinished_response(seen.model, "in_progress", id=response["id"]))
        deltas = []
        for index, item in enumerate(response["output"]):
            if item["type"] == "reasoning":
                name, pieces, part = "reasoning_summary_text", answer.reasoning_pieces, "summary"
            else:
                name, pieces, part = item["content"][0]["type"], answer.text_pieces, "content"
            place = {"item_id": item["id"], "output_index": index, f"{part}_index": 0}
            added = event("output_item.added", output_index=index, item=item | {part: []})
            events = [event(f"{name}.delta", delta=piece, **place) for piece in pieces] or [b""]
            events[0] = added + events[0]
            events[-1] += event("output_item.done", output_index=index, item=item)
            deltas += events
        return opening, deltas, event(response["status"], response=response)

    def error(self, failure):
        status, kind, code, message = ERRORS[failure.kind]
        return status, {"error": {"message": message, "type": kind, "param": None, "code": code}}

    def error_in_body(self):
        error = {"code": "server_error", "message": "The model failed to generate a response"}
        return unfinished_response("model", "failed", error=error)

    def error_event(self):
        return named_event("response.failed", response=self.error_in_body())


def unfinished_response(model, status, **fields):
    return {
        "id": new_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "model": model,
        "status": status,
        "error": None,
        "incomplete_details": None,
        "output": [],
        "usage": None,
        **fields,
    }


def _message(part):
    return {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed", "content": [part]}
