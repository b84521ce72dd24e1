"""How much money and concurrency is free, during one round of dispatch."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Count, Q, Sum

from evaluations.budgets import Scope, scopes
from evaluations.models import Budget, Call, Lineup

JUDGING_SHARE = 10  # Per cent of a stage's budget that its solvers leave for its judges.


class Allowance:
    def __init__(self) -> None:
        self.busy: Counter[tuple[int, bool]] = Counter()  # By model, and whether for a stage.
        self.busy_for: Counter[int | None] = Counter()  # By payer.
        self._reserved: Counter[Scope] = Counter()
        self._budgets: dict[Scope, Budget] = {}
        self._judged: dict[int, bool] = {}
        # Reservations are read before spending, so a call that ends in between counts twice and not never.
        open_calls = Call.objects.open().values_list("model", "project", "stage", "payer", "job__is_batch")
        for model, project, stage, payer, batched, count, reserved in open_calls.annotate(
            Count("id"), Sum("reserved")
        ):
            self.busy[model, stage is not None] += 0 if batched else count
            self.busy_for[payer] += count
            for scope in scopes(project, stage, payer):
                self._reserved[scope] += reserved

    def load_budgets(self, projects: Collection[int]) -> None:
        for budget in Budget.objects.filter(project__in=projects):
            self._budgets[Scope(budget.project_id, budget.stage_id, budget.person_id)] = budget

    def hold_for(self, call: Call) -> str:
        """Why the call could not go even if every open call cost nothing, if there is a reason."""
        limits = self._limits(call)
        if call.project_id and call.reserved and not limits:
            return Call.Hold.PROJECT_BUDGET
        for scope, limit in limits.items():
            if call.reserved > max(limit, 0):
                return scope.hold
        return ""

    def take(self, call: Call) -> bool:
        """Reserves the call's worst case, if it fits beside the reservations that are open."""
        limits = self._limits(call).items() if call.reserved else ()
        if any(self._reserved[scope] + call.reserved > limit for scope, limit in limits):
            return False
        for scope in scopes(call.project_id, call.stage_id, call.payer_id):
            self._reserved[scope] += call.reserved
        return True

    def _limits(self, call: Call) -> dict[Scope, int]:
        limits = {}
        for scope in scopes(call.project_id, call.stage_id, call.payer_id):
            budget = self._budgets.get(scope)
            if budget and budget.cap is not None:
                leaves_share = (
                    scope.stage and call.purpose == Call.Purpose.ATTEMPT and self._has_judges(scope.project)
                )
                limits[scope] = (
                    budget.cap - budget.spent - (budget.cap * JUDGING_SHARE // 100 if leaves_share else 0)
                )
        return limits

    def _has_judges(self, project: int) -> bool:
        if project not in self._judged:
            paid = Q(judge_models__output_price__gt=0) | Q(verifier_models__output_price__gt=0)
            self._judged[project] = Lineup.objects.filter(paid, project=project).exists()
        return self._judged[project]
