"""What a person does to sign in."""

import base64
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client, TestCase

from problembook.projects.models import Event

PASSWORD = "a long pass phrase"
ORCID = "0000-0002-1825-0097"  # ORCID's own example.


def with_password(who):
    user = getattr(who, "user", who)
    user.set_password(PASSWORD)
    user.save()
    return user


def sign_in(user, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": user.email, "password": password})
    return client


def who_is(client):
    response = client.get("/account/")
    return response.context["user"] if response.status_code == 200 else None


def code_for(key, ahead=0):
    return TOTP(base64.b32decode(key), 6, SHA1(), 30).generate(time.time() + ahead).decode()


def turn_on_two_factor(client):
    """The app's key, and the recovery codes."""
    key = client.get("/accounts/two-factor/on/").context["form"].secret
    with TestCase.captureOnCommitCallbacks(execute=True):
        page = client.post("/accounts/two-factor/on/", {"code": code_for(key)}, follow=True)
    return key, page.context["unused_codes"]


def visit_provider(client, provider, **form):
    """Follows the trip there and back, and returns the site's answer."""
    leaving = client.post(f"/accounts/with/{provider.host}/start/", form, headers={"HX-Request": "true"})
    return client.get(provider.authorize(leaving["HX-Redirect"]))


def account_events():
    return [str(event) for event in Event.objects.filter(kind__startswith="account.")]
