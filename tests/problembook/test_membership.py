"""Signing up, invitations, roles and tokens."""

from datetime import timedelta

import pytest
from django.utils import timezone

from problembook.accounts.models import Token, User
from problembook.accounts.passwords import password_link_path
from problembook.errors import Refusal
from problembook.projects import invitations, membership
from problembook.projects.models import Event, Invitation
from tests.problembook.accounts.steps import PASSWORD, sign_in, with_password
from tests.workshop import person

NEWCOMER = {"name": "Newcomer", "email": "newcomer@example.org", "password1": "a long pass phrase"}


@pytest.fixture
def invitation(workshop):
    return invitations.invite(by=workshop.organiser, role="reviewer", days=1)


def test_nobody_signs_up_without_an_invitation(client, db):
    client.post("/accounts/signup/", NEWCOMER)
    assert not User.objects.exists()


def test_an_invitation_lets_a_newcomer_join_in_its_role(client, workshop, invitation):
    client.post(client.get(invitation.path).url, NEWCOMER)
    client.post(invitation.path, {"name": "Newcomer"})
    member = workshop.project.members.get(user__email=NEWCOMER["email"])
    assert (member.role, member.user.name, member.user.is_administrator) == ("reviewer", "Newcomer", False)


def test_signing_up_counts_as_giving_the_password(client, invitation):
    client.post(client.get(invitation.path).url, NEWCOMER)
    assert client.get("/accounts/two-factor/on/").status_code == 200


@pytest.mark.parametrize("field", ["revoked_at", "expires_at"])
def test_a_revoked_or_expired_link_stops_working_even_halfway(client, invitation, field):
    client.get(invitation.path)
    Invitation.objects.update(**{field: timezone.now() - timedelta(seconds=1)})
    client.post("/accounts/signup/", NEWCOMER)
    assert not User.objects.filter(name="Newcomer").exists()
    assert client.get(invitation.path).status_code == 404


def test_the_id_in_the_database_is_not_a_link(client, invitation):
    assert client.get(f"/join/{invitation.id.hex}/").status_code == 404


def test_the_first_organisers_link_works_once(db):
    earlier, link = invitations.first_organiser_invitation(), invitations.first_organiser_invitation()
    assert invitations.open_invitation(earlier.token) is None
    invitations.accept(link, user=person("first"))
    with pytest.raises(Refusal):
        invitations.accept(link, user=person("second"))
    assert [user.name for user in User.objects.filter(is_administrator=True)] == ["First"]
    assert invitations.first_organiser_invitation() is None


def test_a_removed_member_cannot_come_back_by_an_old_link(workshop, invitation):
    user = workshop.author.user
    membership.remove_member(workshop.author, by=workshop.organiser.user)
    with pytest.raises(Refusal, match="You were removed"):
        invitations.accept(invitation, user=user)
    assert invitations.accept(
        invitations.invite(by=workshop.organiser, role="contributor", days=1), user=user
    )


def test_a_project_keeps_an_organiser(workshop):
    with pytest.raises(Refusal, match="needs an organiser"):
        membership.change_role(workshop.organiser, role="reviewer", by=workshop.organiser.user)
    with pytest.raises(Refusal, match="needs an organiser"):
        membership.remove_member(workshop.organiser, by=workshop.organiser.user)


def test_a_token_is_shown_once_and_can_be_revoked(client, workshop):
    browser = sign_in(with_password(workshop.author))
    secret = browser.post("/account/tokens/", {"token-name": "script"}).context["secret"]
    headers = {"Authorization": f"Bearer {secret}"}
    assert secret not in browser.get("/account/").text + Token.objects.get().digest
    assert client.get("/api/v1/projects/", headers=headers).json()["count"] == 1
    browser.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert client.get("/api/v1/projects/", headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("/account/tokens/", "account.token-made"),
        ("/site/accounts/{}/password-link/", "account.password-link-made"),
        ("/site/accounts/{}/administrator/", "account.role-changed"),
    ],
)
def test_an_old_session_hands_out_no_access_until_the_password_is_given(browse, url, kind):
    browser = browse(with_password(person("administrator", is_administrator=True)))
    confirming = browser.post(url.format(person("other").pk), {"token-name": "script"}).url
    assert not Event.objects.exists()
    assert browser.post(confirming, {"password": PASSWORD}, follow=True).status_code == 200
    assert Event.objects.get().kind == kind


def test_a_password_link_works_once(client, workshop):
    link, password = password_link_path(workshop.author.user), "another long pass phrase"
    client.post(client.get(link).url, {"password1": password, "password2": password})
    assert User.objects.get(name="Author").check_password(password)
    assert "has expired or was used" in client.get(link, follow=True).text


def test_demo_accounts_open_only_in_the_demo(client, db):
    User.objects.create(email="organiser@demo.invalid")
    assert client.post("/demo/organiser/").status_code == 404


@pytest.mark.parametrize(("password", "status"), [("a long pass phrase", 200), ("a guess", 302)])
def test_signing_in_with_a_password(client, invitation, password, status):
    client.post(client.get(invitation.path).url, NEWCOMER)
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": NEWCOMER["email"].upper(), "password": password})
    assert client.get("/account/").status_code == status
