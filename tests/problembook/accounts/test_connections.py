"""Signing in with ORCID and OpenID Connect."""

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from problembook.accounts import adapter
from problembook.accounts.models import User
from problembook.projects import invitations
from tests.problembook.accounts.steps import ORCID, account_events, sign_in, visit_provider, who_is

NEWCOMER = {"name": "New Comer", "email": "new@example.org"}


@pytest.fixture
def invited(client, workshop):
    client.get(invitations.invite(by=workshop.organiser, role="contributor", days=1).path)
    return client


@pytest.fixture
def newcomer(invited, orcid):
    invited.post(visit_provider(invited, orcid).url, NEWCOMER)
    return invited


def test_an_invited_newcomer_signs_up_with_orcid_and_gets_their_id(invited, orcid):
    form = visit_provider(invited, orcid, next="/account/").url
    assert orcid.asked["scope"] == "openid"
    assert 'value="New Comer"' in invited.get(form).text
    assert invited.post(form, NEWCOMER).url == "/account/"
    later = Client()
    visit_provider(later, orcid)
    user = who_is(later)
    assert (user.name, user.orcid, user.has_usable_password()) == ("New Comer", ORCID, False)


def test_a_provider_is_no_invitation(client, workshop, orcid):
    assert "You need an invitation" in visit_provider(client, orcid).text
    client.post("/accounts/with/signup/", NEWCOMER)
    assert not User.objects.filter(name="New Comer").exists()


def test_an_invitation_revoked_halfway_makes_no_account(invited, workshop, orcid):
    form = visit_provider(invited, orcid).url
    invitations.revoke(workshop.project.invitations.get(), by=workshop.organiser.user)
    invited.post(form, NEWCOMER)
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("verified", [True, False])
def test_a_matching_address_never_opens_an_account(invited, user, institute, verified):
    institute.claims["email_verified"] = verified
    form = visit_provider(invited, institute).url
    assert "has this address already" in invited.post(form, {"name": "X", "email": user.email}).text
    assert who_is(invited) is None
    invited.post(form, NEWCOMER)
    assert [each.email for each in EmailAddress.objects.filter(user=who_is(invited))] == [NEWCOMER["email"]]


def test_connecting_and_disconnecting(user, orcid, institute):
    client, elsewhere = sign_in(user), Client()
    visit_provider(client, institute, process="connect")
    assert institute.asked["code_challenge_method"] == "S256"
    assert who_is(client).orcid == ""
    visit_provider(client, orcid, process="connect")
    assert who_is(client).orcid == ORCID
    client.post(f"/account/connections/{SocialAccount.objects.get(uid=ORCID).pk}/remove/")
    visit_provider(elsewhere, orcid)
    assert who_is(elsewhere) is None
    visit_provider(elsewhere, institute)
    assert who_is(elsewhere) == user
    assert account_events() == ["signed in", "connected", "connected", "disconnected", "signed in"]


def test_an_identity_belongs_to_one_account(newcomer, user, orcid):
    client = sign_in(user)
    visit_provider(client, orcid, process="connect")
    assert (SocialAccount.objects.get().user.name, who_is(client).orcid) == ("New Comer", "")


def test_connecting_needs_a_recent_sign_in(browse, user, orcid):
    response = browse(user).post(f"/accounts/with/{orcid.host}/start/", {"process": "connect"})
    assert response.url.startswith("/accounts/confirm/")


def test_the_only_way_in_cannot_be_disconnected(newcomer):
    response = newcomer.post(f"/account/connections/{SocialAccount.objects.get().pk}/remove/")
    assert (response.status_code, SocialAccount.objects.count()) == (409, 1)


def test_someone_with_no_password_confirms_by_signing_in_again(newcomer, orcid, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(adapter, "RECENTLY", 0)
        assert "Sign in again with ORCID" in newcomer.get("/account/data/", follow=True).text
        assert newcomer.get("/accounts/password/set/").url.startswith("/account/again/")
    assert visit_provider(newcomer, orcid, next="/account/data/").url == "/account/data/"
    assert newcomer.get("/account/data/").status_code == 200


@pytest.mark.parametrize("fault", ["another browser", "another audience", "wrong code", "cancelled"])
def test_a_bad_return_signs_nobody_in(newcomer, orcid, fault):
    client = Client()
    back = orcid.authorize(client.post(f"/accounts/with/{orcid.host}/start/").context["url"])
    if fault == "another browser":
        client = Client()
    if fault == "another audience":
        orcid.audience = "another site"
    changes = {"wrong code": "code=x", "cancelled": "error=access_denied&x="}
    assert client.get(back.replace("code=", changes.get(fault, "code="))).status_code == 401
    assert who_is(client) is None


def test_a_provider_that_is_down_is_named(client, db, orcid):
    orcid.__exit__()
    assert "cannot be reached" in client.post(f"/accounts/with/{orcid.host}/start/").text


@pytest.mark.parametrize(
    ("variables", "cure"),
    [
        ({"ORCID_CLIENT_ID": "a"}, "PROBLEMBOOK_ORCID_CLIENT_SECRET"),
        ({"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"}, "PROBLEMBOOK_OIDC_URL"),
        ({"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b", "OIDC_URL": "http://a.invalid"}, "https://"),
    ],
)
def test_half_a_configuration_is_refused(configure, variables, cure):
    with pytest.raises(ImproperlyConfigured, match=cure):
        configure(variables)
