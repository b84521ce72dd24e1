"""Caps on a project, a stage and a person, and what has been spent against them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Sum

from evaluations import calls
from evaluations.models import Budget, Call
from problembook.accounts.models import User
from problembook.money import DOLLAR
from problembook.projects import events
from problembook.projects.models import Member, Project

STARTING_CREDIT = 50 * DOLLAR
BUDGET_HOLDS = (Call.Hold.PROJECT_BUDGET, Call.Hold.STAGE_BUDGET, Call.Hold.CREDIT)


class Scope(NamedTuple):
    project: int
    stage: int | None = None
    person: int | None = None

    @property
    def hold(self) -> str:
        """What a call is held for when this budget cannot cover it."""
        if self.stage:
            return Call.Hold.STAGE_BUDGET
        return Call.Hold.CREDIT if self.person else Call.Hold.PROJECT_BUDGET


def scopes(project: int | None, stage: int | None, payer: int | None) -> Iterator[Scope]:
    """The budgets that a call counts against. A model's test belongs to no project, and is its own cap."""
    if project is None:
        return
    if stage:
        yield Scope(project, stage=stage)
    if payer:
        yield Scope(project, person=payer)
    yield Scope(project)


def project_budget(project: Project) -> Budget:
    return project.budgets.get(stage=None, person=None)


def credit_of(member: Member) -> Budget:
    return member.project.budgets.get(person=member.user_id)


def charge(amounts: Mapping[Call, int]) -> None:
    """Adds to what was spent. A negative amount gives back a reservation that proved too high."""
    totals: Counter[Scope] = Counter()
    for call, amount in amounts.items():
        for scope in scopes(call.project_id, call.stage_id, call.payer_id):
            totals[scope] += amount
    for scope in sorted(totals, key=str):  # One order, so that two workers cannot deadlock.
        if totals[scope]:
            Budget.objects.filter(**scope._asdict()).update(spent=F("spent") + totals[scope])
        if totals[scope] < 0:
            calls.release(Call.objects.filter(project=scope.project), *BUDGET_HOLDS)


@transaction.atomic
def set_cap(budget: Budget, cap: int, *, by: User | None) -> None:
    if cap != budget.cap:
        events.record("budget.changed", budget, by=by, cap=cap, was=budget.cap)
        budget.cap = cap
        budget.save(update_fields=["cap"])
    calls.release(budget.project.calls.all(), *BUDGET_HOLDS)


@transaction.atomic
def grant_credit(project: Project, people: Iterable[User], amount: int, *, by: User) -> None:
    people = list(people)
    project.budgets.filter(person__in=people).update(cap=F("cap") + amount)
    events.record("budget.credit-granted", project, by=by, amount=amount, to=[person.pk for person in people])
    calls.release(project.calls.all(), Call.Hold.CREDIT)


def reserved(project: Project) -> int:
    return int(project.calls.all().open().aggregate(total=Sum("reserved", default=0))["total"])
