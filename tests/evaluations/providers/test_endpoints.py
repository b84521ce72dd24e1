"""A key and a question go to the configured address, and nowhere else."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluations.providers import Endpoint, Fault, connect
from tests.evaluations.providers.calls import KEY, always, ask, error_of, only
from tests.standin import Answer, Raw, StandIn


@pytest.fixture
def elsewhere():
    with StandIn(always(Answer("elsewhere"))) as standin:
        yield standin


@pytest.mark.parametrize("key", [KEY, ""])
def test_the_environment_adds_no_key_and_changes_no_address(standin, elsewhere, name, key, monkeypatch):
    for variable in (
        "OPENAI_BASE_URL",
        "ANTHROPIC_BASE_URL",
        "GOOGLE_GEMINI_BASE_URL",
        "http_proxy",
        "all_proxy",
    ):
        monkeypatch.setenv(variable, elsewhere.base_url(name))
    for vendor in ("OPENAI", "ANTHROPIC", "GOOGLE", "GEMINI"):
        for setting in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{vendor}_{setting}", "ambient")
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Token: ambient")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    monkeypatch.setenv("GOOGLE_GENAI_CLIENT_MODE", "replay")
    assert connect(Endpoint(name, standin.base_url(name), key)).complete(ask()).text == "42"
    (seen,) = standin.requests
    assert seen.api_key == key
    assert "ambient" not in str(seen.headers)


def test_a_redirect_is_reported_and_not_followed(standin, elsewhere, provider):
    location = elsewhere.base_url("openai") + "/responses"
    standin.script = always(Raw(b"", 307, {"location": location}))
    error = error_of(provider.complete, ask())
    assert error.fault is Fault.MISCONFIGURED
    assert location in error.message
    assert not elsewhere.requests


@only("openai")
@pytest.mark.parametrize(
    ("proxy", "fault", "words"),
    [
        ("127.0.0.1:{}", Fault.UNREACHABLE, "404"),
        ("ftp://127.0.0.1:{}", Fault.MISCONFIGURED, "proxy settings"),
    ],
)
def test_https_is_tunnelled_through_the_proxy(standin, elsewhere, name, proxy, fault, words, monkeypatch):
    monkeypatch.setenv("https_proxy", proxy.format(elsewhere.port))
    monkeypatch.setenv("no_proxy", "")
    error = error_of(connect(Endpoint(name, f"https://127.0.0.1:{standin.port}", KEY)).complete, ask())
    assert error.fault is fault
    assert words in error.message


@pytest.mark.parametrize(
    "address",
    [
        "",
        "127.0.0.1:1/v1",
        "ftp://127.0.0.1",
        "http://",
        "http://127.0.0.1:99999",
        "http://a..b",
        "http://a:b@[::1]",
    ],
)
def test_a_malformed_address_is_refused_at_once(name, address):
    assert error_of(connect, Endpoint(name, address, KEY)).fault is Fault.MISCONFIGURED


def test_an_unknown_provider_is_refused_at_once(standin):
    assert error_of(connect, Endpoint("oracle", standin.base_url("openai"), KEY)).fault is Fault.MISCONFIGURED


@pytest.mark.parametrize("key", ["two\nlines", "“quoted”"])
def test_a_malformed_key_is_refused_at_once(standin, name, key):
    assert error_of(connect, Endpoint(name, standin.base_url(name), key)).fault is Fault.BAD_KEY


def test_a_pasted_key_and_a_trailing_slash_are_tolerated(standin, name):
    connect(Endpoint(name, standin.base_url(name) + "/", f" {KEY}\n")).complete(ask())
    assert standin.requests[0].api_key == KEY


def test_threads_get_one_adapter_for_one_endpoint(standin, name):
    with ThreadPoolExecutor(8) as pool:
        adapters = set(pool.map(connect, [Endpoint(name, standin.base_url(name), KEY)] * 8))
    assert len(adapters) == 1
    assert connect(Endpoint(name, standin.base_url(name), "another key")) not in adapters


def test_nothing_heavy_is_imported_before_it_is_used():
    program = "import sys, evaluations.providers; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"openai", "anthropic", "google.genai", "genai_prices", "httpx2", "django"} & set(
        modules.split()
    )
