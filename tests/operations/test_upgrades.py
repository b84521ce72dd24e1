import re

import pytest
from django.db.migrations.loader import MigrationLoader

from problembook.operations import schema
from tests.data_sets import FOLDER
from tests.operations.sites import assert_whole, fill
from tests.programs import wait_until

DATA_SETS = sorted([*FOLDER.glob("*.sql"), *FOLDER.glob("*.zip")])


@pytest.mark.parametrize("data_set", DATA_SETS, ids=lambda path: path.name)
def test_every_releases_data_opens_whole(new_site, data_set):
    assert_whole(fill(new_site(), data_set), data_set)


def test_the_quick_list_of_migrations_is_djangos():
    assert schema.shipped() == set(MigrationLoader(None).disk_migrations)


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
