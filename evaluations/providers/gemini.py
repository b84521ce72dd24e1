"""Gemini's generateContent."""

import re
from contextlib import closing

from google.genai import Client, errors
from google.genai.client import DebugConfig
from google.genai.types import HttpOptions

from evaluations.providers.adapter import Adapter, Documents, turns
from evaluations.providers.base import Endpoint, Fault, ProviderError, Request, Stop
from evaluations.providers.drafts import Draft, Json, member
from evaluations.providers.transport import PLACEHOLDER_KEY, http_client, parse_json

STOPS = {
    "STOP": Stop.FINISHED,
    **dict.fromkeys(["MAX_TOKENS", "CONTINUATION"], Stop.CUT_OFF),
    **dict.fromkeys(
        ["SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"],
        Stop.REFUSED,
    ),
}

# Gemini 2.5 has no thinking levels. Each of these budgets is within the range of all its models.
BUDGETS = {"minimal": 512, "low": 1024, "medium": 8192, "high": 24576, "xhigh": 24576}


class Gemini(Adapter):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        http = http_client(endpoint, key_header="x-goog-api-key")
        self._client = Client(
            vertexai=False,
            api_key=PLACEHOLDER_KEY,
            debug_config=DebugConfig(client_mode=None),
            http_options=HttpOptions(base_url=endpoint.base_url, api_version="v1", httpx_client=http),
        )
        # The layer beneath `Client.models`, which would validate every event and send follow-up requests.
        self._api = self._client._api_client

    def send(self, request: Request, *, stream: bool, seconds: float) -> Documents:
        model = request.model_id.removeprefix("models/")
        if not re.fullmatch(r"[\w.-]+", model, re.ASCII):
            raise ProviderError(Fault.MISCONFIGURED, f"{request.model_id!r} is not the id of a Gemini model.")
        body, options = _body(request, model), HttpOptions(timeout=int(seconds * 1000))
        if not stream:
            yield parse_json(
                self._api.request("post", f"models/{model}:generateContent", body, options).body or ""
            )
            return
        path = f"models/{model}:streamGenerateContent?alt=sse"
        try:
            with closing(self._api.request_streamed("post", path, body, options)) as events:
                for event in events:
                    yield parse_json(event.body or "")
        except errors.APIError as error:
            yield {"error": error.details.get("error", error.details)}

    def read(self, document: Json, draft: Draft) -> None:
        if document.get("error"):
            raise draft.error(document)
        draft.output_began = True
        draft.identify(document.get("responseId"), document.get("modelVersion"))
        candidate = (document.get("candidates") or [{}])[0]
        for part in member(candidate, "content", "parts") or []:
            if part.get("thought"):
                draft.add(reasoning=part.get("text"))
            else:
                draft.add(text=part.get("text"))
        if reason := candidate.get("finishReason"):
            draft.finish(reason, STOPS)
        elif member(document, "promptFeedback", "blockReason"):
            draft.stop = Stop.REFUSED
        if draft.stop and isinstance(usage := document.get("usageMetadata"), dict):
            thoughts = usage.get("thoughtsTokenCount", 0)  # A count of zero is left out.
            outputs = [usage.get("candidatesTokenCount", 0), thoughts]
            draft.count(inputs=[usage.get("promptTokenCount")], outputs=outputs, reasoning=thoughts)


def _body(request: Request, model: str) -> Json:
    config: Json = {"maxOutputTokens": request.max_tokens}
    if request.effort in BUDGETS and model.startswith("gemini-2.5"):
        config["thinkingConfig"] = {"includeThoughts": True, "thinkingBudget": BUDGETS[request.effort]}
    elif request.effort:
        config["thinkingConfig"] = {"includeThoughts": True, "thinkingLevel": request.effort.upper()}
    contents = [
        {"role": "user" if turn["role"] == "user" else "model", "parts": [{"text": turn["content"]}]}
        for turn in turns(request)
    ]
    return {"contents": contents, "generationConfig": config, "store": False}
