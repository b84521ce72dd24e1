"""Panels that the pages of lower apps show."""

from itertools import groupby
from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse

from evaluations import consent, screening, verdicts
from evaluations.checkers import Checkers
from evaluations.effects import effect_of_revising
from evaluations.exposure import exposure
from evaluations.grids import MARKS, draw
from evaluations.models import Attempt, Chat, Entrant
from evaluations.tallies import standing_on_page, tallies
from evaluations.views.screening import panel_context
from problembook.projects.models import Member
from questions.formal_statements import statement_fault
from questions.models import Question, State, Text

register = template.Library()


@register.filter
def mark(attempt: Attempt) -> str:
    return MARKS.get(attempt.standing, "!")


@register.filter
def formal_faults(text: Text) -> list[str]:
    """What can be told at once, with no checker running."""
    missing = (
        []
        if (checkers := Checkers(**settings.CHECKERS)).installed(text.kind)
        else [
            f"This server has no checker for it, so proofs may stay undecided. {checkers.advice(text.kind)}"
        ]
    )
    return list(
        filter(None, [text.formal_statement and statement_fault(text.kind, text.formal_statement), *missing])
    )


@register.simple_tag(takes_context=True)
def owner(context: RequestContext, chat: Chat) -> str:
    return chat.owner_as_known_to(context["request"].member)


@register.inclusion_tag("evaluations/screening.html", takes_context=True)
def screening_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, **panel_context(request.member, question)}


@register.inclusion_tag("evaluations/effect.html", takes_context=True)
def revision_effect(context: RequestContext, question: Question) -> dict[str, Any]:
    return {"request": context["request"], "question": question, "effect": effect_of_revising(question)}


@register.inclusion_tag("evaluations/question_attempts.html", takes_context=True)
def question_attempts(context: RequestContext, question: Question) -> dict[str, Any]:
    project = context["request"].member.project
    found = tallies(standing_on_page([question.pk]), with_first=True)
    entrants = (
        Entrant.objects.filter(stage__project=project)
        .select_related("stage", "model")
        .order_by("stage", "id")
    )
    rows = [
        (e, draw(cell, reverse("attempts", args=[project.slug])))
        for e in entrants
        if (cell := found[e.stage_id, e.model_id].get(question.pk))
    ]
    screenings = sorted(screening.screening_attempts(question), key=lambda attempt: -attempt.revision.number)
    return {
        "request": context["request"],
        "question": question,
        "stages": [(stage, list(own)) for stage, own in groupby(rows, key=lambda row: row[0].stage)],
        "screenings": [
            list(own) for _, own in groupby(screenings, key=lambda attempt: attempt.statement_hash)
        ],
        "chats": question.chats.open_to(context["request"].member).select_related("owner").defer("context"),
        "own_verdicts": verdicts.current_groups(project).filter(question=question, decided_by_author=True),
        "exposure": exposure(question),
        "stale": question.attempts.stale().filter(stage__isnull=False).select_related("model", "stage")[:100],
    }


@register.inclusion_tag("evaluations/banners.html", takes_context=True)
def project_banners(context: RequestContext) -> dict[str, Any]:
    member: Member = context["request"].member
    is_author = member.project.questions.filter(authors=member.user_id, revision__isnull=False)
    destinations = list(consent.awaiting(member))
    return {
        "request": context["request"],
        "destinations": destinations if destinations and is_author.exists() else [],
    }


@register.inclusion_tag("evaluations/checklist.html", takes_context=True)
def organiser_checklist(context: RequestContext) -> dict[str, Any]:
    project = context["request"].member.project
    states = set(project.questions.in_play().values_list("state", flat=True).order_by().distinct())
    return {
        "request": context["request"],
        "has_models": bool(project.lineup.available_models),
        "has_lineup": project.lineup.budget is not None,
        "has_people": project.members.count() > 1,
        "has_questions": bool(states),
        "has_stages": project.stages.of_solvers().exists(),
        "has_accepted": states == {State.ACCEPTED},
    }
