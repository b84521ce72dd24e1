from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations import checking
from evaluations.forms import ReasonForm
from problembook.pages import cleaned
from problembook.projects.access import member_view, organiser_view
from problembook.projects.models import Member
from questions.access import visible_question
from questions.models import Question
from questions.views.editor import editor_action
from reviews import ai_review, findings, own_proofs, scripts
from reviews.forms import AdoptionForm, FindingForm
from reviews.models import Finding, Review, ScriptRun
from reviews.wording import Remark


def finding_of(member: Member, pk: int) -> Finding:
    return get_object_or_404(findings.visible_findings(member), pk=pk)


def panel_context(member: Member, question: Question) -> dict[str, Any]:
    """Every editor polls this, and most drafts have no revision and no finding."""
    reviews, script, own = {}, None, []
    if question.revision_id:
        of_revision = question.reviews.filter(revision=question.revision_id)
        reviews = {review.model_id: review for review in of_revision.select_related("model", "call__model")}
        script = ScriptRun.objects.filter(revision=question.revision_id).first()
    if question.findings.exists():
        own = list(findings.visible_findings(member).filter(question=question))
    own_proof = checking.own_proof(question.revision) if question.text.is_formal else None
    return {
        "question": question,
        "script": script,
        "own_proof": own_proof,
        "reviews": reviews.values(),
        "waiting": any(review.state == Review.State.WAITING for review in reviews.values())
        or bool(script and script.waiting)
        or bool(own_proof and own_proof.is_waiting),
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


@editor_action
def check_proof(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    own_proofs.check_draft(question, by=member)
    return render(request, "reviews/draft_panel.html", panel_context(member, question))


@require_POST
@organiser_view
def review_question(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    ai_review.review_on_demand(member.project, question)
    return redirect(question)


@require_POST
@member_view
def finding_act(request: HttpRequest, member: Member, pk: int, action: str) -> HttpResponse:
    finding = finding_of(member, pk)
    findings.ACTIONS[action](finding, by=member)
    return _after_settling(request, finding)


def _after_settling(request: HttpRequest, finding: Finding) -> HttpResponse:
    finding.refresh_from_db(fields=["status"])
    messages.success(request, f"The finding is now {finding.status}.")
    return redirect(finding.question)


@require_POST
@member_view
def finding_dispute(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    finding = finding_of(member, pk)
    findings.dispute(finding, by=member, **cleaned(ReasonForm(request.POST)))
    return _after_settling(request, finding)


@require_POST
@member_view
def finding_adopt(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    finding = finding_of(member, pk)
    findings.adopt(finding, by=member, **cleaned(AdoptionForm(request.POST)))
    return redirect(finding.question)


@require_POST
@member_view
def finding_raise(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    findings.raise_by_hand(question, Remark(**cleaned(FindingForm(request.POST))), by=member)
    return redirect(question)


@editor_action
def run_script(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    scripts.run_again(question, by=member)
    return render(request, "reviews/draft_panel.html", panel_context(member, question))
