"""One attempt in full, and what people can do about its verdict."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from evaluations import verdicts
from evaluations.effects import let_attempts_stand
from evaluations.forms import DecisionForm, ReasonForm
from evaluations.grading import graded_parts
from evaluations.models import Attempt, Vote
from evaluations.proofs import marking
from evaluations.solver_prompts import TOOLS
from evaluations.tools import transcript
from problembook.pages import cleaned
from problembook.projects.access import go_to, member_view
from problembook.projects.models import Member
from questions.access import visible_question
from questions.formal_statements import SYSTEMS


def attempt_of(member: Member, pk: int) -> Attempt:
    return get_object_or_404(
        Attempt.objects.visible_to(member).select_related("question__revision", "model"), pk=pk
    )


@member_view
def attempt_detail(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    attempt = attempt_of(member, pk)
    question, calls = attempt.question, list(attempt.calls.select_related("model"))
    siblings = question.attempts.filter(
        stage=attempt.stage_id, model=attempt.model, statement_hash=attempt.statement_hash
    )
    open_to_people = attempt.is_gradable and not attempt.is_stale and not attempt.needs_grading
    context: dict[str, Any] = {
        "attempt": attempt,
        "question": question,
        "revision": attempt.held_to,
        "siblings": siblings.only("question", "status", "silence", "outcome", "needs_grading"),
        "verdicts": marking.verdicts_shown_to(member, attempt)[::-1],
        "group": verdicts.group_if_any(attempt),
        "calls": calls,
        "cost": sum(call.cost for call in calls) if calls else None,
        "seconds": next((call.seconds for call in calls if call.response_id == attempt.response_id), None),
        "may_decide": open_to_people and verdicts.may_decide(member, attempt),
        "may_appeal": open_to_people and question.is_editable_by(member),
    }
    if attempt.stage and attempt.stage.tools:
        turns = transcript([attempt.pk]).get(attempt.pk, [])
        context["turns"] = [turn | {"tool": (TOOLS | SYSTEMS).get(turn["tool"])} for turn in turns]
    if attempt.held_to.is_prose_proof and attempt.response:
        parts = graded_parts(attempt.held_to, attempt.response.text)
        context |= {
            "steps": marking.steps_in(attempt),
            "parts": list(zip(parts, attempt.held_to.subanswers, strict=True)),
            "votes": Vote.objects.filter(group=context["group"]).select_related("call__model"),
            "is_marked": bool(marking.markings_of(attempt)),
            "may_mark": open_to_people and marking.gradable_proofs(member).filter(pk=pk).exists(),
            "is_blind": marking.is_blind(member, attempt),
        }
    return render(request, "evaluations/attempt.html", context)


@require_POST
@member_view
def decide(request: HttpRequest, member: Member, pk: int, in_queue: bool = False) -> HttpResponseBase:
    attempt = attempt_of(member, pk)
    group = verdicts.decide(attempt, by=member, **cleaned(DecisionForm(request.POST)))
    covered = group.attempts.count()
    done = f"Marked {group.outcome}: {covered} attempt{pluralize(covered)} on {attempt.question}."
    own_page = reverse("attempt", args=[member.project.slug, pk])
    messages.success(
        request, format_html('{} <a href="{}">Change it</a>', done, own_page) if in_queue else done
    )
    return redirect(
        reverse("grading", args=[member.project.slug], query=request.GET) if in_queue else own_page
    )


@require_POST
@member_view
def let_stand(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    count = let_attempts_stand(question, by=member, **cleaned(ReasonForm(request.POST)))
    messages.success(request, f"{count} attempt{pluralize(count)} count again.")
    return redirect(question)


@require_POST
@member_view
def appeal(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    verdicts.appeal(attempt_of(member, pk), by=member, **cleaned(ReasonForm(request.POST)))
    messages.success(request, "An organiser or reviewer will look at it.")
    return go_to(member, "attempt", pk)
