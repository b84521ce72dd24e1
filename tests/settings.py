"""The real settings, in a throwaway data folder. TEST_DATABASE=postgresql runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("PROBLEMBOOK_")]:
    del os.environ[name]
os.environ["PROBLEMBOOK_DATA"] = tempfile.mkdtemp(prefix="problembook-tests-")
atexit.register(shutil.rmtree, os.environ["PROBLEMBOOK_DATA"], ignore_errors=True)
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["PROBLEMBOOK_DATABASE_URL"] = (
        "postgresql://postgres@127.0.0.1/postgres"  # conftest adds the port.
    )

from problembook.settings import *  # noqa: E402, F403
from problembook.settings import DATA, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}  # A file, so that threads can share it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
