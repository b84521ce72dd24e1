"""The editor's panels that are about attempts, and their buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from evaluations import budgets, consent, screening
from evaluations.effects import effect_of_revising
from evaluations.forms import WaiverForm
from evaluations.views.setup import agree_to_those_shown
from problembook.errors import Refusal
from problembook.pages import cleaned
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member
from questions import revisions
from questions.access import own_question
from questions.models import Question
from questions.views.editor import editor_action


def panel_context(member: Member, question: Question) -> dict[str, Any]:
    copy, revision = question.working_copy, question.revision
    current = screening.screening_of(question, revisions.statement_hash(copy))
    return {
        "question": question,
        "screening": current,
        "screened_before": not current.attempts and question.attempts.exists(),
        "needs_regrading": bool(
            current.attempts and revision and revision.reference_hash != revisions.reference_hash(copy)
        ),
        "destinations": consent.awaiting(member),
        "credit": budgets.credit_of(member),
    }


@member_view
def panel(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    return render(request, "evaluations/screening.html", panel_context(member, own_question(member, number)))


@member_view
def effect(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = own_question(member, number)
    context = {"question": question, "effect": "" if question.is_draft else effect_of_revising(question)}
    return render(request, "evaluations/effect.html", context)


@editor_action
def screen(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    agree_to_those_shown(request, member)
    screening.screen(question, by=member)
    return render(request, "evaluations/screening.html", panel_context(member, question))


@editor_action
def submit(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    screening.submit(question, by=member)
    messages.success(request, f"{question} is submitted. Thank you.")
    return redirect(question)


@require_POST
@organiser_view
def waive(request: HttpRequest, member: Member) -> HttpResponseBase:
    waiver = cleaned(WaiverForm(request.POST))
    question = member.project.questions.filter(label=waiver["question"]).first()
    if question is None:
        raise Refusal("No question has that id. Its author sees the id at the top of the editor.")
    screening.waive(question, reason=waiver["reason"], by=member)
    messages.success(request, f"{question} can be submitted as it stands.")
    return go_to(member, "review")
