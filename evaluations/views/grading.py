"""The queue of undecided answers, the audit, and regrading. None of them names a model."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from evaluations import audit, grading, judging, referrals, verdicts
from evaluations.forms import DecisionForm, SampleSizeForm
from evaluations.models import AnswerGroup
from evaluations.remembering import remembered
from problembook.pages import cleaned, page_of
from problembook.projects import events
from problembook.projects.access import go_to, organiser_view, reviewer_view
from problembook.projects.models import Member
from questions.answers import GRADER_VERSION
from questions.models import Question, reveals_to


@reviewer_view
def queue(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(verdicts.queue_for(member), 1).get_page(request.GET.get("page"))
    groups = verdicts.current_groups(member.project).filter(question__in=Question.objects.visible_to(member))
    context = {
        "page": page,
        "hidden": member.project.questions.exclude(reveals_to(member)).filter(
            pk__in=verdicts.queue(member.project).values("question")
        ),
        "judging": groups.filter(state=AnswerGroup.State.JUDGING).count(),
        "own_decisions": groups.filter(decided_by_author=True).select_related("question", "decided_by"),
    }
    for group in page:
        context |= {"group": group, "attempt": group.example, "covered": group.attempts.count()}
        context["can_ask"] = group.revision.is_formal or bool(judging.panel_for(group))
    return render(request, "evaluations/queue.html", context)


@require_POST
@organiser_view
def ask_judges(request: HttpRequest, member: Member) -> HttpResponseBase:
    messages.success(request, f"Asked again: {referrals.ask_again(member)}.")
    return go_to(member, "grading")


@reviewer_view
def audit_page(request: HttpRequest, member: Member) -> HttpResponse:
    unchecked = audit.unchecked(member)
    context = {
        "item": unchecked.first(),
        "left": unchecked.count(),
        "rates": audit.error_rates(member.project),
        "form": SampleSizeForm(),
    }
    return render(request, "evaluations/audit.html", context)


@require_POST
@organiser_view
def audit_draw(request: HttpRequest, member: Member) -> HttpResponseBase:
    audit.draw(member.project, **cleaned(SampleSizeForm(request.POST)))
    return go_to(member, "audit")


@require_POST
@reviewer_view
def audit_check(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    item = get_object_or_404(audit.unchecked(member), pk=pk)
    audit.check(item, by=member, **cleaned(DecisionForm(request.POST)))
    return go_to(member, "audit")


@organiser_view
def regrade(request: HttpRequest, member: Member) -> HttpResponseBase:
    outdated = grading.graded_by_older_rules(member.project)
    if request.method == "POST":
        count = grading.mark_for_regrading(outdated)
        events.record(
            "project.regraded", member.project, by=member.user, version=GRADER_VERSION, attempts=count
        )
        messages.success(request, f"Attempts being regraded: {count}.")
        return go_to(member, "regrade")
    count = remembered(member.project_id, "outdated", outdated.count)
    shown = outdated.visible_to(member).select_related("question")
    changes = list(grading.preview_regrading(shown)) if count else []
    context = {"version": GRADER_VERSION, "outdated": count, "page": page_of(changes, request)}
    return render(request, "evaluations/regrade.html", context)
