"""One person's account from sign-up to deletion, under the real content security policy."""

import json

import pytest

from tests.installation import Installation
from tests.problembook.accounts.identity import IdentityProvider
from tests.problembook.accounts.steps import ORCID, PASSWORD, code_for
from tests.programs import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def served(tmp_path):
    with (
        IdentityProvider(sub=ORCID, given_name="New", family_name="Comer") as orcid,
        IdentityProvider(sub="1") as institute,
        Installation(tmp_path, **orcid.variables("ORCID"), **institute.variables("OIDC")) as site,
    ):
        yield site.serve()


@pytest.fixture
def organiser(served, visitor):
    organiser = visitor()
    link = wait_until(lambda: [word for word in served.log.read_text().split() if "/join/" in word], "a link")
    organiser.sign_up(link[0], "Organiser")
    organiser.click("Set up the site")
    organiser.sees("Create a project")
    return organiser


def inspect(visitor, text, name):
    visitor.sees(text)
    visitor.inspect(name)
    assert visitor.serious_violations() == []


def test_an_account_from_sign_up_to_deletion(served, organiser, visitor):
    organiser.click("Create a project")
    organiser.fill({"Name": "Winter"})
    for label in ("Create project", "People", "Make a link"):
        organiser.click(label)
    newcomer = visitor()
    newcomer.page.goto(organiser.page.get_by_label("Invitation link").input_value())
    newcomer.click("Continue with ORCID")
    inspect(newcomer, "need no password here", "orcid-sign-up")
    newcomer.fill({"Email": "new@example.org"})
    for label in ("Create account", "Agree and join"):
        newcomer.click(label)
    newcomer.sees("Write a question")
    for label in ("New Comer", "Turn on"):
        newcomer.click(label)
    inspect(newcomer, "Scan this", "two-factor")
    key = newcomer.page.get_by_label("Key").input_value()
    newcomer.fill({"Authenticator code": code_for(key)})
    newcomer.click("Turn on")
    inspect(newcomer, "10 of 10", "recovery-codes")
    for label in ("Sign out", "Sign in with ORCID"):
        newcomer.click(label)
    inspect(newcomer, "Type the code", "code")
    newcomer.fill({"Code": code_for(key)})
    for label in ("Sign in", "New Comer"):
        newcomer.click(label)
    inspect(newcomer, "Signing in", "account")
    newcomer.click("Download your data, or delete your account")
    inspect(newcomer, "These go for good", "your-data")
    with newcomer.page.expect_download() as download:
        newcomer.click("Download my data")
    assert json.loads(download.value.path().read_text())["account"]["orcid"] == ORCID
    organiser.click("Accounts")
    inspect(organiser, "Reset two-factor", "accounts")
    newcomer.fill({"To confirm, type your mail address": "new@example.org"})
    newcomer.click("Delete my account")
    inspect(newcomer, "Your account is deleted", "sign-in")
    organiser.click("Audit log")
    inspect(organiser, "Account of A former member: deleted", "site-log")
    organiser.page.goto(f"{served.url}/p/winter/settings/log/")
    inspect(organiser, "A former member removed from the project", "project-log")


def test_connecting_works_without_scripts(served, organiser, visitor):
    plain = visitor(java_script_enabled=False)
    plain.page.goto(f"{served.url}/account/")
    plain.fill({"Email": "organiser@example.org", "Password": PASSWORD})
    for label in ("Sign in", "Connect"):
        plain.click(label)
    plain.sees("Disconnect")
    plain.inspect("connected")


def test_the_api_page_needs_no_inline_style_or_script(served, organiser):
    def strictly(route):
        policy = organiser.page.request.get(served.url).headers["content-security-policy"]
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"content-security-policy": policy})

    organiser.page.route(f"{served.url}/api/", strictly)
    organiser.page.goto(f"{served.url}/api/")
    organiser.page.get_by_text("/api/v1/site-events/").click()
    for label in ("Try it out", "Execute"):
        organiser.click(label)
    organiser.sees("account.created")
    organiser.inspect("api")
