import time
from email.utils import formatdate

import pytest

from evaluations.providers import Fault
from evaluations.providers.faults import error_of_status


def said(message, **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [
        (429, said("Slow down. Add credits or a billing method for higher limits"), Fault.RATE_LIMITED),
        (429, said("No", code="project_spend_limit_exceeded"), Fault.NO_CREDIT),
        (429, said("No", details={"error_code": "enforced_spend_limit_reached"}), Fault.NO_CREDIT),
        (429, [said("Quota exceeded for metric: free_tier_requests, limit: 0")], Fault.NO_CREDIT),
        (429, said("Quota exceeded for metric: requests, limit: 50"), Fault.RATE_LIMITED),
        (429, said("Request too large for gpt-5 on tokens per min"), Fault.REJECTED),
        (403, {"code": "denied", "error": "Your team doesn't have any credits yet"}, Fault.NO_CREDIT),
        (400, {"code": "invalid argument", "error": "Incorrect API key provided"}, Fault.BAD_KEY),
        (403, said("Your input was flagged by moderation"), Fault.REJECTED),
        (403, said("Project does not have access to model gpt-5"), Fault.MISCONFIGURED),
        (403, "<html>Forbidden</html>", Fault.BAD_KEY),
        (400, said("Model Not Exist"), Fault.MISCONFIGURED),
        (400, said("x/y is not a valid model ID"), Fault.MISCONFIGURED),
        (400, said("No", code="unsupported_value", param="reasoning.effort"), Fault.MISCONFIGURED),
        (400, said("max_tokens: 200000 > 128000, the most this model allows"), Fault.MISCONFIGURED),
        (400, said("input length and max_tokens exceed context limit"), Fault.REJECTED),
        (400, said("request exceeds the available context size"), Fault.REJECTED),
        (400, said("Something else"), Fault.REJECTED),
        (404, {"detail": "Not Found"}, Fault.MISCONFIGURED),
        (413, "", Fault.REJECTED),
        (408, said("Your request timed out"), Fault.BROKEN),
        (502, said("The model is down"), Fault.SERVER_ERROR),
        (502, "<html>Bad Gateway</html>", Fault.BROKEN),
        (503, "disconnect/reset before headers. reset reason: connection termination", Fault.BROKEN),
        (524, "<html>A timeout occurred</html>", Fault.BROKEN),
        (500, None, Fault.SERVER_ERROR),
    ],
)
def test_classification(status, body, fault):
    assert error_of_status(status, body).fault is fault


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({}, {}, None),
        ({"retry-after": "12"}, {}, 12),
        ({"retry-after": "0"}, {}, 0),
        ({"retry-after": "2", "retry-after-ms": "1500"}, {}, 1.5),
        ({"retry-after": formatdate(1090, usegmt=True), "date": formatdate(1000, usegmt=True)}, {}, 90),
        ({"retry-after": formatdate(1000, usegmt=True)}, {}, 0),
        ({"retry-after": "9" * 400}, {}, 86_400),
        ({"retry-after": "Fri, 01 Jan 99999 00:00:00 GMT"}, {}, None),
        *[({"retry-after": value}, {}, None) for value in ("-5", "nan", "inf", "soon")],
        ({}, said("No", details=[{"retryDelay": "37s"}]), 37),
        ({}, said("Please try again in 250ms."), 0.25),
    ],
)
def test_retry_after(headers, body, seconds):
    assert error_of_status(429, body, headers).retry_after == seconds


def test_a_date_is_measured_from_now_if_the_provider_gives_no_time():
    headers = {"retry-after": formatdate(time.time() + 3600, usegmt=True)}
    assert error_of_status(503, {}, headers).retry_after == pytest.approx(3600, abs=60)
