from datetime import timedelta

import pytest
from django.utils import timezone

from problembook.accounts.deletion import delete_account
from problembook.projects.audit import in_words, log_for
from releases import publishing
from tests.reviews.test_personal_data import whole_database


@pytest.fixture
def leaver(publisher):
    user = publisher.workshop.author.user
    user.name, user.affiliation = "Zyx Leaver", "Zyx Institute"
    user.save()
    publisher.questions[0].authors.add(publisher.workshop.colleague.user)
    return user


@pytest.mark.parametrize("public_in", [None, timedelta(days=1)], ids=["frozen", "under embargo"])
def test_a_release_that_is_not_public_loses_the_name(publisher, leaver, settings, public_in):
    release = publisher.freeze(hold_back=[publisher.questions[2].label])
    release.public_from = public_in and timezone.now() + public_in
    release.save()
    assert b"Zyx" in publisher.export(release=release, private=True)
    leaver.name = "Renamed since"
    leaver.save()
    delete_account(leaver)
    assert "Zyx" not in whole_database()
    assert [path for path in (settings.DATA / "releases").iterdir() if b"Zyx" in path.read_bytes()] == []
    written = publisher.export(release=release)
    assert (b"Zyx" in written, b"Renamed" in written, b"Colleague" in written) == (False, False, True)
    log = map(in_words, log_for(publisher.workshop.organiser))
    assert "A deleted account's name removed from a release (version 1.0)" in log


def test_a_public_release_keeps_its_names_and_its_bytes(publisher, leaver):
    release = publisher.freeze()
    publishing._set_public_from(release, timezone.now())
    before = publisher.export(release=release)
    delete_account(leaver)
    assert publisher.export(release=release) == before
    assert release.items.last().author_names == ["Zyx Leaver"]
