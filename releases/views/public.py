"""What anyone may read of a published release. Before that, its organisers see the same as a preview."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from evaluations.models import Model
from evaluations.result_files import chart_download
from evaluations.scores import charts, figures, project_tables, report, stage_tables
from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Scoresheet
from problembook.pages import absolute_url, bound, page_of
from problembook.projects.models import Member, Role
from problembook.tables import Table
from questions.models import Question
from releases.delivery import download
from releases.errata import errata
from releases.exports import FORMATS, Export
from releases.formats import Credit, citation
from releases.forms import ReportForm
from releases.models import Release
from releases.reports import limit_reports, report_error
from releases.sources import Split

QUESTIONS_A_PAGE = 20


def _readable(request: HttpRequest, slug: str, version: str) -> tuple[Release, Member | None]:
    """With it, the organiser who is previewing it, if it is not public."""
    release = Release.objects.filter(project__slug=slug, version=version).select_related("project").first()
    if release and release.is_public:
        return release, None
    organisers = Member.objects.filter(project__slug=slug, user=request.user.pk or 0, role=Role.ORGANISER)
    if release and (organiser := organisers.first()):
        return release, organiser
    raise Http404


def _context(release: Release) -> dict[str, Any]:
    later = Release.objects.public().filter(project=release.project_id, pk__gt=release.pk)
    return {"release": release, "later": later.last()}


@dataclass(frozen=True)
class _Front:
    """What never changes about a release, and takes a while to work out."""

    contributors: list[Credit]
    sizes: tuple[int, int]
    tables: list[Table]
    private_tables: list[Table]
    settings: Table
    figures: dict[str, charts.Chart]
    citation: str


@lru_cache(maxsize=32)
def _front(release: Release, created_at: object, weights: str, address: str) -> _Front:
    public, private = Split(release), Split(release, held_back=True)

    def narrowed(sheet: Scoresheet) -> Scoresheet:
        return sheet.with_weights(weights) if weights else sheet

    sheet, hidden = narrowed(public.scoresheet), narrowed(private.scoresheet).anonymised()
    boards = [Leaderboard(stage) for stage in sheet.rounds]
    held_back = [stage_tables.leaderboard(hidden, Leaderboard(stage)) for stage in hidden.rounds]
    tables = [project_tables.funnel(sheet), *(stage_tables.leaderboard(sheet, board) for board in boards)]
    drawn = {"funnel": figures.funnel(sheet)} | {
        f"{board.round.id}-{name}": make(board)
        for board in boards
        for name, make in report.STAGE_FIGURES.items()
    }
    book = public.book(with_answers=False)
    return _Front(
        list(book.contributors),
        (book.size, private.items.count()),
        [table for table in tables if table.rows],
        [replace(table, title=f"{table.title}, on the private split") for table in held_back if table.rows],
        project_tables.settings(sheet),
        {name: chart for name, chart in drawn.items() if chart},
        citation(replace(book, url=address)),
    )


def _front_for(request: HttpRequest, release: Release) -> _Front:
    weights = request.GET.get("weights", "")
    address = absolute_url(request, release.public_path)
    return _front(release, release.created_at, weights if weights in Model.Weights.values else "", address)


@login_not_required
def latest(request: HttpRequest, slug: str) -> HttpResponse:
    release = Release.objects.public().filter(project__slug=slug).last()
    if release is None:
        raise Http404
    return redirect(release.public_path)


@login_not_required
def front_page(request: HttpRequest, slug: str, version: str) -> HttpResponse:
    release, _ = _readable(request, slug, version)
    files = release.files.filter(with_answers=release.with_answers, held_back=False)
    context = {
        "front": _front_for(request, release),
        "errata": errata(release, Split(release).items),
        "files": [(FORMATS[file.format], file) for file in files],
        "weights": Model.Weights.values,
    }
    return render(request, "releases/public/front.html", _context(release) | context)


@login_not_required
def question_list(request: HttpRequest, slug: str, version: str) -> HttpResponse:
    release, _ = _readable(request, slug, version)
    items = Split(release).items
    page = page_of(items.prefetch_related("question", "revision"), request, QUESTIONS_A_PAGE)
    corrected = {
        erratum.item.pk: erratum
        for erratum in errata(release, items.filter(pk__in=[each.pk for each in page]))
    }
    rows = [(item, corrected.get(item.pk)) for item in page]
    return render(request, "releases/public/questions.html", _context(release) | {"page": page, "rows": rows})


@login_not_required
def question(request: HttpRequest, slug: str, version: str, number: int) -> HttpResponse:
    release, previewer = _readable(request, slug, version)
    found = Split(release).items.filter(question__number=number)
    item, form = get_object_or_404(found.select_related("question", "revision")), bound(ReportForm, request)
    if form.is_valid() and not previewer:
        limit_reports(request, release)
        report_error(item, **form.cleaned_data)
        messages.success(request, "Thank you. The question's authors and the organisers have your report.")
        return redirect(request.path)
    blind = previewer and not Question.objects.visible_to(previewer).filter(pk=item.question_id).exists()
    context = {
        "item": item,
        "text": item.revision,
        "with_answers": release.with_answers and not blind,
        "errata": errata(release, found),
        "address": absolute_url(request, request.path),
        "form": form,
    }
    return render(request, "releases/public/question.html", _context(release) | context)


@login_not_required
def figure(request: HttpRequest, slug: str, version: str, name: str, suffix: str) -> HttpResponse:
    chart = _front_for(request, _readable(request, slug, version)[0]).figures.get(name)
    if chart is None:
        raise Http404
    return chart_download(chart, suffix)


@login_not_required
def file(request: HttpRequest, slug: str, version: str, name: str) -> HttpResponseBase:
    release = get_object_or_404(Release.objects.public(), project__slug=slug, version=version)
    get_object_or_404(release.files, format=name, with_answers=release.with_answers, held_back=False)
    export = Export(Split(release), name, release.with_answers)
    return download(export, export.stored().path)
