"""Keeps what was counted from a project's attempts or calls for as long as nothing can have changed them."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import Exists, Func, Model, QuerySet, Subquery

from evaluations.models import Attempt, Budget, Call, Check, Verdict, Vote
from problembook.projects.models import Event, Project

T = TypeVar("T")
_FOR_ATTEMPTS = (Call.Purpose.ATTEMPT, Call.Purpose.JUDGE)
_UNDER_WAY = (Call.State.QUEUED, *Call.OPEN)


class Memory:
    """`edition` names the state of a project's rows, or is None while they are changing."""

    def __init__(self, edition: Callable[[int], Hashable | None]) -> None:
        self._edition = edition
        self._shelf: Callable[[Hashable], dict[str, Any]] = lru_cache(maxsize=4)(lambda _: {})

    def __call__(self, project: int, name: str, count: Callable[[], T]) -> T:
        """The result is shared between threads, so callers leave it unchanged."""
        # A transaction may yet be rolled back, and another then arrive at the same edition.
        edition = None if connection.in_atomic_block else self._edition(project)
        if edition is None:
            return count()
        shelf = self._shelf(edition)
        if name not in shelf:
            shelf[name] = count()
        return cast(T, shelf[name])


def _size(rows: QuerySet[Any]) -> Subquery:
    """Unlike the highest key, this changes whichever of two transactions commits first."""
    return Subquery(rows.order_by().values(size=Func("id", function="COUNT")))


def _last(model: type[Model]) -> Subquery:
    return Subquery(model._default_manager.order_by("-pk").values("pk")[:1])


def _edition(project: int, changing: list[QuerySet[Any]], marks: list[Subquery]) -> Hashable | None:
    events = [_size(Event.objects.filter(project=scope)) for scope in (project, None)]
    query = Project.objects.filter(pk=project)
    facts = query.values_list(*map(Exists, changing), "pk", "created_at", *events, *marks).get()
    return None if any(facts[: len(changing)]) else facts


def _of_attempts(project: int) -> Hashable | None:
    """They change while a call or a verdict is under way, or by what leaves an event, a vote or a verdict."""
    calls = Call.objects.filter(purpose__in=_FOR_ATTEMPTS)
    changing: list[QuerySet[Any]] = [
        calls.filter(project=project, state__in=_UNDER_WAY),
        calls.filter(unread=True),
        Attempt.objects.filter(needs_grading=True),
        Check.objects.filter(state__in=Check.UNFINISHED),
    ]
    return _edition(project, changing, [_last(Vote), _last(Verdict)])


def _of_calls(project: int) -> Hashable | None:
    """Between two quiet moments, a call that was sent is either new or was held."""
    calls = Call.objects.filter(project=project)
    spent = Budget.objects.filter(project=project, stage=None, person=None).values("spent")
    marks = [_last(Call), _size(calls.filter(state=Call.State.HELD)), Subquery(spent)]
    return _edition(project, [calls.filter(state__in=_UNDER_WAY)], marks)


remembered = Memory(_of_attempts)
remembered_of_calls = Memory(_of_calls)
