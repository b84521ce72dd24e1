"""One adapter for each endpoint."""

from collections.abc import Callable
from functools import lru_cache
from pkgutil import resolve_name
from threading import Lock

from evaluations.providers.base import Endpoint, Fault, Provider, ProviderError

_ADAPTERS = {
    "openai": "openai_responses:OpenAIResponses",
    "anthropic": "anthropic_messages:AnthropicMessages",
    "gemini": "gemini:Gemini",
    "openai-compatible": "chat_completions:ChatCompletions",
    "simulated": "simulated:SimulatedProvider",
}
_lock = Lock()


def connect(endpoint: Endpoint) -> Provider:
    """The endpoint's adapter, which threads may share. Nothing is sent.

    Raises ProviderError if the provider is unknown, or the address or key is malformed.
    """
    with _lock:
        return _adapter(endpoint)


@lru_cache(maxsize=256)
def _adapter(endpoint: Endpoint) -> Provider:
    if endpoint.provider not in _ADAPTERS:
        raise ProviderError(Fault.MISCONFIGURED, f"There is no provider called {endpoint.provider!r}.")
    create: Callable[..., Provider] = resolve_name(f"evaluations.providers.{_ADAPTERS[endpoint.provider]}")
    return create() if endpoint.provider == "simulated" else create(endpoint)
