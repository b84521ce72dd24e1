"""What a project's calls have cost, summed in several ways from one pass over them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, Sum

from evaluations.models import Call, Model
from evaluations.remembering import remembered_of_calls
from problembook.accounts.models import User
from problembook.projects.models import Project

OTHERWISE = {"stage": "Outside the stages", "payer": "The project"}
_SUMS = {
    "calls": Count("id"),
    "spent": Sum("cost"),
    "assumed": Sum("cost", filter=Q(output_tokens=None), default=0),
    "tokens_in": Sum("input_tokens", default=0),
    "tokens_out": Sum("output_tokens", default=0),
}


def _lines(project: Project) -> list[dict[str, Any]]:
    sent = project.calls.filter(sent_at__isnull=False)
    lines = sent.values("model", "stage", "payer", "purpose").annotate(**_SUMS).order_by()
    return remembered_of_calls(project.pk, "ledger", lambda: [dict(line) for line in lines])


def _summed(lines: list[dict[str, Any]], field: str) -> list[tuple[Any, Counter[str]]]:
    sums: dict[Any, Counter[str]] = defaultdict(Counter)
    for line in lines:
        sums[line[field]].update({name: int(line[name]) for name in _SUMS})
    return sorted(sums.items(), key=lambda item: -item[1]["spent"])


def ledger_of(project: Project) -> dict[str, list[dict[str, Any]]]:
    """Spending by model, stage, person and purpose. `assumed` was charged for want of reported usage."""
    lines = _lines(project)
    names: dict[str, Mapping[Any, object]] = {
        "model": Model.objects.in_bulk(),
        "stage": project.stages.in_bulk(),
        "payer": User.objects.filter(pk__in=project.budgets.values("person")).in_bulk(),
        "purpose": dict(Call.Purpose.choices),
    }
    return {
        "person" if field == "payer" else field: [
            {"name": str(named.get(key, OTHERWISE.get(field))), **sums} for key, sums in _summed(lines, field)
        ]
        for field, named in names.items()
    }
