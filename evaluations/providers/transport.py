"""The HTTP layer under every SDK. It decides what leaves this machine, and how long we wait.

Failures are classified here, where it is still known whether the request was sent.
"""

import json
import socket
import ssl
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx2

from evaluations.providers.base import Endpoint, Fault, ProviderError
from evaluations.providers.faults import error_of_status

CONNECT_SECONDS = 30.0
SILENCE_SECONDS = 3600.0  # Some models think for this long without a word.
MAX_REPLY_BYTES = 256 * 2**20
PLACEHOLDER_KEY = "unused"  # For the SDKs, which would otherwise look for a key in the environment.

# The SDKs take further headers from the environment, and would send them to any server.
_SENT_HEADERS = {
    b"accept",
    b"accept-encoding",
    b"anthropic-version",
    b"content-length",
    b"content-type",
    b"host",
    b"user-agent",
    b"x-server-timeout",
}
# Probes keep a silent connection open through routers, and notice when it has died.
_KEEPALIVE = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
    (socket.IPPROTO_TCP, getattr(socket, option), 60)
    for option in ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL")
    if hasattr(socket, option)
]


def http_client(endpoint: Endpoint, key_header: str = "authorization") -> httpx2.Client:
    """A client that sends the endpoint's key, and takes a request's read time-out as its deadline."""
    return httpx2.Client(transport=_Transport(endpoint, key_header), trust_env=False, follow_redirects=False)


def parse_json(text: str) -> Any:
    return _decoder.decode(text)


_decoder = json.JSONDecoder(strict=False)
# On Linux a context is slow to load. Elsewhere it is quick, and a shared one does one handshake at a time.
_tls = cache(httpx2.create_ssl_context) if sys.platform == "linux" else httpx2.create_ssl_context
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class _Transport(httpx2.BaseTransport):
    """Opens a connection for each request.

    A pool scans all its connections on every request. And when a server closes an idle connection just as
    it is reused, nobody can tell whether the request arrived.
    """

    def __init__(self, endpoint: Endpoint, key_header: str) -> None:
        self._address = _address(endpoint.base_url)
        self._headers = [(b"connection", b"close")]
        if key := _key(endpoint.api_key):
            credential = f"Bearer {key}" if key_header == "authorization" else key
            self._headers.append((key_header.encode(), credential.encode()))
        self._proxy = _proxy(self._address)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        kept = [(name, value) for name, value in request.headers.raw if name.lower() in _SENT_HEADERS]
        request.headers = httpx2.Headers(kept + self._headers)
        seconds = request.extensions["timeout"]["read"]
        deadline = time.monotonic() + seconds
        timeouts = {"connect": CONNECT_SECONDS, "write": seconds, "read": seconds}
        request.extensions["timeout"] = timeouts
        response = self._send(request)
        timeouts["read"] = min(seconds, SILENCE_SECONDS)
        max_bytes = MAX_REPLY_BYTES if request.method == "POST" else float("inf")  # A batch's file is larger.
        response.stream = _Body(response.stream, deadline, max_bytes)
        if not response.is_success:
            raise error_of_status(response.status_code, _error_body(response), response.headers)
        return response

    def _send(self, request: httpx2.Request) -> httpx2.Response:
        try:
            tls = _tls() if self._address.scheme == "https" else _NO_TLS
            connection = httpx2.HTTPTransport(verify=tls, proxy=self._proxy, socket_options=_KEEPALIVE)
        except (ValueError, OSError, ImportError) as error:
            message = f"This machine's certificate or proxy settings cannot be used: {error}"
            raise ProviderError(Fault.MISCONFIGURED, message) from None
        try:
            return connection.handle_request(request)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            message = f"Could not connect to {self._address.netloc.decode()}: {error}"
            raise ProviderError(Fault.UNREACHABLE, message) from None
        except httpx2.TransportError as error:
            raise _broken(error) from None


class _Body(httpx2.SyncByteStream):
    def __init__(self, stream: Any, deadline: float, max_bytes: float) -> None:
        self._stream = stream
        self._deadline = deadline
        self._max_bytes = max_bytes

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        try:
            for chunk in self._stream:
                size += len(chunk)
                if size > self._max_bytes:
                    raise ProviderError(Fault.BROKEN, f"The reply was longer than {self._max_bytes:,} bytes.")
                if time.monotonic() > self._deadline:
                    raise httpx2.ReadTimeout("Past the deadline")
                yield chunk
        except httpx2.TransportError as error:
            raise _broken(error) from None
        finally:
            self.close()

    def close(self) -> None:
        self._stream.close()


def _broken(error: httpx2.TransportError) -> ProviderError:
    if isinstance(error, httpx2.TimeoutException):
        return ProviderError(Fault.BROKEN, "The provider did not finish its reply in time.")
    return ProviderError(Fault.BROKEN, f"The connection broke before the reply was complete: {error}")


def _error_body(response: httpx2.Response) -> object:
    try:
        with closing(response):
            response.read()
        return parse_json(response.text)
    except (ProviderError, httpx2.DecodingError):
        return ""  # The status still says what happened.
    except ValueError:
        return response.text


def _address(base_url: str) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(base_url)
        host = url.host.encode("idna")
        if url.scheme in ("http", "https") and host and 0 <= (url.port or 0) < 2**16 and not url.userinfo:
            return url
    message = "The model's address must be an http:// or https:// URL, with no user name or password in it."
    raise ProviderError(Fault.MISCONFIGURED, message)


def _proxy(address: httpx2.URL) -> str | None:
    """A proxy only tunnels https, whereas it could read a plain request's key and question."""
    proxy = getproxies().get("https")
    if not proxy or address.scheme != "https" or proxy_bypass(address.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _key(api_key: str) -> str:
    key = api_key.strip()
    if not (key.isascii() and key.isprintable()):
        raise ProviderError(Fault.BAD_KEY, "The API key holds a character that no key has. Enter it again.")
    return key
