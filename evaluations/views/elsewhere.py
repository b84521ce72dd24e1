"""Attempts made outside the site: prompt packs, uploads, and runs by hand."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from evaluations import prompt_packs
from evaluations.attempt_files import AttemptRow, read_attempts
from evaluations.forms import AttemptUploadForm, PastedResponseForm
from evaluations.importing import import_attempts
from evaluations.models import Attempt
from evaluations.views.stages import stage_of
from problembook.downloads import json_lines
from problembook.pages import cleaned
from problembook.projects.access import go_to, organiser_view
from problembook.projects.models import Member
from problembook.tabular import Parsed

SKIPPED_ROWS_NAMED = 10


@require_POST
@organiser_view
def prompt_pack(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    stage = stage_of(member, pk)
    pack = prompt_packs.hand_out(stage, by=member.user)
    if pack.withheld:
        messages.warning(
            request, f"Questions left out of the pack, until their authors agree: {pack.withheld}."
        )
    return json_lines(pack.lines(), f"{stage}-prompts")


@organiser_view
def upload(request: HttpRequest, member: Member) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "evaluations/upload.html", {"form": AttemptUploadForm()})
    choices = cleaned(AttemptUploadForm(request.POST, request.FILES))
    parsed = read_attempts(
        choices["file"].name, choices["file"].read(), stage=choices["stage"], model=choices["model"]
    )
    report = import_attempts(member.project, parsed, by=member.user, skip_bad_rows=choices["skip_bad_rows"])
    messages.success(request, report.summary())
    for row in report.bad_rows[:SKIPPED_ROWS_NAMED]:
        messages.warning(request, f"One of {len(report.bad_rows)} rows skipped, {row.place}: {row.message}")
    return go_to(member, "stages")


@organiser_view
def by_hand(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    """Steps through the missing runs of the models that are run elsewhere."""
    stage = stage_of(member, pk)
    if request.method == "POST":
        row = AttemptRow(place="This run", stage=stage.name, **cleaned(PastedResponseForm(request.POST)))
        import_attempts(member.project, Parsed([row], [], []), by=member.user, origin=Attempt.Origin.PASTED)
        return go_to(member, "stage-by-hand", stage.pk)
    pack = prompt_packs.open_runs(stage)
    page = Paginator([run for run in pack.runs if run.entrant.model.is_external], 1).get_page(
        request.GET.get("page")
    )
    context: dict[str, object] = {"stage": stage, "page": page, "withheld": pack.withheld}
    for run in page:
        prompt_packs.record_sending(stage, [run], by=member.user)
        context |= {"run": run, "form": PastedResponseForm(initial=prompt_packs.address_of(run))}
    return render(request, "evaluations/by_hand.html", context)
