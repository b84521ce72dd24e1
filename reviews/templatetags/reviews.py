"""Panels that the pages of lower apps show."""

from typing import Any

from django import template
from django.template import RequestContext

from evaluations import verdicts
from problembook.projects.models import Member
from questions.models import Question, QuestionQuerySet, State
from reviews.filters import awaits_author
from reviews.views import panel_context

register = template.Library()


@register.inclusion_tag("reviews/panel.html", takes_context=True)
def review_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, **panel_context(request.member, question)}


register.inclusion_tag("reviews/draft_panel.html", takes_context=True, name="draft_review_panel")(
    review_panel
)


@register.simple_tag
def awaiting_author(member: Member) -> QuestionQuerySet:
    return member.project.questions.filter(awaits_author(member)).select_related("revision")


@register.inclusion_tag("reviews/inbox.html", takes_context=True)
def inbox(context: RequestContext) -> dict[str, Any]:
    member: Member = context["request"].member
    return {
        "request": context["request"],
        "own": awaiting_author(member),
        "undecided": member.project.questions.filter(state=State.SUBMITTED).count()
        if member.organises
        else 0,
        "ungraded": verdicts.queue(member.project).count() if member.reviews else 0,
    }
