"""Takes the name of someone who deletes their account out of the releases that the public cannot see."""

from dataclasses import astuple
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Prefetch
from filelock import FileLock

from problembook.accounts.models import User
from problembook.projects import events
from releases.models import Release, ReleasedQuestion, ReleaseFile
from releases.rows import credits_of


def strike_name(user: User) -> None:
    """Their questions are credited afresh, since they may have been frozen under an earlier name."""
    theirs = ReleasedQuestion.objects.filter(question__authors=user)
    hidden = Release.objects.filter(pk__in=theirs.values("release")).exclude(pk__in=Release.objects.public())
    others = Prefetch("question__authors", User.objects.exclude(pk=user.pk))
    for release in hidden:
        items = list(theirs.filter(release=release).select_related("question").prefetch_related(others))
        for item in items:
            item.authors = list(map(astuple, credits_of(item.question)))
        ReleasedQuestion.objects.bulk_update(items, ["authors"], batch_size=500)
        events.record("release.name-removed", release, by=None, version=release.version)
        _discard_files(release)
        transaction.on_commit(partial(_discard_files_written_meanwhile, release))


def _discard_files(release: Release) -> None:
    """They are written again when they are asked for."""
    for file in release.files.all():
        file.delete()
        if not ReleaseFile.objects.filter(sha256=file.sha256).exists():
            file.path.unlink(missing_ok=True)


def _discard_files_written_meanwhile(release: Release) -> None:
    with FileLock(settings.DATA / "releases.lock"):
        _discard_files(release)
