"""Panels that the pages of lower apps show."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef, Q
from django.template import RequestContext

from evaluations import verdicts
from problembook.projects.models import Member
from questions.models import Question, QuestionQuerySet, State
from reviews.models import Finding
from reviews.views import panel_context

register = template.Library()


@register.inclusion_tag("reviews/panel.html", takes_context=True)
def review_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, **panel_context(request.member, question)}


@register.simple_tag
def unsettled_findings(question: Question) -> list[Finding]:
    return list(question.findings.all().unsettled())


@register.simple_tag
def awaiting_author(member: Member) -> QuestionQuerySet:
    has_findings = Exists(Finding.objects.filter(question=OuterRef("pk"), status=Finding.Status.OPEN))
    own = member.project.questions.in_play().filter(authors=member.user_id)
    return own.filter(Q(has_findings) | Q(state=State.CHANGES_REQUESTED)).select_related("revision")


@register.inclusion_tag("reviews/inbox.html", takes_context=True)
def inbox(context: RequestContext) -> dict[str, Any]:
    member: Member = context["request"].member
    return {
        "request": context["request"],
        "own": awaiting_author(member),
        "undecided": member.project.questions.filter(state=State.SUBMITTED).count()
        if member.organises
        else 0,
        "ungraded": verdicts.queue(member).count() if member.reviews else 0,
    }
