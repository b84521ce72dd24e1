"""The pages of results, their downloads, and the attempts behind each number."""

from typing import Any

from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from evaluations import catalogue
from evaluations.forms import DescriptionFormSet
from evaluations.grids import runs_by_question
from evaluations.models import Model
from evaluations.result_files import ResultsQuery, chart_download, table_download
from evaluations.scores import project_tables, report
from evaluations.scores.selection import Selection
from evaluations.scores.sheet import COUNTS, Scoresheet, Tally
from evaluations.tallies import counted_as, standing_on_page
from problembook.pages import page_of
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member


def _page(
    request: HttpRequest, name: str, query: ResultsQuery, whole: Scoresheet, **context: Any
) -> HttpResponse:
    stages = query.member.project.stages.begun().only("project", "name")
    choices = {"query": query, "stages": stages, "subjects": whole.subjects, "weights": Model.Weights.values}
    return render(request, f"evaluations/results/{name}.html", choices | context)


@member_view
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    query = ResultsQuery(request.GET, member)
    tables = {name: query.table(name) for name in ("funnel", "totals", "settings")}
    return _page(request, "overview", query, query.unnarrowed(), sheet=query.whole_sheet, tables=tables)


@member_view
def of_stage(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    query = ResultsQuery(request.GET, member, stage=pk)
    found = report.stage_report(query.stage_sheet, query.round)
    return _page(request, "stage", query, query.unnarrowed(pk), stage=query.round, report=found)


@member_view
def by_question(request: HttpRequest, member: Member) -> HttpResponse:
    query = ResultsQuery(request.GET, member)
    sheet, only_unsolved = query.visible_sheet, query.asked["step"] == "unsolved"
    page = page_of([key for key in sheet.questions if not only_unsolved or key in sheet.unsolved], request)
    table = project_tables.questions(sheet, page)
    drawn = any(entry.attempted for _, entry in sheet.entries.values())
    return _page(request, "questions", query, query.unnarrowed(), page=page, table=table, drawn=drawn)


@member_view
def cross_table(request: HttpRequest, member: Member) -> HttpResponse:
    query = ResultsQuery(request.GET, member)
    entries = query.whole_sheet.entries
    for name, default in zip(("other", "entry"), reversed(entries), strict=False):
        query.asked[name] = query.asked[name] if query.asked[name] in entries else default
    table = query.table("cross") if len(entries) > 1 else None
    return _page(request, "cross", query, query.unnarrowed(), entries=entries.values(), table=table)


@member_view
def table_file(request: HttpRequest, member: Member, name: str, suffix: str) -> HttpResponse:
    return table_download(ResultsQuery(request.GET, member).table(name), suffix)


@member_view
def figure_file(request: HttpRequest, member: Member, name: str, suffix: str) -> HttpResponse:
    return chart_download(ResultsQuery(request.GET, member).figure(name), suffix)


@member_view
def attempts_behind(request: HttpRequest, member: Member) -> HttpResponse:
    """One row for each question, with the attempts that count there."""
    query = ResultsQuery(request.GET, member)
    asked, sheet = query.asked, query.visible_sheet
    chosen = Selection(
        sheet, *(asked[name] for name in ("stage", "step", "entry", "times", "other", "other_times"))
    )
    entries, standing, meant = (
        [sheet.entries[key] for key in chosen.entries],
        asked["standing"],
        chosen.questions,
    )

    def size(cell: Tally) -> int:
        return (
            cell.runs if standing == "ended" else cell[standing] if standing else cell.runs + cell["waiting"]
        )

    sizes = {
        key: sum(size(entry.cells[key]) for _, entry in entries if key in entry.cells)
        for key, item in sheet.questions.items()
        if key in meant and asked["question"] in (None, item.number)
    }
    page = page_of(
        [key for key, count in sizes.items() if count or (asked["step"] and not standing)], request, 20
    )
    questions = member.project.questions.filter(pk__in=page.object_list)
    entrants = Q(slot__stage__entrants__in=chosen.entries, slot__stage__entrants__model=F("model"))
    attempts = standing_on_page(list(page)).filter(
        entrants, counted_as(standing) if standing else ~Q(status="cancelled")
    )
    context = {
        "page": page,
        "total": sum(sizes.values()),
        "standing": COUNTS.get(standing, ""),
        "description": chosen.description,
        "entries": entries if asked["entry"] else [],
        "narrowing": query.narrowing,
        "rows": runs_by_question(questions, attempts, member),
    }
    return render(request, "evaluations/results/attempts.html", context)


@organiser_view
def describe_models(request: HttpRequest, member: Member) -> HttpResponseBase:
    models = Model.objects.filter(project=member.project)
    formset = DescriptionFormSet(request.POST or None, queryset=models)
    if formset.is_valid():
        for form in (form for form in formset if form.has_changed()):
            catalogue.describe(form.instance, form.cleaned_data, by=member.user)
        messages.success(request, "Saved.")
        return go_to(member, "results")
    return render(request, "evaluations/results/models.html", {"formset": formset})
