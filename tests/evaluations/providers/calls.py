import pytest

from evaluations.providers import Fault, Message, ProviderError, Request

PROVIDERS = ["openai", "anthropic", "gemini", "openai-compatible"]
KEY = "sk-not-a-real-key"
FAULTS = {
    "rate-limited": Fault.RATE_LIMITED,
    "overloaded": Fault.OVERLOADED,
    "bad-key": Fault.BAD_KEY,
    "no-credit": Fault.NO_CREDIT,
    "unknown-model": Fault.MISCONFIGURED,
    "too-long": Fault.REJECTED,
    "server-error": Fault.SERVER_ERROR,
    "gateway-timeout": Fault.BROKEN,
    "dropped": Fault.BROKEN,
    "truncated": Fault.BROKEN,
    "error-in-body": Fault.BROKEN,
    "garbage": Fault.BROKEN,
}


def ask(text="What is 6 times 7?", *, model="solver", max_tokens=1000, effort=""):
    return Request(model, [Message("user", text)], max_tokens, effort)


def always(result):
    return lambda seen: result


def error_of(function, *args):
    with pytest.raises(ProviderError) as caught:
        function(*args)
    return caught.value


def only(*names):
    return pytest.mark.parametrize("name", names)
