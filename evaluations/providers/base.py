"""What every provider adapter takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Protocol


@dataclass(frozen=True)
class Endpoint:
    provider: str
    base_url: str
    api_key: str = field(repr=False)  # Empty for a server that needs none.


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Request:
    model_id: str
    messages: Sequence[Message]
    max_tokens: int
    effort: str = ""


class Stop(StrEnum):
    FINISHED = "finished"
    CUT_OFF = "cut-off"
    REFUSED = "refused"


@dataclass(frozen=True)
class Usage:
    input_tokens: int
    output_tokens: int  # All that is billed as output, reasoning included.
    reasoning_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str = ""
    stop: Stop = Stop.FINISHED
    usage: Usage | None = None
    provider_id: str = ""
    served_model: str = ""


class Fault(StrEnum):
    """Why a request brought no reply. Only a broken one may have been billed."""

    RATE_LIMITED = "rate-limited"
    OVERLOADED = "overloaded"
    UNREACHABLE = "unreachable"  # The request never left this machine.
    BAD_KEY = "bad-key"
    NO_CREDIT = "no-credit"
    MISCONFIGURED = "misconfigured"  # An unknown model or setting: every request would fail alike.
    REJECTED = "rejected"  # Something in this request alone, such as its length.
    SERVER_ERROR = "server-error"
    NOT_RUN = "not-run"  # Left over when its batch expired or was cancelled.
    BROKEN = "broken"  # Timed out, dropped, unreadable, or ended without its terminal event.


class ProviderError(Exception):
    def __init__(
        self, fault: Fault, message: str, *, retry_after: float | None = None, status: int | None = None
    ) -> None:
        super().__init__(message)
        self.fault = fault
        self.message = message
        self.retry_after = retry_after
        self.status = status  # The HTTP status, if the provider answered with an error.


OnDelta = Callable[[str, str], None]
"""Called with each new piece of (text, reasoning) as a reply streams in.

It may raise ProviderError to abandon the call. Any other exception is logged, and the call goes on unwatched.
"""


class RemoteJobs(Protocol):
    """Requests that run at the provider while no connection is open, and are fetched by id."""

    max_requests: int
    max_bytes: int

    def submit(self, requests: Mapping[str, Request]) -> str:
        """Hand over the requests, each under a key of letters and digits, and return the job's id."""

    def collect(self, job_id: str, keys: Sequence[str]) -> Mapping[str, Reply | ProviderError] | None:
        """One result for each key, or None while the job is still running.

        A ProviderError that is raised, not returned, says only that this poll failed: ask again later.
        """

    def cancel(self, job_id: str) -> None:
        """Ask the job to stop. What it finished can still be collected."""

    def forget(self, job_id: str) -> None:
        """Delete what the provider stored for the job."""


class Provider(Protocol):
    background: RemoteJobs | None
    batches: RemoteJobs | None

    def complete(self, request: Request, on_delta: OnDelta | None = None) -> Reply:
        """Send the request exactly once, or raise ProviderError."""
