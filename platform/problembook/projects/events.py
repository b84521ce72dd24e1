"""Records what happened, and lets higher apps react within the same transaction."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import models, transaction

from problembook.accounts.models import User
from problembook.projects.models import Event, Project

Reaction = TypeVar("Reaction", bound=Callable[[Any, Event], None])

_reactions: dict[str, list[Callable[[Any, Event], None]]] = defaultdict(list)


def reacts_to(*kinds: str) -> Callable[[Reaction], Reaction]:
    """Has the function called with the subject and the event. Each app keeps these in `reactions.py`."""

    def register(reaction: Reaction) -> Reaction:
        for kind in kinds:
            _reactions[kind].append(reaction)
        return reaction

    return register


def subject_key(subject: models.Model) -> str:
    return f"{subject._meta.model_name}:{subject.pk}"


@transaction.atomic
def record(kind: str, subject: models.Model, *, by: User | None, **details: Any) -> Event:
    """`by` is None for the command line and for the site itself."""
    project_id = subject.pk if isinstance(subject, Project) else getattr(subject, "project_id", None)
    event = Event.objects.create(
        project_id=project_id, kind=kind, subject=subject_key(subject), actor=by, details=details
    )
    for reaction in _reactions[kind]:
        reaction(subject, event)
    return event


def record_of_site(kind: str, **details: Any) -> Event:
    return Event.objects.create(kind=kind, subject="site", details=details)


def history(subject: models.Model) -> models.QuerySet[Event]:
    return Event.objects.filter(subject=subject_key(subject)).select_related("actor")
