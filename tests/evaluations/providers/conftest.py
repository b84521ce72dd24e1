import pytest

from evaluations.providers import Endpoint, connect
from tests.evaluations.providers.calls import KEY, PROVIDERS
from tests.standin import Answer, StandIn


@pytest.fixture
def standin():
    with StandIn(lambda seen: Answer("42")) as standin:
        yield standin


@pytest.fixture(params=PROVIDERS)
def name(request):
    return request.param


@pytest.fixture
def provider(standin, name):
    return connect(Endpoint(name, standin.base_url(name), KEY))


@pytest.fixture(params=[None, lambda text, reasoning: None], ids=["whole", "streamed"])
def on_delta(request):
    return request.param
