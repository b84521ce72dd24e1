"""Saves each chat reply at most twice a second as it streams in, and hangs up if it was stopped."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db.models import F

from evaluations.models import ChatReply
from evaluations.providers import Fault, ProviderError
from evaluations.runner.grouping import GroupWriter

SAVE_SECONDS = 0.5


@dataclass(eq=False)
class Stream:
    call: int  # The reply's first call.
    text: list[str] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)
    saved_pieces: int = 0
    saved_at: float = 0
    stopped: bool = False

    def add(self, text: str, reasoning: str) -> None:
        """Never waits for the database, which would stall the provider's connection."""
        if self.stopped:
            raise ProviderError(Fault.BROKEN, "It was stopped.")
        self.reasoning.append(reasoning)
        self.text.append(text)

    @property
    def has_news(self) -> bool:
        return len(self.text) > self.saved_pieces


class Streams:
    def __init__(self, writer: GroupWriter) -> None:
        self._writer = writer
        self._open: set[Stream] = set()

    @contextmanager
    def watching(self, call: int) -> Iterator[Stream]:
        stream = Stream(call)
        self._open.add(stream)
        try:
            yield stream
        finally:
            self._open.discard(stream)
            if stream.has_news:  # If the call broke off, this is all that there will be.
                self._writer.do(_save, [stream])

    def save_due(self) -> None:
        due = [s for s in self._open.copy() if s.has_news and time.monotonic() - s.saved_at >= SAVE_SECONDS]
        if due:
            self._writer.do(_save, due)


def _save(groups: Sequence[Sequence[Stream]]) -> list[None]:
    for stream in (stream for group in groups for stream in group):
        stream.saved_pieces, stream.saved_at = len(stream.text), time.monotonic()
        live = ChatReply.objects.filter(first_call=stream.call, ended=False, stopped=False)
        so_far = {"text": "".join(stream.text), "reasoning": "".join(stream.reasoning)}
        stream.stopped = not live.update(**so_far, version=F("version") + 1)
    return [None] * len(groups)
