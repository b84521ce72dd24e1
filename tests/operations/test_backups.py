"""Real commands, on both databases."""

import json
import signal

import pytest

from problembook.backups.layout import MANIFEST
from problembook.zstd_zip import zipfile
from tests.data_sets import SECRET
from tests.installation import stage_arguments
from tests.operations.sites import assert_whole, fill
from tests.programs import wait_until
from tests.workshop import boxed

pytestmark = pytest.mark.slow
on_both = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


def contents(path):
    """The manifest, and each table's rows with the JSON in them parsed, since PostgreSQL lays it out anew."""

    def parsed(value):
        return json.loads(value) if isinstance(value, str) and value[:2] in ('{"', '["') else value

    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        return manifest, {
            table: [
                dict(zip(columns, map(parsed, json.loads(line)), strict=True))
                for line in archive.read(f"tables/{table}.jsonl").splitlines()
            ]
            for table, columns in manifest["columns"].items()
        }


def altered(path, member, change):
    copy = path.with_name("altered.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return copy


@pytest.fixture
def backup(new_site, tmp_path):
    site = fill(new_site())
    (site.data / "releases" / "ab").mkdir(parents=True)
    (site.data / "releases" / "ab" / "cdef").write_bytes(b"\0frozen")
    site.query("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'projects_project'")
    site.run("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def test_a_site_moves_to_postgresql_and_back_exactly(new_site, backup, tmp_path):
    assert backup.stat().st_mode & 0o777 == 0o600
    moves = []
    for database in ("sqlite", "postgresql", "sqlite"):  # The first restore migrates, and pauses the stages.
        site = new_site(database)
        site.run("restore", backup)
        backup = tmp_path / f"{len(moves)}.zip"
        site.run("backup", backup)
        manifest, tables = contents(backup)
        log = tables["projects_event"]  # Each move adds its own backup and restore, and nothing else.
        assert manifest["last_ids"].pop("projects_event") == max(event["id"] for event in log)
        tables["projects_event"] = [event for event in log if event["subject"] != "site"]
        moves.append((manifest["last_ids"], tables))
        assert_whole(site)
        assert (site.data / "releases" / "ab" / "cdef").read_bytes() == b"\0frozen"
        assert site.count("stage", "NOT paused") == 0
        site.run("project", "create", "next")
        assert site.query("SELECT id FROM projects_project WHERE slug = 'next'") == [(501,)]
    assert moves[0] == moves[1] == moves[2]


@on_both
def test_a_backup_of_a_running_stage_is_of_one_moment_and_spends_nothing(
    new_site, provider, tmp_path, database
):
    provider.script = lambda seen: boxed("42", delay=0.05)
    site, copy = new_site(database), new_site(database)
    site.prepare(provider, questions=50)
    run = site.start(*stage_arguments(runs=100, budget=10_000))
    wait_until(lambda: len(provider.requests) > 50, "the stage to be under way")
    site.run("backup", tmp_path / "live.zip")
    assert run.poll() is None
    run.send_signal(signal.SIGINT)
    run.wait(60)

    copy.run("restore", tmp_path / "live.zip")
    assert copy.query("SELECT SUM(cost) FROM evaluations_call") == copy.query(
        "SELECT MAX(spent) FROM evaluations_budget"
    )
    assert copy.count("call", "state = 'done'") == copy.count("response") > 0
    assert (copy.count("worker"), copy.count("call", "state IN ('reserved', 'sending')")) == (0, 0)
    sent = len(provider.requests)
    copy.run("model", "test", "m")  # A worker runs, until this one call is answered.
    assert len(provider.requests) == sent + 1


@on_both
def test_restore_waits_for_an_unused_site_to_stop_and_never_overwrites(new_site, backup, database):
    site = new_site(database)
    server = site.serve()
    wait_until(lambda: site.count("worker"), "the worker")
    assert "The site is running" in site.run("restore", backup, fails=True).stderr
    if url := site.env.get("PROBLEMBOOK_DATABASE_URL"):
        assert "running elsewhere" in new_site(DATABASE_URL=url).run("restore", backup, fails=True).stderr
    server.terminate()
    server.wait(60)
    site.run("restore", backup)
    assert "already holds data" in site.run("restore", backup, fails=True).stderr
    assert_whole(site)


@on_both
def test_a_restore_that_fails_late_leaves_nothing(new_site, backup, database):
    site = new_site(database)
    site.run("project", "list")
    secret, migrations = (site.data / "secret.key").read_text(), site.query("SELECT * FROM django_migrations")
    orphaned = altered(backup, "tables/accounts_token.jsonl", lambda rows: rows.replace(b",1]", b",99]"))
    assert "is damaged" in site.run("restore", orphaned, fails=True).stderr
    (site.data / "releases").write_text("A file, where the folder should be.")
    site.run("restore", backup, fails=True)
    assert site.query("SELECT * FROM django_migrations") == migrations
    assert (site.count("call"), (site.data / "secret.key").read_text()) == (0, secret)
    (site.data / "releases").unlink()
    site.run("restore", backup)


def test_damaged_foreign_and_newer_files_are_refused(new_site, backup):
    def manifest_with(**changes):
        return altered(backup, MANIFEST, lambda old: json.dumps(json.loads(old) | changes)).read_bytes()

    whole, site = backup.read_bytes(), new_site()
    for content, reason in [
        (b"", "not a Problembook backup"),
        (b"PK\5\6" + bytes(18), "not a Problembook backup"),
        (whole[:-100], "cut short"),
        (whole[:3000] + bytes(200) + whole[3200:], "damaged"),
        (altered(backup, "tables/reviews_comment.jsonl", lambda rows: b"").read_bytes(), "damaged"),
        (manifest_with(files=["../outside"]), "damaged"),
        (manifest_with(format=2), "newer release"),
        (manifest_with(migrations=[["questions", "9999_later"]]), "newer release"),
    ]:
        (site.folder / "bad.zip").write_bytes(content)
        assert reason in site.run("restore", site.folder / "bad.zip", fails=True).stderr
    assert site.query("SELECT name FROM sqlite_master") == []


def test_a_failed_backup_leaves_the_last_one_and_no_other_file(site, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / "site.zip").touch()
    site.run("backup", folder / "site.zip")
    last = (folder / "site.zip").read_bytes()
    assert "is not a backup" in site.run("backup", site.data / "problembook.sqlite3", fails=True).stderr
    site.query("DROP TABLE reviews_comment")
    site.run("backup", folder / "site.zip", fails=True)
    assert [path.read_bytes() for path in folder.iterdir()] == [last]


def test_whoever_restores_is_told_when_the_secret_is_not_the_backups(new_site, backup, tmp_path):
    assert "until the variable is removed" in new_site(SECRET_KEY="other").run("restore", backup).stderr
    given, bare = fill(new_site(SECRET_KEY=SECRET)), tmp_path / "bare.zip"
    for site, flags in (given, []), (fill(new_site()), ["--without-secret"]):
        assert "does not hold the site's secret" in site.run("backup", bare, *flags).stderr
        assert contents(bare)[0]["secret"] == ""
    copy = new_site()
    assert "is set to the old one" in copy.run("restore", bare).stderr
    copy.env["PROBLEMBOOK_SECRET_KEY"] = SECRET
    assert_whole(copy)
