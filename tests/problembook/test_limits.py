import time

import httpx2
import pytest

from problembook import limits
from problembook.accounts.passwords import password_link_path
from problembook.accounts.tokens import issue_token
from problembook.projects import invitations
from tests.installation import Installation
from tests.problembook.accounts.steps import PASSWORD, sign_in, who_is, with_password
from tests.programs import Redis, free_port


@pytest.fixture(autouse=True)
def few_guesses(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_GUESSES_PER_MINUTE", 3)
    yield
    limits.LocalCache("", {}).clear()  # Or the tests that follow would be refused.


@pytest.fixture(params=["token", "invitation", "invitation in the API", "password link"])
def door(request, client, workshop):
    """A function that tries a secret, and the right one."""
    invitation = invitations.invite(by=workshop.organiser, role="reviewer", days=1).token
    token = issue_token(user=workshop.author.user, name="script")
    start, key = password_link_path(workshop.author.user).rstrip("/").split("-", 1)

    def join(secret, **meta):
        meta["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client.post("/api/v1/projects/~join/", {"token": secret}, "application/json", **meta)

    def call(secret, **meta):
        return client.get("/api/v1/projects/", HTTP_AUTHORIZATION=f"Bearer {secret}", **meta)

    return {
        "token": (call, token),
        "invitation": (lambda secret, **meta: client.get(f"/join/{secret}/", **meta), invitation),
        "invitation in the API": (join, invitation),
        "password link": (lambda secret, **meta: client.get(f"{start}-{secret}/", **meta), key),
    }[request.param]


def test_guessing_is_limited_by_the_real_address(door):
    attempt, right = door
    for secret in ["expired", right] * 4 + ["second", "third"]:
        assert attempt(secret, HTTP_X_FORWARDED_FOR=f"192.0.2.{len(secret)}").status_code != 429
    refused = attempt(right, HTTP_X_FORWARDED_FOR="192.0.2.200")
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 60) == (429, True)
    assert attempt(right, REMOTE_ADDR="192.0.2.200").status_code in (200, 302)


def test_an_ipv6_network_is_one_address(client, workshop):
    statuses = [client.get(f"/join/{n}/", REMOTE_ADDR=f"2001:db8::{n}").status_code for n in range(4)]
    assert statuses == [404, 404, 404, 429]


def test_wrong_passwords_lock_one_account_for_a_while(client, workshop):
    user = with_password(workshop.author)
    for _ in range(5):
        sign_in(user, "a guess")
    form = {"login": user.email, "password": PASSWORD}
    response = client.post("/accounts/login/", form, headers={"HX-Request": "true"})
    assert (response.status_code, response["Retry-After"]) == (429, "300")
    assert response.text == "Too many tries. Wait 5 minutes, then try again."
    assert who_is(sign_in(with_password(workshop.colleague)))


def test_sign_ins_are_limited_by_the_real_address(client, workshop, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/m/ip"}
    responses = [client.post("/accounts/login/", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(3)]
    assert ([each.status_code for each in responses], responses[2]["Retry-After"]) == ([200, 200, 429], "60")


def test_the_api_counts_by_person_and_forgets_when_it_said(workshop, api, settings, monkeypatch):
    settings.API_REQUESTS_PER_MINUTE = 2
    responses = [api(workshop.author).get("/api/v1/projects/") for _ in range(3)]
    assert [each.status_code for each in responses] == [200, 200, 429]
    assert api(workshop.colleague).get("/api/v1/projects/").status_code == 200
    later = time.time() + int(responses[2]["Retry-After"])
    monkeypatch.setattr(time, "time", lambda: later)
    assert api(workshop.author).get("/api/v1/projects/").status_code == 200


def test_with_redis_down_people_sign_in_and_are_still_limited(client, workshop, settings):
    nowhere = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": "problembook.shared_cache.SharedCache", "LOCATION": nowhere}}
    assert who_is(sign_in(with_password(workshop.author)))
    assert [client.get(f"/join/{n}/").status_code for n in range(4)] == [404, 404, 404, 429]


@pytest.mark.slow
def test_web_processes_share_their_counts_through_redis(tmp_path):
    with Redis() as redis, Installation(tmp_path, REDIS_URL=redis.url) as site:
        first, second = site.serve().url, site.serve().url
        with httpx2.Client() as web:
            [csrf] = web.get(f"{first}/accounts/login/").cookies.values()

            def guess_password(url):
                form = {"login": "a@example.org", "password": "a guess", "csrfmiddlewaretoken": csrf}
                return web.post(f"{url}/accounts/login/", data=form).status_code

            assert [guess_password(url) for url in (first, second) * 3] == [200] * 5 + [429]
            guesses = [web.get(f"{url}/join/{n}/").status_code for n, url in enumerate((first, second) * 51)]
            assert guesses == [404] * 100 + [429] * 2
            redis.__exit__()
            assert web.get(f"{first}/join/0/").status_code == 404
            assert [guess_password(first) for _ in range(6)] == [200] * 5 + [429]
