from typing import Any

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations.forms import ReasonForm, WaiverForm
from problembook.pages import cleaned, page_of
from problembook.projects.access import go_to, member_view, organiser_view, reviewer_view
from problembook.projects.models import Member
from questions.access import visible_question
from questions.models import Question, State
from questions.views.editor import editor_action
from reviews import ai_review, decisions, findings
from reviews.forms import DecisionForm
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
    context = {
        "page": page_of(questions, request),
        "accepted": member.project.questions.filter(state=State.ACCEPTED).count(),
        "waiver_form": WaiverForm(),
    }
    return render(request, "reviews/overview.html", context)


def panel_context(member: Member, question: Question) -> dict[str, Any]:
    of_revision = question.reviews.filter(revision=question.revision_id).select_related(
        "model", "call__model"
    )
    reviews = {review.model_id: review for review in of_revision}
    own = findings.visible_findings(member).filter(question=question)
    return {
        "question": question,
        "reviews": reviews.values(),
        "waiting": any(review.state == Review.State.WAITING for review in reviews.values()),
        "findings": sorted(own, key=lambda finding: not finding.is_unsettled),
        "editable": question.is_editable_by(member),
    }


@member_view
def panel(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    template = "reviews/draft_panel.html" if question.is_draft else "reviews/panel.html"
    return render(request, template, panel_context(member, question))


@editor_action
def check_draft(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    ai_review.check_draft(question, by=member)
    return render(request, "reviews/draft_panel.html", panel_context(member, question))


@require_POST
@organiser_view
def review_question(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    ai_review.review_on_demand(member.project, question)
    return redirect(question)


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
@member_view
def finding_act(request: HttpRequest, member: Member, pk: int, action: str) -> HttpResponse:
    finding = get_object_or_404(findings.visible_findings(member), pk=pk)
    findings.ACTIONS[action](finding, by=member)
    return redirect(finding.question)


@require_POST
@member_view
def finding_dispute(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    finding = get_object_or_404(findings.visible_findings(member), pk=pk)
    findings.dispute(finding, by=member, **cleaned(ReasonForm(request.POST)))
    return redirect(finding.question)
