"""Any server that speaks OpenAI's chat completions."""

from urllib.parse import urlsplit

from openai import OpenAI

from evaluations.providers.adapter import Adapter, Documents, turns
from evaluations.providers.base import Endpoint, Request, Stop
from evaluations.providers.drafts import Draft, Json, is_count, member
from evaluations.providers.sdk import Sdk

STOPS = {
    **dict.fromkeys(["stop", "eos", "eos_token", "end_turn", "stop_sequence", "tool_calls"], Stop.FINISHED),
    **dict.fromkeys(["length", "model_length", "max_tokens", "repetition"], Stop.CUT_OFF),
    **dict.fromkeys(["content_filter", "refusal"], Stop.REFUSED),
}


class ChatCompletions(Adapter):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._sdk = Sdk(OpenAI, endpoint)
        self._is_openrouter = f".{urlsplit(endpoint.base_url).hostname}".endswith(".openrouter.ai")

    def body(self, request: Request, *, stream: bool) -> Json:
        body: Json = {"model": request.model_id, "messages": turns(request), "max_tokens": request.max_tokens}
        if stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        if self._is_openrouter:
            body["provider"] = {"data_collection": "deny"}
            if request.effort:
                body["reasoning"] = {"effort": request.effort}
        elif request.effort:
            body["reasoning_effort"] = request.effort
        return body

    def send(self, request: Request, *, stream: bool, seconds: float) -> Documents:
        return self._sdk.generate("/chat/completions", self.body(request, stream=stream), seconds)

    def read(self, document: Json, draft: Draft) -> None:
        draft.identify(document.get("id"), document.get("model"))
        choice = (document.get("choices") or [{}])[0]
        is_whole = "delta" not in choice and bool(choice.get("message"))
        message = choice.get("message" if is_whole else "delta") or {}
        if refusal := message.get("refusal"):
            draft.notes["refused"] = True
        draft.add(
            message.get("content") or refusal, message.get("reasoning_content") or message.get("reasoning")
        )
        for part in (document, choice):
            if part.get("error"):
                raise draft.error(part)
        if reason := choice.get("finish_reason") or (is_whole and "stop"):
            draft.finish("refusal" if draft.notes.get("refused") else reason, STOPS)
        if draft.stop and document.get("usage"):
            _count(document["usage"], draft)


def _count(usage: object, draft: Draft) -> None:
    prompt, completion, total = (
        member(usage, f"{name}_tokens") for name in ("prompt", "completion", "total")
    )
    if is_count(prompt) and is_count(completion) and is_count(total):
        # xAI bills reasoning, but counts it in the total alone.
        completion = max(completion, total - prompt)
    reasoning = member(usage, "completion_tokens_details", "reasoning_tokens")
    draft.count(inputs=[prompt], outputs=[completion], reasoning=reasoning)
