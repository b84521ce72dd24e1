"""The list of questions, one question, and its history."""

from django.conf import settings
from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST

from problembook.pages import cleaned, page_of
from problembook.projects import events
from problembook.projects.access import member_view
from problembook.projects.models import Member
from questions import diffs
from questions.access import listed_question, visible_question
from questions.forms import NoteForm
from questions.states import Move, move


@member_view
def question_list(request: HttpRequest, member: Member) -> HttpResponse:
    found = import_string(settings.QUESTION_FILTER)(
        request.GET, member.project.questions.listed_to(member), request=request
    )
    context = {"filters": found.form, "page": page_of(found.qs.with_text(), request)}
    return render(request, "questions/list.html", context)


@member_view
def question_detail(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = listed_question(member, number)
    if question.is_draft:
        return redirect("question-edit", member.project.slug, number)
    prefetch_related_objects([question], "authors")
    if not member.project.questions.visible_to(member).filter(pk=question.pk).exists():
        return render(request, "questions/statement.html", {"question": question, "text": question.text})
    history = list(events.history(question))
    context = {
        "question": question,
        "text": question.text,
        "editable": question.is_editable_by(member),
        "events": history,
        "decision_note": next(
            (event for event in reversed(history) if event.kind == f"question.{question.state}"), None
        ),
    }
    return render(request, "questions/detail.html", context)


@member_view
def question_history(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = visible_question(member, number)
    revisions = list(question.revisions.select_related("created_by"))
    context: dict[str, object] = {"question": question, "revisions": revisions}
    if revisions:
        numbered = {str(revision.number): revision for revision in revisions}
        after = numbered.get(request.GET.get("to", ""), revisions[-1])
        before = numbered.get(request.GET.get("from", ""), numbered.get(str(after.number - 1), after))
        context |= {"before": before, "after": after, "diffs": diffs.compare(before, after)}
    return render(request, "questions/history.html", context)


@require_POST
@member_view
def question_move(request: HttpRequest, member: Member, number: int, how: Move) -> HttpResponse:
    question = visible_question(member, number)
    move(question, how, by=member, **cleaned(NoteForm(request.POST)))
    messages.success(request, f"{question} is {question.get_state_display()}.")
    return redirect(question)
