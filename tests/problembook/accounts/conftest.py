import environ
import pytest
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider

from problembook.accounts.providers import configured_providers
from tests.problembook.accounts.identity import IdentityProvider
from tests.problembook.accounts.steps import ORCID, with_password


@pytest.fixture
def user(workshop):
    return with_password(workshop.author)


@pytest.fixture
def configure(settings, monkeypatch):
    def with_variables(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        registry.register(OpenIDConnectProvider)  # As installing its app does.
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": configured_providers(environ.Env())}}

    return with_variables


@pytest.fixture
def orcid(configure):
    with IdentityProvider(sub=ORCID, name=None, given_name="New", family_name="Comer") as provider:
        configure(provider.variables("ORCID"))
        yield provider


@pytest.fixture
def institute(configure):
    with IdentityProvider(
        sub="7", name="Author", email="author@example.org", email_verified=True
    ) as provider:
        configure(provider.variables("OIDC"))
        yield provider
