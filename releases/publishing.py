"""Makes a release public, and takes it back."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Min, OuterRef, Q, Subquery
from django.utils import timezone

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from questions.models import IN_PLAY, Question
from releases.exports import FORMATS, Export
from releases.models import Release, ReleasedQuestion, ReleaseFile
from releases.sources import Split


def obstacle(release: Release) -> str:
    """Why it may not be published, if there is a reason."""
    questions, project = Split(release).questions, release.project
    if gone := [
        question.label for question in questions.exclude(state__in=IN_PLAY).filter(published_at=None)
    ]:
        return f"Withdrawn or rejected since it was frozen: {', '.join(gone)}. Freeze another release."
    held_since = questions.filter(published_at=None, hold__renewed_at__gt=release.created_at)
    if held := [question.label for question in held_since]:
        return f"Held back since it was frozen: {', '.join(held)}. Freeze another release."
    behind = project.members.exclude(terms=project.terms).filter(user__questions__in=questions)
    if names := sorted(set(behind.values_list("user__name", flat=True))):
        return f"These authors have yet to agree to the project's present terms: {', '.join(names)}."
    return ""


def publish(release: Release, *, by: User | None) -> None:
    """It appears at once, or when its embargo ends. The downloads are written first, so no reader waits."""
    _require_publishable(release)
    for name, offered in FORMATS.items():
        if release.with_answers or not offered.needs_answers:
            with suppress(Refusal):  # A format that does not suit these questions, or is not installed.
                Export(Split(release), name, release.with_answers).stored()
    with transaction.atomic():
        list(Split(release).questions.select_for_update(no_key=True).order_by("pk").values("pk"))
        release.refresh_from_db(fields=["public_from"])
        _require_publishable(release)
        _set_public_from(release, max(timezone.now(), release.dated))
        details = {"version": release.version, "with_answers": release.with_answers}
        events.record("release.published", release, by=by, **details)


def _require_publishable(release: Release) -> None:
    if release.public_from:
        raise Refusal(f"{release} is {release.status} already.")
    if reason := obstacle(release):
        raise Refusal(reason)


@transaction.atomic
def take_down(release: Release, *, by: User | None) -> None:
    """Questions that the public has seen still count as published."""
    if release.public_from is None:
        raise Refusal(f"{release} is not published.")
    _set_public_from(release, None)
    events.record("release.taken-down", release, by=by, version=release.version)


def _set_public_from(release: Release, moment: datetime | None) -> None:
    unseen = Split(release).questions.filter(Q(published_at=None) | Q(published_at__gt=timezone.now()))
    release.public_from = moment
    release.save(update_fields=["public_from"])
    showings = ReleasedQuestion.objects.filter(question=OuterRef("pk"), held_back=False).values("question")
    first = showings.annotate(at=Min("release__public_from")).values("at").order_by()
    Question.objects.filter(pk__in=unseen.values("pk")).update(published_at=Subquery(first))


@transaction.atomic
def delete(release: Release, *, by: User | None) -> None:
    if events.history(release).filter(kind="release.published", at__gte=release.created_at).exists():
        raise Refusal(f"{release} has been published, so its version is taken for good.")
    if release.project.stages.filter(release=release.version).exists():
        raise Refusal(f"A stage runs on {release.version}, so it stays on record.")
    files = list(release.files.all())
    events.record("release.deleted", release, by=by, version=release.version)
    release.delete()
    for file in files:
        if not ReleaseFile.objects.filter(sha256=file.sha256).exists():
            transaction.on_commit(partial(file.path.unlink, missing_ok=True))


ACTIONS = {"publish": publish, "take-down": take_down}
