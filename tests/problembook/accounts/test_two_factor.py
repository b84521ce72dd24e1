from types import SimpleNamespace

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from problembook.accounts.management.commands.password_link import Command
from problembook.accounts.passwords import password_link_path
from tests.problembook.accounts.steps import (
    account_events,
    code_for,
    sign_in,
    turn_on_two_factor,
    visit_provider,
    who_is,
    with_password,
)
from tests.workshop import person


@pytest.fixture
def protected(user):
    client = sign_in(user)
    key, codes = turn_on_two_factor(client)
    user.refresh_from_db()
    return SimpleNamespace(client=client, key=key, codes=codes)


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_a_code_is_needed_and_works_once(user, protected, kind):
    code = code_for(protected.key) if kind == "app" else protected.codes[0]
    for outcome in (user, None):
        client = sign_in(user)
        assert (who_is(client), client.get("/api/v1/projects/").status_code) == (None, 401)
        client.post("/accounts/code/", {"code": code})
        assert who_is(client) == outcome


@pytest.mark.parametrize("form", [{}, {"code": ""}, {"code": "π\0"}, {"credential": "{}"}])
def test_nonsense_is_no_code(user, protected, form):
    client = sign_in(user)
    assert client.post("/accounts/code/", form).status_code == 200
    assert who_is(client) is None


def test_the_secrets_are_stored_encrypted(user, protected, settings):
    stored = str([*Authenticator.objects.values(), dict(protected.client.session)])
    assert not any(secret in stored for secret in (protected.key, *protected.codes))
    settings.SECRET_KEY = "another"
    assert "Ask an administrator" in sign_in(user).post("/accounts/code/", {"code": protected.codes[0]}).text


def test_guessing_codes_is_limited_across_sign_ins(user, protected):
    for _ in range(5):
        sign_in(user).post("/accounts/code/", {"code": "wrong"})
    response = sign_in(user).post("/accounts/code/", {"code": code_for(protected.key)})
    assert (response.status_code, response["Retry-After"]) == (429, "300")


def test_a_password_link_is_no_way_round(client, user, protected):
    password = "another long pass phrase"
    client.post(client.get(password_link_path(user)).url, {"password1": password, "password2": password})
    assert who_is(client) is None
    assert (
        client.post("/accounts/login/", {"login": user.email, "password": password}).url == "/accounts/code/"
    )
    assert who_is(client) is None


def test_a_provider_is_no_way_round(user, protected, orcid):
    visit_provider(protected.client, orcid, process="connect")
    client = Client()
    assert (visit_provider(client, orcid).url, who_is(client)) == ("/accounts/code/", None)
    client.post("/accounts/code/", {"code": code_for(protected.key)})
    assert who_is(client) == user


def test_turning_it_on_ends_other_sessions(user):
    here, elsewhere = sign_in(user), sign_in(user)
    turn_on_two_factor(here)
    assert (who_is(here), who_is(elsewhere)) == (user, None)


def test_turning_it_off_needs_a_recent_sign_in(user, protected, browse):
    for page in ("off/", "codes/", "codes/new/"):
        assert browse(user).get(f"/accounts/two-factor/{page}").url.startswith("/accounts/confirm/")
    protected.client.post("/accounts/two-factor/off/")
    assert who_is(sign_in(user)) == user
    assert account_events()[1:3] == ["two factor turned on", "two factor turned off"]


def test_only_an_administrator_resets_it(workshop, user, protected):
    url = f"/site/accounts/{user.pk}/two-factor/reset/"
    assert sign_in(with_password(workshop.organiser)).post(url).status_code == 403
    sign_in(with_password(person("administrator", is_administrator=True))).post(url)
    assert account_events()[-1] == "two factor reset"
    assert (who_is(protected.client), who_is(sign_in(user))) == (None, user)


@pytest.mark.parametrize("reset", [True, False])
def test_the_command_resets_it_only_when_told_to(user, protected, reset):
    Command().handle(email=user.email, reset_two_factor=reset)
    assert (who_is(sign_in(user)) == user) == reset
