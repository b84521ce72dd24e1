"""A reply while it is being read, in terms that no longer depend on the provider."""

import logging
from collections.abc import Mapping
from typing import Any, TypeGuard

from evaluations.providers.base import Fault, OnDelta, ProviderError, Reply, Stop, Usage
from evaluations.providers.faults import error_in_reply

logger = logging.getLogger(__name__)

Json = dict[str, Any]

MAX_NAME_LENGTH = 200
MAX_TOKEN_COUNT = 10_000_000


def storable(text: str) -> str:
    """Text that SQLite and PostgreSQL accept: surrogates are paired up or replaced, and NUL is replaced."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "\ufffd")


def member(document: object, *path: str) -> Any:
    """The value at this path, or None. For what a reply can do without, whatever its shape."""
    for name in path:
        document = document.get(name) if isinstance(document, dict) else None
    return document


def is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value <= MAX_TOKEN_COUNT


class _Text:
    def __init__(self) -> None:
        self._encoded = bytearray()  # A list of one-token strings would take ten times the memory.
        self._held = ""  # The first half of a surrogate pair, until its second half comes.

    def add(self, piece: str) -> str:
        piece, self._held = self._held + piece, ""
        if "\ud800" <= piece[-1] <= "\udbff":
            piece, self._held = piece[:-1], piece[-1]
        piece = storable(piece)
        self._encoded += piece.encode()
        return piece

    def __str__(self) -> str:
        return self._encoded.decode() + storable(self._held)


class Draft:
    def __init__(self, on_delta: OnDelta | None = None) -> None:
        self.output_began = False
        self.stop: Stop | None = None  # Set once the text is known to be whole.
        self.ended = False  # Nothing more will come, not even the usage.
        self.notes: Json = {}  # What a reader carries from one event to the next.
        self._on_delta = on_delta
        self._text, self._reasoning = _Text(), _Text()
        self._usage: Usage | None = None
        self._provider_id = self._served_model = ""

    def add(self, text: str | None = None, reasoning: str | None = None) -> None:
        if not text and not reasoning:
            return
        self.output_began = True
        text = self._text.add(text) if text else ""
        reasoning = self._reasoning.add(reasoning) if reasoning else ""
        if self._on_delta and (text or reasoning):
            try:
                self._on_delta(text, reasoning)
            except ProviderError:
                raise
            except Exception:
                logger.exception("Could not show a partial reply. The call goes on.")
                self._on_delta = None

    def replace(self, text: str, reasoning: str) -> None:
        """Take the provider's final copy in place of what was streamed, unless the copy is empty."""
        streamed_text, streamed_reasoning = str(self._text), str(self._reasoning)
        if streamed_text or streamed_reasoning:
            self._on_delta = None
        self._text, self._reasoning = _Text(), _Text()
        self.add(text or streamed_text, reasoning or streamed_reasoning)

    def identify(self, provider_id: object, served_model: object) -> None:
        self._provider_id = self._provider_id or _name(provider_id)
        self._served_model = self._served_model or _name(served_model)

    def count(self, *, inputs: list[object], outputs: list[object], reasoning: object) -> None:
        """Record the usage, each side as a sum, unless it is absurd."""
        self._usage = None
        input_tokens, output_tokens = _total(inputs), _total(outputs)
        if input_tokens and output_tokens is not None:
            reasoning_tokens = min(reasoning, output_tokens) if is_count(reasoning) else 0
            self._usage = Usage(input_tokens, output_tokens, reasoning_tokens)

    def finish(self, reason: object, stops: Mapping[str, Stop]) -> None:
        if str(reason) not in stops:
            raise ProviderError(
                Fault.BROKEN, f"The provider stopped the reply, giving the reason {reason!r}."
            )
        self.stop = stops[str(reason)]

    def error(self, body: object) -> ProviderError:
        billed = bool(member(body, "usage"))
        return error_in_reply(body, output_began=self.output_began or billed)

    def reply(self) -> Reply:
        if self.stop is None:
            raise ProviderError(Fault.BROKEN, "The reply ended before the provider said it was complete.")
        text, reasoning = str(self._text), str(self._reasoning)
        uncounted = self._usage and not self._usage.output_tokens and (text or reasoning)
        usage = None if uncounted else self._usage
        return Reply(text, reasoning, self.stop, usage, self._provider_id, self._served_model)


def _name(value: object) -> str:
    return storable(value[:MAX_NAME_LENGTH]) if isinstance(value, str) else ""


def _total(counts: list[object]) -> int | None:
    valid = [count for count in counts if is_count(count)]
    return sum(valid) if len(valid) == len(counts) else None
