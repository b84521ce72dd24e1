"""OpenAI's Responses API."""

from collections.abc import Callable
from typing import TypeVar

from openai import OpenAI

from evaluations.providers.adapter import Adapter, Documents, turns
from evaluations.providers.base import Endpoint, Fault, ProviderError, Request, Stop
from evaluations.providers.drafts import Draft, Json, member
from evaluations.providers.openai_jobs import BackgroundResponses, OpenAIBatches
from evaluations.providers.sdk import Sdk

T = TypeVar("T")

STOPS = {"completed": Stop.FINISHED, "incomplete": Stop.CUT_OFF, "refusal": Stop.REFUSED}


class OpenAIResponses(Adapter):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._sdk = Sdk(OpenAI, endpoint)
        self._summaries = True
        self.background = BackgroundResponses(self, self._sdk)
        self.batches = OpenAIBatches(self, self._sdk)

    def body(self, request: Request) -> Json:
        body: Json = {
            "model": request.model_id,
            "input": turns(request),
            "max_output_tokens": request.max_tokens,
            "store": False,
        }
        if request.effort:
            body["reasoning"] = {"effort": request.effort}
            if self._summaries and request.effort != "none":
                body["reasoning"]["summary"] = "auto"
        return body

    def send(self, request: Request, *, stream: bool, seconds: float) -> Documents:
        return self.create(
            request, lambda body: self._sdk.generate("/responses", body | {"stream": stream}, seconds)
        )

    def create(self, request: Request, post: Callable[[Json], T]) -> T:
        try:
            return post(self.body(request))
        except ProviderError as error:
            if not self.gives_up_summaries(error):
                raise
        return post(self.body(request))

    def gives_up_summaries(self, error: ProviderError) -> bool:
        """Only verified organisations may ask for reasoning summaries. Others get a 400, which is free."""
        refused = error.status == 400 and "reasoning summaries" in error.message
        if refused:
            self._summaries = False
        return refused

    def read(self, document: Json, draft: Draft) -> None:
        match document.get("type"):
            case "response.output_text.delta" | "response.refusal.delta":
                draft.add(text=document["delta"])
            case "response.reasoning_summary_text.delta" | "response.reasoning_text.delta":
                draft.add(reasoning=document["delta"])
            case "response.output_item.added":
                draft.output_began = True
            case "response.completed" | "response.incomplete" | "response.failed":
                _read_response(document["response"], draft)
            case "error":
                raise draft.error(document)
            case None:
                _read_response(document, draft)


def _read_response(response: Json, draft: Draft) -> None:
    if response.get("error"):
        draft.output_began |= bool(response.get("output"))
        raise draft.error(response)
    if response["status"] == "cancelled":
        raise ProviderError(Fault.BROKEN, "The request was cancelled while the model may have been working.")
    messages, thoughts, refused = [], [], False
    for item in response["output"]:
        parts = item.get("content") or []
        if item["type"] == "message":
            messages.append("".join(part.get("text") or part.get("refusal") or "" for part in parts))
            refused |= any(part["type"] == "refusal" for part in parts)
        elif item["type"] == "reasoning":
            thoughts += [part["text"] for part in parts or item.get("summary") or []]
    draft.replace("\n\n".join(messages), "\n\n".join(thoughts))
    draft.identify(response.get("id"), response.get("model"))
    usage = response.get("usage")
    draft.count(
        inputs=[member(usage, "input_tokens")],
        outputs=[member(usage, "output_tokens")],
        reasoning=member(usage, "output_tokens_details", "reasoning_tokens"),
    )
    refused |= member(response, "incomplete_details", "reason") == "content_filter"
    draft.finish("refusal" if refused else response["status"], STOPS)
    draft.ended = True
