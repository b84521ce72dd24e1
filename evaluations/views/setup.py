"""A project's models, money and consents."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from evaluations import budgets, consent, lineups
from evaluations.forms import CreditForm, LineupForm
from evaluations.ledger import ledger_of
from problembook.money import format_dollars
from problembook.pages import bound, cleaned, submitted
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member


@organiser_view
def lineup(request: HttpRequest, member: Member) -> HttpResponseBase:
    project = member.project
    form = bound(LineupForm, request, instance=project.lineup, initial={"budget": project.lineup.budget})
    if submitted(form, lambda form: lineups.set_lineup(project, form.cleaned_data, by=member.user)):
        messages.success(request, "Saved.")
        return go_to(member, "overview")
    return render(request, "evaluations/lineup.html", {"form": form})


@organiser_view
def spending(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    credit = project.budgets.filter(person__memberships__project=project).select_related("person")
    context = {
        "budget": budgets.project_budget(project),
        "reserved": budgets.reserved(project),
        "ledger": ledger_of(project),
        "credits": credit.order_by("person__name"),
        "form": CreditForm(project=project),
    }
    return render(request, "evaluations/spending.html", context)


@require_POST
@organiser_view
def grant_credit(request: HttpRequest, member: Member) -> HttpResponseBase:
    grant = cleaned(CreditForm(request.POST, project=member.project))
    budgets.grant_credit(member.project, **grant, by=member.user)
    messages.success(
        request, f"Added {format_dollars(grant['amount'])} to the credit of {len(grant['people'])}."
    )
    return go_to(member, "spending")


def agree_to_those_shown(request: HttpRequest, member: Member) -> None:
    consent.agree(member, [int(pk) for pk in request.POST.getlist("destination") if pk.isdecimal()])


@require_POST
@member_view
def agree(request: HttpRequest, member: Member) -> HttpResponseBase:
    agree_to_those_shown(request, member)
    messages.success(request, "Thank you. Calls that waited for you will go ahead.")
    return go_to(member, "overview")


@require_POST
@organiser_view
def declare_no_training(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    consent.declare_no_training(get_object_or_404(member.project.destinations, pk=pk), by=member)
    return go_to(member, "lineup")
