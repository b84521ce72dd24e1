import pytest

from tests.chromium import chromium
from tests.visitor import Visitor


@pytest.fixture
def visitor():
    with chromium() as browser:
        yield lambda **context: Visitor(browser, **context)
