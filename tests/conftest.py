import shutil
import signal

import pytest
from django.core.cache import cache
from django.test import Client
from rest_framework.test import APIClient

from problembook.accounts.tokens import issue_token
from tests.installation import Installation
from tests.programs import Postgres, Redis
from tests.standin import StandIn
from tests.workshop import Workshop, boxed


def pytest_collection_modifyitems(items):
    for item in items:
        if "db" in item.fixturenames and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.django_db)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    from django.conf import settings

    if "postgresql" in settings.DATABASES["default"]["ENGINE"]:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture
def provider():
    with StandIn(lambda seen: boxed("1")) as standin:
        yield standin


@pytest.fixture
def workshop(db, provider):
    cache.clear()
    workshop = Workshop(provider)
    yield workshop
    workshop.checks.close()


@pytest.fixture
def browse(db):
    """A client signed in as the member or user, which sends forms as the pages' script does."""

    def signed_in(who, *, htmx=False):
        client = Client(headers={"HX-Request": "true"} if htmx else {})
        client.force_login(getattr(who, "user", who))
        return client

    return signed_in


@pytest.fixture
def api(db):
    def with_token(who):
        client = APIClient()
        client.default_format = "json"
        client.credentials(
            HTTP_AUTHORIZATION=f"Bearer {issue_token(user=getattr(who, 'user', who), name='test')}"
        )
        return client

    return with_token


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("migrated"))
    installation.run("project", "list")
    return installation.data


@pytest.fixture
def site(tmp_path, migrated_data):
    """An embedded site, on SQLite."""
    with Installation(tmp_path) as installation:
        shutil.copytree(migrated_data, installation.data)
        yield installation


@pytest.fixture
def scaled_site(tmp_path, postgres):
    with Redis() as redis:
        settings = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "WORKER_LEASE_SECONDS": 4,
        }
        with Installation(tmp_path, **settings) as installation:
            installation.redis = redis
            yield installation


def pytest_configure():
    # A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
