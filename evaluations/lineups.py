"""Choosing which models screen, judge and review."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict

from evaluations import budgets, calls, consent, judging
from evaluations.models import Lineup, Model
from problembook.accounts.models import User
from problembook.projects import events
from problembook.projects.models import Project

DUTIES = ("screening_models", "judge_models", "verifier_models", "review_models", "chat_models")


def models_of(lineup: Lineup) -> set[Model]:
    return {model for duty in DUTIES for model in getattr(lineup, duty).all()}


def choices_of(lineup: Lineup) -> dict[str, Any]:
    """What `set_lineup` takes to make another like it, apart from the budget."""
    return model_to_dict(lineup, exclude=["project"])


@transaction.atomic
def set_lineup(project: Project, choices: Mapping[str, Any], *, by: User | None) -> Lineup:
    """`choices` holds any of the lineup's fields, and `budget`, the project's cap."""
    lineup, budget = Lineup.objects.get(project=project), budgets.project_budget(project)
    rule_before = lineup.rule
    for name, value in choices.items():
        if name in DUTIES:
            getattr(lineup, name).set(value)
        elif name == "budget":
            budgets.set_cap(budget, value, by=by)
        else:
            setattr(lineup, name, value)
    lineup.full_clean()
    chosen, screeners = models_of(lineup), lineup.screening_models.count()
    for model in chosen:
        calls.require_callable(model, project)
    if chosen and budget.cap is None:
        raise ValidationError({"budget": "Set the project's budget: nothing is spent without a cap."})
    if 0 < screeners < lineup.wrong_needed:
        raise ValidationError(
            {"wrong_needed": f"That is more than the number of screening models, {screeners}."}
        )
    lineup.save()
    if lineup.rule != rule_before:
        judging.recount_verifications(project, lineup.rule)
    consent.announce(project, map(consent.address_of, chosen), by=by)
    events.record("project.models-chosen", project, by=by)
    return lineup
