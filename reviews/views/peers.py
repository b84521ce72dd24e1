"""Peer review, discussion and the inbox."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from problembook.pages import bound, cleaned
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member
from questions.access import listed_question, visible_question
from reviews import discussion, peers
from reviews.forms import (
    AssignmentForm,
    AutomaticAssignmentForm,
    BlindTryForm,
    CommentForm,
    PeerReviewForm,
    ReviewingForm,
)
from reviews.inbox import Inbox
from reviews.models import PeerReview


@member_view
def inbox(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = bound(ReviewingForm, request, member=member)
    if form.is_valid():
        peers.set_preferences(member, **form.cleaned_data)
        messages.success(request, "Saved.")
        return go_to(member, "inbox")
    return render(request, "reviews/inbox_page.html", {"form": form})


@require_POST
@member_view
def notice_open(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    notice = get_object_or_404(member.user.notices, project=member.project, pk=pk)
    Inbox(member).notices.filter(question=notice.question).update(unread=False)
    return go_to(member, "question", notice.question.number) if notice.question else go_to(member, "inbox")


@require_POST
@organiser_view
def assign(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = listed_question(member, number)
    peers.assign(question, by=member, **cleaned(AssignmentForm(request.POST, question=question)))
    return redirect(question)


@require_POST
@organiser_view
def assign_automatically(request: HttpRequest, member: Member) -> HttpResponseBase:
    assigned = peers.assign_automatically(by=member, **cleaned(AutomaticAssignmentForm(request.POST)))
    messages.success(request, f"Peer reviews assigned: {assigned}.")
    return go_to(member, "review")


@require_POST
@member_view
def unassign(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """An organiser releases a reviewer, or a reviewer declines."""
    reviews = PeerReview.objects.filter(question__project=member.project)
    review = get_object_or_404(
        reviews if member.organises else reviews.filter(reviewer=member.user_id), pk=pk
    )
    peers.unassign(review, by=member.user)
    return redirect(review.question)


@require_POST
@member_view
def try_blind(request: HttpRequest, member: Member, number: int, giving_up: bool = False) -> HttpResponse:
    question = listed_question(member, number)
    answer = "" if giving_up else cleaned(BlindTryForm(request.POST))["answer"]
    outcome = peers.try_blind(question, by=member, answer=answer).outcome
    verdict = f"Against the reference, your answer is {outcome}. " if outcome else ""
    messages.success(request, f"{verdict}You can now read everything, and write your review below.")
    return redirect(question)


@require_POST
@member_view
def write(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    peers.write(question, by=member, **cleaned(PeerReviewForm(request.POST)))
    messages.success(request, "Thank you for your review.")
    return redirect(question)


@require_POST
@member_view
def comment(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    discussion.comment(question, by=member, **cleaned(CommentForm(request.POST)))
    return redirect(question)
