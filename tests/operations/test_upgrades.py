import re
import subprocess
import sys

import pytest
from django.db.migrations import RunSQL
from django.db.migrations.loader import MigrationLoader

from problembook.operations import schema
from tests.data_sets import FOLDER
from tests.operations.sites import assert_whole, fill
from tests.programs import wait_until

DATA_SETS = sorted([*FOLDER.glob("*.sql"), *FOLDER.glob("*.zip")])


@pytest.mark.parametrize("data_set", DATA_SETS, ids=lambda path: path.name)
def test_every_releases_data_opens_whole(new_site, data_set):
    assert_whole(fill(new_site(), data_set), data_set)


DESCRIBE = """
from django.db import connection
with connection.cursor() as cursor:
    look = connection.introspection
    for table in look.table_names():
        cursor.execute(f"SELECT COUNT(*) FROM {table}")
        print(table, cursor.fetchone())
        for column in sorted(look.get_table_description(cursor, table)):
            print(table, column)
        for rule in sorted(map(str, look.get_constraints(cursor, table).values())):
            print(table, rule)
"""


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_new_site_is_what_the_migrations_would_make(new_site, database):
    """It is made in one step, which would miss rows that a migration adds."""
    created, migrated = new_site(database), new_site(database)
    settings = {"DJANGO_SETTINGS_MODULE": "problembook.settings"}
    subprocess.run([sys.executable, "-m", "django", "migrate"], env=migrated.env | settings, check=True)
    assert created.python(DESCRIBE).stdout.splitlines() == migrated.python(DESCRIBE).stdout.splitlines()


@pytest.fixture
def migrations(settings):
    settings.MIGRATION_MODULES = {}  # The test database is made with them turned off.
    return MigrationLoader(None).disk_migrations


def test_no_migration_has_raw_sql_which_a_new_site_would_miss(migrations):
    assert [
        each for each in migrations.values() if any(isinstance(step, RunSQL) for step in each.operations)
    ] == []


def test_the_quick_list_of_migrations_is_djangos(migrations):
    assert schema.shipped() == set(migrations)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_backup_made_before_migrating_is_of_the_older_release_and_restores(new_site, database):
    site, copy = fill(new_site()), new_site(database)
    backup = re.search(r"A backup of it as it was is in (\S+)", assert_whole(site))[1]
    assert site.run("project", "list").stderr == ""
    copy.run("restore", backup)
    assert_whole(copy)


@pytest.mark.slow
def test_a_new_site_makes_no_backup_and_the_backup_command_migrates_nothing(new_site, tmp_path):
    new, old = new_site(), fill(new_site())
    assert new.run("project", "list").stderr == ""
    assert not (new.data / "backups").exists()
    before = old.query("SELECT * FROM django_migrations")
    old.run("backup", tmp_path / "old.zip")
    assert old.query("SELECT * FROM django_migrations") == before


@pytest.mark.slow
def test_a_migration_that_fails_undoes_those_before_it(new_site):
    site = fill(new_site())
    site.query("DELETE FROM django_migrations WHERE app = 'sessions'")  # Its table is there already.
    before = site.query("SELECT sql FROM sqlite_master"), site.query("SELECT * FROM django_migrations")
    assert "already exists" in site.run("project", "list", fails=True).stderr
    assert (
        site.query("SELECT sql FROM sqlite_master"),
        site.query("SELECT * FROM django_migrations"),
    ) == before


@pytest.mark.slow
def test_a_newer_database_is_refused(site):
    site.query("INSERT INTO django_migrations VALUES (9999, 'questions', '9999_later', '2100-01-01')")
    assert "newer release" in site.run("serve", fails=True).stderr
    assert "newer release" in site.run("doctor", fails=True).stdout


@pytest.mark.slow
def test_nothing_is_migrated_under_a_running_site(site):
    site.start("worker")
    wait_until(lambda: site.count("worker"), "the worker")
    site.query("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "an earlier release is using it" in site.run("project", "list", fails=True).stderr


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_way_back_gives_the_earlier_release_its_own_tables(new_site, tmp_path, database):
    old, back = fill(new_site()), new_site(database)
    old.run("backup", tmp_path / "old.zip")
    assert "Install the earlier release" in back.run("restore", "--no-migrate", tmp_path / "old.zip").stderr
    for query in ("SELECT app, name FROM django_migrations", "SELECT id, cost FROM evaluations_call"):
        assert sorted(back.query(query)) == sorted(old.query(query))
    assert back.count("stage", "paused") == old.count("stage") > 0


@pytest.mark.slow
def test_backups_and_restores_are_in_the_audit_log(new_site, tmp_path):
    site, copy = fill(new_site()), new_site()
    site.run("project", "list")
    site.run("backup", tmp_path / "site.zip")
    copy.run("restore", tmp_path / "site.zip")
    logged = (
        "SELECT DISTINCT kind, project_id IS NULL FROM projects_event WHERE subject = 'site' ORDER BY 1, 2"
    )
    assert copy.query(logged) == [("site.backed-up", 1), ("site.restored", 0), ("site.restored", 1)]
    assert site.query("SELECT COUNT(*) FROM projects_event WHERE kind = 'site.backed-up'") == [(2,)]
