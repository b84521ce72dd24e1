"""Sites made from the data sets, and what they hold."""

import json
import sqlite3
from contextlib import closing

from tests.data_sets import FOLDER, SECRET

FIRST = FOLDER / "0.1.0.sql"
READ_FACTS = "import json, tests.data_sets.facts as facts; print(json.dumps(facts.read_facts()))"


def fill(site, data_set=FIRST):
    """As the release that made the data set left it, or as a restore of its backup does."""
    site.data.mkdir(mode=0o700, parents=True)
    (site.data / "secret.key").touch(mode=0o600)
    (site.data / "secret.key").write_text(SECRET)
    if data_set.suffix == ".zip":
        site.run("restore", data_set)
    else:
        with closing(sqlite3.connect(site.data / "problembook.sqlite3")) as database:
            database.executescript(data_set.read_text())
    return site


def assert_whole(site, data_set=FIRST):
    """Returns what was said on opening it."""
    result, then = site.python(READ_FACTS), json.loads(data_set.with_suffix(".json").read_text())
    now = json.loads(result.stdout)
    assert {name: now[name] for name in then} == then
    return result.stderr
