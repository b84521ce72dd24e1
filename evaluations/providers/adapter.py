"""What every adapter does alike: send once, read to the end, and fail with ProviderError alone."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

import httpx2

from evaluations.providers.base import Endpoint, Fault, OnDelta, ProviderError, RemoteJobs, Reply, Request
from evaluations.providers.catalogue import is_long
from evaluations.providers.drafts import Draft, Json, storable
from evaluations.providers.transport import parse_json

GRACE_SECONDS = 600.0
SLOWEST_TOKENS_PER_SECOND = 5.0
MAX_MESSAGE_LENGTH = 600

Documents = Generator[Json, None, None]


class Adapter(ABC):
    background: RemoteJobs | None = None
    batches: RemoteJobs | None = None

    def __init__(self, endpoint: Endpoint) -> None:
        self._key = endpoint.api_key.strip()

    @abstractmethod
    def send(self, request: Request, *, stream: bool, seconds: float) -> Documents:
        """Send the request, and yield the whole reply or each event of its stream."""

    @abstractmethod
    def read(self, document: Json, draft: Draft) -> None:
        """Add a whole reply, or one event, to the draft."""

    def complete(self, request: Request, on_delta: OnDelta | None = None) -> Reply:
        draft = Draft(on_delta)
        stream = on_delta is not None or is_long(request.max_tokens)
        seconds = GRACE_SECONDS + request.max_tokens / SLOWEST_TOKENS_PER_SECOND
        try:
            with self.guard(), closing(self.send(request, stream=stream, seconds=seconds)) as documents:
                for document in documents:
                    self.read(document, draft)
                    if draft.ended:
                        break
        except ProviderError:
            if draft.stop is None:  # Otherwise the text is whole, and at most its usage is lost.
                raise
        return draft.reply()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turn whatever goes wrong into a ProviderError that can be stored and shown."""
        try:
            yield
        except Exception as error:
            raise self.presentable(error) from None

    def presentable(self, exception: Exception) -> ProviderError:
        # An SDK may have wrapped what the transport raised.
        error = exception if isinstance(exception, ProviderError) else exception.__cause__
        if not isinstance(error, ProviderError):
            detail = f"{type(exception).__name__}: {exception}"
            error = ProviderError(Fault.BROKEN, f"The provider's reply could not be read ({detail}).")
        message = error.message.replace(self._key, "[API key]") if len(self._key) > 3 else error.message
        message = storable(" ".join(message.split())[:MAX_MESSAGE_LENGTH])
        return ProviderError(error.fault, message, retry_after=error.retry_after, status=error.status)


def turns(request: Request) -> list[Json]:
    return [{"role": message.role, "content": storable(message.text)} for message in request.messages]


def documents_in(response: httpx2.Response) -> Documents:
    """The events of a stream, or a JSON body: some servers send one when asked for the other."""
    with closing(response):
        if "text/event-stream" not in response.headers.get("content-type", "").lower():
            yield json_body(response)
            return
        for event in httpx2.EventSource(response, max_event_size=None):
            if event.data == "[DONE]":
                return
            if event.data:
                yield parse_json(event.data)


def json_body(response: httpx2.Response) -> Json:
    response.read()
    document: Json = parse_json(response.text)
    return document
