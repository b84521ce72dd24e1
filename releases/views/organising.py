"""The organiser's pages: exports, releases and sequels."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations.remembering import remembered
from problembook.accounts.access import require_administrator
from problembook.pages import absolute_url, bound, cleaned, submitted
from problembook.projects.access import go_to, organiser_view
from problembook.projects.models import Member
from releases import freezing, holding, publishing, reruns, sequels
from releases.delivery import download
from releases.errata import errata
from releases.exports import FORMATS, LABELLED_PROOFS, Export, exported
from releases.forms import ExportForm, ReleaseForm, SequelForm
from releases.models import Release
from releases.sources import Live, Source, Split
from reviews import readiness


def _release(member: Member, version: str) -> Release:
    return get_object_or_404(member.project.releases, version=version)


def _download(request: HttpRequest, member: Member, release: Release | None = None) -> HttpResponseBase:
    """The form is a plain one, since a script cannot save a file. So a refusal is a page of its own."""
    choices = cleaned(ExportForm(request.POST))
    source: Source = Split(release, choices["private"]) if release else Live(member.project)
    export = Export(source, choices["format"] or "jsonl", choices["with_answers"])
    with exported(export, by=member) as path:
        return download(export, path)


def _formats(request: HttpRequest, *, with_labels: bool = False) -> dict[str, Any]:
    offered = {name: each for name, each in FORMATS.items() if with_labels or name != LABELLED_PROOFS}
    chosen = request.GET.get("format", "")
    return {"formats": offered, "chosen": chosen if chosen in offered else "jsonl"}


@organiser_view
def export(request: HttpRequest, member: Member) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request, member)
    accepted = Live(member.project).questions.count()
    context = {"accepted": accepted, "undecided": member.project.questions.in_play().count() - accepted}
    return render(
        request,
        "releases/export.html",
        context | _formats(request, with_labels=member.project.labelled_proofs.exists()),
    )


@organiser_view
def release_list(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "releases/list.html", {"releases": member.project.releases.order_by("-id")})


@organiser_view
def release_create(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    first = {} if project.releases.exists() else {"version": "1.0"}
    form = bound(ReleaseForm, request, initial=freezing.inherited(project) | first)
    if release := submitted(form, lambda form: freezing.freeze(project, form.cleaned_data, by=member.user)):
        return redirect(release)
    context = {
        "form": form,
        "accepted": Live(project).questions.count(),
        "held": holding.held(project).in_play().values_list("label", flat=True),
        "blockers": readiness.blocked(project),
    }
    return render(request, "releases/create.html", context)


@organiser_view
def release_detail(request: HttpRequest, member: Member, version: str) -> HttpResponseBase:
    release = _release(member, version)
    if request.method == "POST":
        return _download(request, member, release)
    stages = member.project.stages.filter(release=version)
    splits = [Split(release), Split(release, held_back=True)] if stages else []
    context = {
        "release": release,
        "address": absolute_url(request, release.public_path),
        "public": Split(release).items.count(),
        "held_back": Split(release, held_back=True).items.values_list("question__label", flat=True),
        "errata": errata(release, release.items.all()),
        "obstacle": "" if release.public_from else publishing.obstacle(release),
        "files": release.files.all(),
        "reruns": stages,
        "leaderboards": [table for split in splits for table in reruns.leaderboards(split)],
    }
    return render(request, "releases/detail.html", context | _formats(request))


@require_POST
@organiser_view
def release_act(request: HttpRequest, member: Member, version: str, action: str) -> HttpResponse:
    release = _release(member, version)
    publishing.ACTIONS[action](release, by=member.user)
    messages.success(request, f"{release} is now {release.status}.")
    return redirect(release)


@require_POST
@organiser_view
def release_delete(request: HttpRequest, member: Member, version: str) -> HttpResponseBase:
    publishing.delete(_release(member, version), by=member.user)
    return go_to(member, "releases")


@organiser_view
def sequel(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        require_administrator(member.user)  # First, so that "already taken" tells others nothing.
    form = bound(SequelForm, request)
    if project := submitted(
        form, lambda form: sequels.start_sequel(member.project, **form.cleaned_data, by=member.user)
    ):
        return redirect(project)
    kept = {"unsolved": sequels.unsolved(member.project), "untried": sequels.untried(member.project)}
    counts = remembered(
        member.project_id, "sequel", lambda: {name: own.count() for name, own in kept.items()}
    )
    return render(request, "releases/sequel.html", {"form": form, **counts})
