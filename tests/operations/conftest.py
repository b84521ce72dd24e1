import uuid
from contextlib import ExitStack

import pytest

from tests.installation import Installation


@pytest.fixture
def new_site(tmp_path, request):
    """Makes sites that have never been opened."""
    with ExitStack() as stack:

        def make(database="sqlite", **settings):
            if database == "postgresql":
                settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            folder = tmp_path / uuid.uuid4().hex
            folder.mkdir()
            return stack.enter_context(Installation(folder, **settings))

        yield make
