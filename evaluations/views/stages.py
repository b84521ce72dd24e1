from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations import stages
from evaluations.forecasts import forecast
from evaluations.forms import StageForm
from evaluations.grids import grid_of
from evaluations.models import Stage
from evaluations.progress import progress_of, progress_of_each
from problembook.middleware import from_script
from problembook.pages import bound, page_of, submitted
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member


def stage_of(member: Member, pk: int) -> Stage:
    return get_object_or_404(member.project.stages.of_solvers(), pk=pk)


@member_view
def stage_list(request: HttpRequest, member: Member) -> HttpResponse:
    listed = member.project.stages.of_solvers().select_related("budget").prefetch_related("entrants__model")
    context = {"stages": progress_of_each(list(listed)), "presets": stages.PRESETS}
    return render(request, "evaluations/stages.html", context)


@organiser_view
def stage_create(request: HttpRequest, member: Member) -> HttpResponse:
    preset = stages.PRESETS.get(request.GET.get("preset", ""), {})
    initial = preset | {"release": request.GET.get("release", "")}
    form = bound(StageForm, request, project=member.project, initial=initial)
    if stage := submitted(form, lambda form: stages.plan(member.project, form.settings(), by=member.user)):
        return redirect(stage)
    return render(request, "evaluations/stage_form.html", {"form": form})


@organiser_view
def stage_edit(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    stage = stage_of(member, pk)
    form = bound(StageForm, request, project=member.project, instance=stage)
    if submitted(form, lambda form: stages.change(stage, form.settings(), by=member.user)):
        return redirect(stage)
    return render(request, "evaluations/stage_form.html", {"form": form, "stage": stage})


@member_view
def stage_detail(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """While the stage runs, the page asks for its live part again every two seconds."""
    stage = stage_of(member, pk)
    progress = progress_of(stage)
    page = page_of(
        stage.questions.select_related("revision").defer("revision__solution", "revision__posed"), request
    )
    context = {"stage": stage, "progress": progress, "page": page, "grid": grid_of(stage, page, member)}
    if member.organises and progress.missing and not progress.working:
        context["forecast"] = forecast(stage)
    template = "evaluations/stage_live.html" if from_script(request) else "evaluations/stage.html"
    return render(request, template, context)


@require_POST
@organiser_view
def stage_act(request: HttpRequest, member: Member, pk: int, action: str) -> HttpResponse:
    stage = stage_of(member, pk)
    stages.ACTIONS[action](stage, by=member.user)
    return redirect(stage)


@require_POST
@organiser_view
def stage_delete(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    stages.delete(stage_of(member, pk), by=member.user)
    return go_to(member, "stages")
