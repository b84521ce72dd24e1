"""Requests through the OpenAI and Anthropic SDKs, which share one design.

Their generic methods return the raw response. The typed ones would build a model of every event.
"""

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import httpx2

from evaluations.providers.adapter import Documents, documents_in, json_body
from evaluations.providers.base import Endpoint
from evaluations.providers.drafts import Json
from evaluations.providers.transport import PLACEHOLDER_KEY, http_client, parse_json

if TYPE_CHECKING:
    from anthropic import Anthropic
    from openai import OpenAI

POLL_SECONDS = 60.0
TRANSFER_SECONDS = 1800.0


class Sdk:
    def __init__(self, client_class: "type[OpenAI | Anthropic]", endpoint: Endpoint, **options: Any) -> None:
        self._client: Any = client_class(
            http_client=http_client(endpoint),
            base_url=endpoint.base_url,
            api_key=PLACEHOLDER_KEY,
            max_retries=0,
            timeout=POLL_SECONDS,
            **options,
        )

    def generate(self, path: str, body: Json, seconds: float) -> Documents:
        options = {"timeout": seconds}
        return documents_in(self._client.post(path, body=body, options=options, **_UNREAD))

    def get(self, path: str) -> Json:
        return json_body(self._client.get(path, **_UNREAD))

    def post(self, path: str, body: Json | None = None) -> Json:
        return json_body(self._client.post(path, body=body, options={"timeout": TRANSFER_SECONDS}, **_UNREAD))

    def delete(self, path: str) -> Json:
        return json_body(self._client.delete(path, cast_to=httpx2.Response))

    def upload(self, path: str, fields: Json, name: str, content: bytes) -> Json:
        options = {"timeout": TRANSFER_SECONDS, "headers": {"Content-Type": "multipart/form-data"}}
        files = [("file", (name, content))]
        return json_body(self._client.post(path, body=fields, files=files, options=options, **_UNREAD))

    def json_lines(self, path: str) -> Iterator[Json]:
        options = {"timeout": TRANSFER_SECONDS, "headers": {"Accept": "application/binary"}}
        with closing(self._client.get(path, options=options, **_UNREAD)) as response:
            # Not iter_lines(), which also splits at Unicode line separators inside a JSON string.
            line = bytearray()
            for chunk in response.iter_bytes():
                *ends, rest = chunk.split(b"\n")
                for end in ends:
                    yield from _parsed(line + end)
                    line.clear()
                line += rest
            yield from _parsed(line)


_UNREAD = {"cast_to": httpx2.Response, "stream": True}


def _parsed(line: bytearray) -> list[Json]:
    return [parse_json(line.decode(errors="replace"))] if line.strip() else []
