"""Grading proofs in prose. No page here names the model that wrote one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from evaluations import referrals
from evaluations.models import Attempt, Marking
from evaluations.proofs import marking
from evaluations.proofs.agreement import agreement
from evaluations.proofs.forms import FAULTS, MarkingForm
from evaluations.proofs.label_files import PASS_MARK
from evaluations.proofs.tables import agreement_table
from problembook.pages import bound, submitted
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member

NEEDS = {
    "undecided": ("No verdict yet", "Neither a verifier model nor a person has decided these."),
    "differing": ("Graders differ", "An organiser, or a reviewer who gave neither grade, settles these."),
    "once": ("Graded once, by someone else", "A second grade shows how far graders agree."),
    "by-models": ("Decided by models alone", "Your grade replaces theirs, and tests the verifier."),
}


@member_view
def proof_list(request: HttpRequest, member: Member) -> HttpResponse:
    piles = [
        (name, *NEEDS[name], size := own.count(), size and own.values_list("pk", flat=True).first())
        for name, own in marking.to_grade(member).items()
    ]
    table = agreement_table(agreement(member.project)) if member.reviews else None
    unverified = referrals.unverified(member.project).count() if member.organises else 0
    context = {"piles": piles, "table": table, "unverified": unverified, "lineup": member.project.lineup}
    return render(request, "evaluations/proofs/list.html", context)


@require_POST
@organiser_view
def ask_verifiers(request: HttpRequest, member: Member) -> HttpResponseBase:
    messages.success(request, f"Proofs put to the verifiers: {referrals.ask_verifiers(member.project)}.")
    return go_to(member, "proofs")


def _as_typed(own: Marking | None) -> dict[str, object]:
    if own is None:
        return {}
    faults = dict.fromkeys(own.recoverable_steps, "recoverable") | dict.fromkeys(own.fatal_steps, "fatal")
    return {
        "points": own.points,
        "comment": own.comment,
        **{f"step-{step}": fault for step, fault in faults.items()},
    }


@member_view
def grade_proof(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    attempt = get_object_or_404(marking.gradable_proofs(member).select_related("question__revision"), pk=pk)
    steps, markings = marking.steps_in(attempt), marking.markings_of(attempt)
    own = next((each for each in markings if each.grader_id == member.user_id and not each.settles), None)
    shown = marking.shown_to(member, markings)
    settling = marking.may_settle(member, shown)
    form = bound(
        MarkingForm,
        request,
        steps=len(steps),
        initial={"settles": settling, **({} if settling else _as_typed(own))},
    )
    pile = request.GET.get("from", "")
    if given := submitted(form, lambda form: marking.mark(attempt, by=member, **form.marks())):
        messages.success(request, f"{attempt.question}: {given}.")
        return _next_in(pile, member, after=attempt)
    context = {
        "attempt": attempt,
        "text": attempt.held_to,
        "form": form,
        "faults": FAULTS,
        "steps": [
            (
                step,
                fault,
                [
                    (each, n in each.fatal_steps)
                    for each in shown
                    if n in each.fatal_steps + each.recoverable_steps
                ],
            )
            for n, (step, fault) in enumerate(zip(steps, form.faults, strict=True), 1)
        ],
        "markings": shown,
        "settling": settling,
        "closed": own is not None and len(markings) > 1 and not settling,
        "pass_mark": PASS_MARK,
    }
    return render(request, "evaluations/proofs/grade.html", context)


def _next_in(pile: str, member: Member, *, after: Attempt) -> HttpResponseBase:
    waiting = marking.to_grade(member).get(pile)
    if waiting is not None and (following := waiting.exclude(pk=after.pk).first()):
        return redirect(
            reverse("grade-proof", args=[member.project.slug, following.pk], query={"from": pile})
        )
    return go_to(member, "proofs") if waiting is not None else go_to(member, "attempt", after.pk)
