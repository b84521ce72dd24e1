"""How questions differ from a release. The words are the site's own, so they can reveal no answer."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from problembook.projects import events
from problembook.projects.models import Event
from questions.models import IN_PLAY, Revision, State
from releases.models import Release, ReleasedQuestion

_REMOVALS = {
    State.WITHDRAWN: "Its authors have withdrawn it.",
    State.REJECTED: "The organisers have removed it.",
}


class Erratum(NamedTuple):
    item: ReleasedQuestion
    text: str
    at: datetime


def _corrections(before: Revision, after: Revision, *, with_answers: bool) -> str:
    changed = {
        "statement": before.statement_hash != after.statement_hash,
        "reference answer": before.reference_hash != after.reference_hash,
        "solution": with_answers and before.solution != after.solution and not before.is_prose_proof,
    }
    parts = [name for name, differs in changed.items() if differs]
    return f"Its {' and '.join(parts)} {'have' if len(parts) > 1 else 'has'} been corrected." if parts else ""


def errata(release: Release, items: QuerySet[ReleasedQuestion]) -> list[Erratum]:
    """They are derived, so a change that is undone leaves none."""
    moved_on = items.filter(~Q(revision=F("question__revision")) | ~Q(question__state__in=IN_PLAY))
    changed = list(moved_on.select_related("revision", "question__revision"))
    removals = Event.objects.filter(
        subject__in=[events.subject_key(item.question) for item in changed],
        kind__in=[f"question.{state}" for state in _REMOVALS],
    )
    removed_at = dict(removals.values_list("subject", "at"))
    found = []
    for item in changed:
        question = item.question
        if not question.is_in_play:
            found.append(
                Erratum(item, _REMOVALS[State(question.state)], removed_at[events.subject_key(question)])
            )
        elif text := _corrections(item.revision, question.current, with_answers=release.with_answers):
            found.append(Erratum(item, text, question.current.created_at))
    return found


def _shown(releases: Iterable[Release]) -> dict[str, Revision]:
    """Each public question, as the last of these releases to show it has it."""
    items = ReleasedQuestion.objects.filter(release__in=releases, held_back=False).order_by("release", "id")
    return {item.question.label: item.revision for item in items.select_related("question", "revision")}


def differences(earlier: Release, later: Release) -> list[str]:
    """Between their public splits. A question that returns is compared with how the public last saw it."""
    before, after = _shown([earlier]), _shown([later])
    seen = _shown(Release.objects.public().filter(project=earlier.project_id, pk__lte=earlier.pk))
    lists = {
        "Added": [label for label in after if label not in seen],
        "Back from an earlier version": [label for label in after if label in seen and label not in before],
        "Removed": [label for label in before if label not in after],
    }
    corrected = {
        label: _corrections(seen[label], revision, with_answers=later.with_answers)
        for label, revision in after.items()
        if label in seen
    }
    return [
        *(f"{verb}: {', '.join(labels)}." for verb, labels in lists.items() if labels),
        *(f"{label}: {text}" for label, text in corrected.items() if text),
    ]
