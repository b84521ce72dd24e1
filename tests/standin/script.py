"""What a test tells the stand-in to do, and what the stand-in tells the test."""

from dataclasses import dataclass, field
from itertools import pairwise

REFUSALS = (
    "rate-limited",
    "overloaded",
    "bad-key",
    "no-credit",
    "unknown-model",
    "too-long",
    "server-error",
    "gateway-timeout",
)
"""Failures that are an HTTP error status."""

BREAKAGES = ("dropped", "truncated", "error-in-body", "garbage")
"""Failures that strike after the request was accepted."""


@dataclass(frozen=True)
class Answer:
    text: str
    reasoning: str = ""
    stop: str = "finished"  # Or "cut-off" or "refused".
    input_tokens: int = 10
    output_tokens: int = 20
    report_usage: bool = True
    delay: float = 0.0  # Spread over the chunks of a stream. A job stays running for this long.
    chunks: int = 3

    @property
    def reasoning_tokens(self):
        return self.output_tokens // 2 if self.reasoning else 0

    @property
    def text_pieces(self):
        return self._split(self.text)

    @property
    def reasoning_pieces(self):
        return self._split(self.reasoning)

    def _split(self, text):
        cuts = [len(text) * index // self.chunks for index in range(self.chunks + 1)]
        return [text[start:end] for start, end in pairwise(cuts)] if text else []


@dataclass(frozen=True)
class Failure:
    kind: str
    retry_after: float | None = None
    delay: float = 0.0

    def __post_init__(self):
        if self.kind not in REFUSALS + BREAKAGES:
            raise ValueError(f"Unknown kind of failure: {self.kind}")


@dataclass(frozen=True)
class Raw:
    """An HTTP response, byte for byte. A list is sent chunk by chunk, as an event stream by default."""

    body: bytes | list[bytes]
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0.0
    drop: bool = False  # Cut the connection instead of finishing the response.


@dataclass
class Seen:
    provider: str
    model: str
    prompt: str
    body: dict
    api_key: str
    at: float
    headers: dict[str, str]
    streaming: bool
    result: Answer | Failure | Raw | None = None
