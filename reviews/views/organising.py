"""The page that shows what blocks the release, and the organiser's decisions."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from evaluations.forms import WaiverForm
from problembook.pages import cleaned, page_of
from problembook.projects.access import go_to, organiser_view, reviewer_view
from problembook.projects.models import Member
from questions.access import visible_question
from questions.models import State
from reviews import ai_review, decisions, readiness
from reviews.forms import AutomaticAssignmentForm, BulkDecisionForm, DecisionForm
from reviews.models import Finding, Review


@reviewer_view
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    """The questions that await a decision, and accepted ones with a major or disputed finding."""
    unsettled = Q(findings__status__in=Finding.UNSETTLED)
    if not member.organises:
        unsettled &= Q(findings__for_organisers=False)
    latest_review = Review.objects.filter(revision=OuterRef("revision")).order_by("-id").values("state")[:1]
    questions = (
        member.project.questions.in_play()
        .visible_to(member)
        .annotate(
            open=Count("findings", filter=unsettled),
            major=Count("findings", filter=unsettled & Q(findings__severity="major")),
            disputed=Count("findings", filter=Q(findings__status=Finding.Status.DISPUTED)),
            review_state=Subquery(latest_review),
        )
        .filter(~Q(state=State.ACCEPTED) | Q(major__gt=0) | Q(disputed__gt=0))
        .order_by("number")
        .prefetch_related("revision", "authors")
    )
    context: dict[str, Any] = {
        "page": page_of(questions, request),
        "accepted": member.project.questions.filter(state=State.ACCEPTED).count(),
        "waiver_form": WaiverForm(),
    }
    if member.organises:
        context |= {
            "blockers": readiness.blockers(member.project),
            "summary": readiness.summary(member.project),
            "assignment_form": AutomaticAssignmentForm(),
        }
    return render(request, "reviews/overview.html", context)


@require_POST
@organiser_view
def review_all(request: HttpRequest, member: Member) -> HttpResponseBase:
    messages.success(request, f"Reviews requested: {ai_review.review_on_demand(member.project)}.")
    return go_to(member, "review")


@require_POST
@organiser_view
def decide(request: HttpRequest, member: Member, number: int) -> HttpResponseBase:
    question = visible_question(member, number)
    decisions.decide(question, by=member, **cleaned(DecisionForm(request.POST)))
    messages.success(request, f"{question} is now marked “{question.get_state_display()}”.")
    return go_to(member, "review")


@require_POST
@organiser_view
def decide_many(request: HttpRequest, member: Member) -> HttpResponseBase:
    chosen = cleaned(BulkDecisionForm(request.POST, member=member))
    decisions.decide_many(by=member, **chosen)
    messages.success(request, f"Questions decided: {len(chosen['revisions'])}.")
    return go_to(member, "review")


@require_POST
@organiser_view
def remind(request: HttpRequest, member: Member) -> HttpResponseBase:
    messages.success(request, f"People reminded: {readiness.remind(by=member)}.")
    return go_to(member, "review")
