"""Keeps what was counted from a project's attempts for as long as nothing can have changed them.

Attempts change only while a call or a verdict is under way, or by something that leaves an event, a vote or a
verdict. So nothing is remembered in the first case, and those rows so far name the edition.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import Exists, Func, QuerySet, Subquery

from evaluations.models import Attempt, Call, Check, Verdict, Vote
from problembook.projects.models import Event, Project

T = TypeVar("T")
_FOR_ATTEMPTS = (Call.Purpose.ATTEMPT, Call.Purpose.JUDGE)


def remembered(project: int, name: str, count: Callable[[], T]) -> T:
    """The result is shared between threads, so callers leave it unchanged."""
    # A transaction may yet be rolled back, and another then arrive at the same edition.
    edition = None if connection.in_atomic_block else _edition(project)
    if edition is None:
        return count()
    shelf = _shelf(edition)
    if name not in shelf:
        shelf[name] = count()
    return cast(T, shelf[name])


@lru_cache(maxsize=4)
def _shelf(edition: Hashable) -> dict[str, Any]:
    return {}


def _size(rows: QuerySet[Any]) -> Subquery:
    """Unlike the highest key, this changes whichever of two transactions commits first."""
    return Subquery(rows.order_by().values(size=Func("id", function="COUNT")))


def _edition(project: int) -> Hashable | None:
    calls = Call.objects.filter(purpose__in=_FOR_ATTEMPTS)
    facts = Project.objects.filter(pk=project).values_list(
        Exists(calls.filter(project=project, state__in=(Call.State.QUEUED, *Call.OPEN))),
        Exists(calls.filter(unread=True)),
        Exists(Attempt.objects.filter(needs_grading=True)),
        Exists(Check.objects.filter(state__in=Check.UNFINISHED)),
        "created_at",
        _size(Event.objects.filter(project=project)),
        _size(Event.objects.filter(project=None)),
        *(Subquery(model.objects.order_by("-id").values("id")[:1]) for model in (Vote, Verdict)),
    )
    calling, reading, grading, checking, *edition = facts.get()
    return None if calling or reading or grading or checking else (project, *edition)
