"""The verifier benchmark: labelled proofs, and trials of models against them."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from evaluations import stages
from evaluations.models import LabelledProof, Trial
from evaluations.proofs import labels, trials
from evaluations.proofs.forms import LabelUploadForm, ResumeForm, TrialForm
from evaluations.proofs.label_files import read_labels
from evaluations.proofs.tables import trials_table
from evaluations.result_files import table_download
from problembook.pages import bound, cleaned, page_of, submitted
from problembook.projects.access import go_to, organiser_view
from problembook.projects.models import Member
from questions.models import Question


def _trial(member: Member, pk: int) -> Trial:
    return get_object_or_404(Trial, stage__project=member.project, pk=pk)


@organiser_view
def overview(request: HttpRequest, member: Member) -> HttpResponseBase:
    project = member.project
    form = bound(TrialForm, request, project=project)
    if trial := submitted(form, lambda form: trials.start(project, by=member.user, **form.cleaned_data)):
        return go_to(member, "trial", trial.pk)
    outcomes = trials.outcomes_of(project)
    context = {
        "labelled": labels.usable(project).aggregate(
            all=Count("id"), right=Count("id", filter=Q(correct=True))
        ),
        "outcomes": outcomes,
        "table": trials_table(outcomes),
        "form": form,
        "upload_form": LabelUploadForm(),
    }
    return render(request, "evaluations/proofs/verifiers.html", context)


@organiser_view
def table_file(request: HttpRequest, member: Member, suffix: str) -> HttpResponse:
    return table_download(trials_table(trials.outcomes_of(member.project)), suffix)


@require_POST
@organiser_view
def upload(request: HttpRequest, member: Member) -> HttpResponseBase:
    choices = cleaned(LabelUploadForm(request.POST, request.FILES))
    file = choices.pop("file")
    parsed = read_labels(file.name, file.read(), otherwise=choices.pop("otherwise"))
    report = labels.import_labels(member.project, parsed, by=member.user, **choices)
    messages.success(request, labels.summary(report))
    return go_to(member, "verifiers")


@organiser_view
def detail(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    (outcomes,) = trials.outcomes_of(member.project, only=_trial(member, pk).pk)
    stage = outcomes.trial.stage
    hidden = (
        labels.usable(member.project)
        .exclude(attempt=None)
        .exclude(attempt__question__in=Question.objects.visible_to(member))
    )
    blind_to = set(hidden.values_list("pk", flat=True))
    page = page_of([pair for pair in outcomes.mistakes if pair[0].pk not in blind_to], request, 10)
    whole = LabelledProof.objects.in_bulk([proof.pk for proof, _ in page])
    context = {
        "outcomes": outcomes,
        "stage": stage,
        "progress": trials.progress(stage),
        "table": trials_table([outcomes]),
        "page": page,
        "mistakes": [(whole[proof.pk], case) for proof, case in page],
        "form": ResumeForm(initial={"budget": stage.budget.cap}),
    }
    return render(request, "evaluations/proofs/trial.html", context)


@require_POST
@organiser_view
def resume(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    trials.resume(_trial(member, pk), by=member.user, **cleaned(ResumeForm(request.POST)))
    return go_to(member, "trial", pk)


@require_POST
@organiser_view
def pause(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    stages.set_paused(_trial(member, pk).stage, True, by=member.user)
    return go_to(member, "trial", pk)
