"""Panels that the pages of lower apps show."""

from typing import Any

from django import template
from django.template import RequestContext

from evaluations.effects import effect_of_revising
from problembook.projects.models import Member
from questions.models import Question
from reviews import peers
from reviews.forms import AssignmentForm, BlindTryForm, FindingForm, PeerReviewForm
from reviews.inbox import Inbox
from reviews.models import Comment, Finding
from reviews.views.findings import panel_context

register = template.Library()


@register.inclusion_tag("reviews/panel.html", takes_context=True)
def review_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, **panel_context(request.member, question)}


register.inclusion_tag("reviews/draft_panel.html", takes_context=True, name="draft_review_panel")(
    review_panel
)


@register.inclusion_tag("reviews/peers.html", takes_context=True)
def peer_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    member: Member = context["request"].member
    own = question.peer_reviews.filter(reviewer=member.user_id).first()
    return {
        "request": context["request"],
        "question": question,
        "own": own,
        "form": PeerReviewForm(
            auto_id="peer-%s", initial={"text": own.text, "advice": own.advice} if own else {}
        ),
        "reviews": peers.readable_reviews(question, member),
        "assignment_form": AssignmentForm(question=question),
        "finding_form": FindingForm(auto_id="finding-%s"),
    }


@register.inclusion_tag("reviews/blind.html", takes_context=True)
def blind_panel(context: RequestContext, question: Question) -> dict[str, Any]:
    own = question.peer_reviews.filter(reviewer=context["request"].member.user_id).first()
    return {"request": context["request"], "question": question, "own": own, "form": BlindTryForm()}


@register.inclusion_tag("reviews/discussion.html", takes_context=True)
def discussion(context: RequestContext, question: Question) -> dict[str, Any]:
    threads: dict[int, list[Comment]] = {}
    for comment in question.comments.select_related("author"):
        threads.setdefault(comment.thread_id or comment.pk, []).append(comment)
    return {"request": context["request"], "question": question, "threads": threads}


@register.filter
def effect(finding: Finding) -> str:
    return effect_of_revising(finding.question, finding.mended)


@register.simple_tag(takes_context=True)
def inbox_of(context: RequestContext, member: Member) -> Inbox:
    """Counted once for the header and the page."""
    inboxes: dict[Member, Inbox] = vars(context["request"]).setdefault("inboxes", {})
    return inboxes.setdefault(member, Inbox(member))
