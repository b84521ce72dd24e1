"""Reading a provider's error: whose fault it is, whether it may have been billed, and when to try again."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from evaluations.providers.base import Fault, ProviderError

_CAUSES = {
    Fault.RATE_LIMITED: "The provider's rate limit was reached",
    Fault.OVERLOADED: "The provider is overloaded",
    Fault.BAD_KEY: "The provider did not accept the API key",
    Fault.NO_CREDIT: "The account at the provider is out of credit or has reached its spending limit",
    Fault.MISCONFIGURED: "The provider does not accept this model's address, id or settings",
    Fault.REJECTED: "The provider turned this request down",
    Fault.SERVER_ERROR: "The provider had an internal error",
    Fault.BROKEN: "The request failed after the provider may have begun work on it",
}

_FAULT_OF_STATUS = {
    401: Fault.BAD_KEY,
    402: Fault.NO_CREDIT,
    403: Fault.BAD_KEY,
    404: Fault.MISCONFIGURED,
    405: Fault.MISCONFIGURED,
    409: Fault.SERVER_ERROR,
    429: Fault.RATE_LIMITED,
    501: Fault.MISCONFIGURED,
    503: Fault.OVERLOADED,
    529: Fault.OVERLOADED,
    # Someone gave up waiting, while the model may have gone on.
    **dict.fromkeys([408, 499, 504, 520, 524], Fault.BROKEN),
}

# One status can mean several things, so an error's codes and words come first. The first match wins.
_FAULT_OF_WORDS = [
    (
        {400, 403, 429},
        r"insufficient_quota|billing_(error|not_active|hard_limit)|spend_limit_(reached|exceeded)|on_hold"
        r"|credit.balance|credits are depleted|(all available|any) credits|spending (cap|limit)"
        r"|specified api usage limits|insufficient balance|limit: 0\b",
        Fault.NO_CREDIT,
    ),
    ({400}, r"api_key_invalid|invalid_api_key|api key (not valid|expired)|incorrect api key", Fault.BAD_KEY),
    (
        {400, 403, 422},
        r"context.(length|size|window|limit)|prompt is too long|input token count"
        r"|maximum prompt length|invalid_prompt|_policy|content.filter|flagged",
        Fault.REJECTED,
    ),
    (
        {400, 403, 422},
        r"model.{0,80}(not.found|not.exist)|(invalid|unknown|valid|access to) model|(unsupported|unknown)_"
        r"|not support|max_?(output_?|completion_)?tokens|effort|thinking|must be verified"
        r"|failed_precondition",
        Fault.MISCONFIGURED,
    ),
    ({429}, r"request too large for", Fault.REJECTED),  # Larger than a whole minute's allowance.
    ({503}, r"connection termination", Fault.BROKEN),  # A proxy lost the server that had the request.
]

# For errors that come without a status of their own: inside a 200, a stream or a batch.
_STATUS_OF_CODE = {
    "rate_limit_exceeded": 429,
    "rate_limit_error": 429,
    "token_limit_exceeded": 429,
    "insufficient_quota": 429,
    "overloaded_error": 529,
    "server_is_overloaded": 503,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "model_not_found": 404,
    "timeout_error": 504,
    "context_length_exceeded": 400,
    "invalid_prompt": 400,
    "bio_policy": 400,
    "invalid_request_error": 400,
}
_LONGEST_WAIT = 24 * 3600.0


def error_of_status(status: int, body: object, headers: Mapping[str, str] | None = None) -> ProviderError:
    """The error that an HTTP status and its body (parsed, if it is JSON) amount to."""
    error = _error_object(body)
    fault = _fault(status, _words(error), from_gateway=isinstance(body, str))
    return _error(fault, error, status=status, headers=headers or {})


def error_in_reply(body: object, *, output_began: bool) -> ProviderError:
    """An error inside a 200. Only a refusal that came before any output is known to be free."""
    error = _error_object(body)
    fault = _fault(_implied_status(error) or 500, _words(error))
    return _error(Fault.BROKEN if output_began or fault is Fault.SERVER_ERROR else fault, error)


def error_in_batch(body: object, *, default_status: int) -> ProviderError:
    """An error with which a batch reports that a request was not carried out."""
    error = _error_object(body)
    return _error(_fault(_implied_status(error) or default_status, _words(error)), error)


def _fault(status: int, words: str, *, from_gateway: bool = False) -> Fault:
    for statuses, pattern, fault in _FAULT_OF_WORDS:
        if status in statuses and re.search(pattern, words):
            return fault
    if status == 502 and from_gateway:
        return Fault.BROKEN
    if status < 400:
        return Fault.MISCONFIGURED  # A redirect. Following it would hand the key to another address.
    return _FAULT_OF_STATUS.get(status, Fault.REJECTED if status < 500 else Fault.SERVER_ERROR)


def _error(
    fault: Fault,
    error: dict[str, Any],
    *,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
) -> ProviderError:
    headers = headers or {}
    cause = _CAUSES[fault] + (f" (HTTP {status})" if status else "")
    detail = error.get("message") or error.get("detail") or error.get("code") or error.get("type")
    if "location" in headers:
        detail = f"It redirects to {headers['location']}"
    message = f"{cause}: {detail}" if detail else f"{cause}."
    return ProviderError(fault, message, retry_after=_retry_after(error, headers), status=status)


def _error_object(body: object) -> dict[str, Any]:
    if isinstance(body, list) and body:
        body = body[0]
    if not isinstance(body, dict):
        return {"message": re.sub(r"<[^<>]*>", " ", str(body or "")).strip()}
    inner = body.get("error")
    if isinstance(inner, str):
        return body | {"message": inner}
    return inner if isinstance(inner, dict) else body


def _words(error: dict[str, Any]) -> str:
    fields = ("code", "type", "status", "param", "details", "message", "detail")
    return " ".join(str(error.get(field, ""))[:2000] for field in fields).lower()


def _implied_status(error: dict[str, Any]) -> int | None:
    code = str(error.get("code"))
    if re.fullmatch(r"[45]\d\d", code):
        return int(code)
    return _STATUS_OF_CODE.get(code) or _STATUS_OF_CODE.get(str(error.get("type")))


def _retry_after(error: dict[str, Any], headers: Mapping[str, str]) -> float | None:
    header = headers.get("retry-after", "")
    waits = [(headers.get("retry-after-ms", ""), "ms"), (header, "s")]
    # Gemini gives the wait as a detail, and OpenAI in the words of an error that has no headers.
    waits += re.findall(r"(?:retrydelay\W+|(?:try again|retry) in )([\d.]+)(ms|s)\b", _words(error))
    if date := parsedate_tz(header):
        now = parsedate_tz(headers.get("date"))  # The provider's clock, in case ours is off.
        with suppress(ValueError, OverflowError):
            waits.insert(1, (str(max(0, mktime_tz(date) - (mktime_tz(now) if now else time.time()))), "s"))
    for number, unit in waits:
        if re.fullmatch(r"\d+(\.\d+)?", number):
            return min(float(number) / (1000 if unit == "ms" else 1), _LONGEST_WAIT)
    return None
