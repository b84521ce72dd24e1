"""What is deleted cannot be read from SQLite's files, while the site is still open."""

import sqlite3
from contextlib import closing

import pytest

from tests.operations.sites import fill

pytestmark = pytest.mark.slow

WRITE_AND_DELETE = """
import random
from django.conf import settings
from problembook.accounts.deletion import delete_account
from questions import drafts
from tests.workshop import Workshop

workshop = Workshop(None)
written, lengths = [], iter(random.Random(0).choices(range(1, 300), k=90))
for length in range(1, 3000, 100):
    written.append(workshop.draft("MARKED " * length))
    drafts.save(written[-1], {{"solution": "MARKED " * (length // 7)}}, by=workshop.author)
    workshop.draft("Kept " * length, by=workshop.colleague)
for each in written * 3:  # Rows that grow and shrink move between pages.
    drafts.save(each, {{"solution": "MARKED " * next(lengths)}}, by=workshop.author)
{deletion}
print([path.name for path in settings.DATA.glob("*.sqlite3*") if b"MARKED" in path.read_bytes()])
"""


@pytest.mark.parametrize(
    "deletion",
    [
        "delete_account(workshop.author.user)",
        "for each in written: drafts.delete_draft(each, by=workshop.author)",
    ],
)
def test_deleted_drafts_leave_no_trace(site, deletion):
    assert site.python(WRITE_AND_DELETE.format(deletion=deletion)).stdout == "[]\n"


def test_upgrading_removes_what_the_first_release_deleted(new_site):
    site = fill(new_site())
    with closing(sqlite3.connect(site.data / "problembook.sqlite3")) as database:
        database.executescript(
            f"PRAGMA secure_delete=OFF; CREATE TABLE t AS SELECT '{'MARKED' * 100_000}' AS c; DROP TABLE t"
        )
    assert b"MARKED" in (site.data / "problembook.sqlite3").read_bytes()
    site.run("project", "list")
    assert b"MARKED" not in (site.data / "problembook.sqlite3").read_bytes()
