"""The editor: live preview, autosave, and the prompt to merge with a co-author's changes."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from problembook.markup.preambles import expand_macros
from problembook.pages import cleaned
from problembook.projects.access import View, go_to, member_view
from problembook.projects.models import Member
from questions import checks, diffs, drafts, revisions
from questions.access import own_question
from questions.answers import OptionsError, grade_answer, read_reference
from questions.duplicates import twins
from questions.forms import CoAuthorForm, NoteForm, TextForm
from questions.models import TEXT_FIELDS, Kind, Question, WorkingCopy

EditorAction = Callable[[HttpRequest, Member, Question], HttpResponseBase]


def _typed(request: HttpRequest, question: Question) -> WorkingCopy:
    """The text now in the editor, unsaved."""
    data = cleaned(TextForm(request.POST))
    copy = WorkingCopy(**{name: data[name] for name in TEXT_FIELDS})
    copy.question = Question(project=question.project, revision=question.revision)
    return copy


def editor_action(action: EditorAction) -> View:
    """A view for a button in the editor. What was typed is saved first, whatever the action then says.

    If a co-author has been at work, the author is shown that instead, so that nobody acts on unseen text.
    """

    @require_POST
    @member_view
    @wraps(action)
    def view(request: HttpRequest, member: Member, number: int) -> HttpResponseBase:
        question = own_question(member, number)
        mine = _typed(request, question)
        opened = {name: request.POST.get(f"opened-{name}", "") for name in TEXT_FIELDS}
        merge = drafts.save_typed(question, mine.content, by=member, opened=opened, tab=request.POST["tab"])
        if merge.theirs or merge.conflicts:
            response: HttpResponseBase = _merge_prompt(request, mine, question.working_copy, merge)
        else:
            response = action(request, member, question)
        return response if merge.conflicts else trigger_client_event(response, "saved")

    return view


def _merge_prompt(
    request: HttpRequest, mine: WorkingCopy, stored: WorkingCopy, merge: drafts.Merge
) -> HttpResponse:
    changes = [(diff, drafts.stamp(getattr(stored, diff.name))) for diff in diffs.compare(mine, stored)]
    context = {
        "theirs": [change for change in changes if change[0].name in merge.theirs],
        "conflicts": [change for change in changes if change[0].name in merge.conflicts],
    }
    return reswap(retarget(render(request, "questions/merge.html", context), "#save-status"), "innerHTML")


def _preview(copy: WorkingCopy, trial: str = "") -> dict[str, Any]:
    context = {
        "text": copy,
        "posed": revisions.posed(copy),
        "blocker": checks.blocker(copy),
        "warnings": list(checks.warnings(copy)),
    }
    if copy.kind != Kind.ANSWER:
        return context
    try:
        reference, options = revisions.reference(copy), copy.options
    except OptionsError:
        return context
    if reference:
        context["reading"] = read_reference(reference, options)
    if reference and trial:
        tried = expand_macros(trial, copy.preamble)
        context["trial"] = grade_answer(reference, tried, options, question=copy.statement)
    return context


def _twins(member: Member, question: Question) -> dict[str, Any]:
    found = twins({question.pk: question.working_copy.gist}, Question.objects.listed_to(member))
    return {"twins": found.get(question.pk, [])}


@require_POST
@member_view
def create(request: HttpRequest, member: Member) -> HttpResponseBase:
    return go_to(member, "question-edit", drafts.start_draft(by=member).number)


@member_view
def edit(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = own_question(member, number)
    copy = question.working_copy
    context = {
        "question": question,
        "form": TextForm(instance=copy, initial={"tab": secrets.token_hex(8)}),
        "opened": {name: drafts.stamp(value) for name, value in copy.content.items()},
        "co_author_form": CoAuthorForm(question=question),
    }
    return render(request, "questions/editor.html", context | _preview(copy) | _twins(member, question))


@require_POST
@member_view
def preview(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    copy = _typed(request, own_question(member, number))
    context = _preview(copy, request.POST.get("trial", "").strip())
    return render(request, "questions/previews.html", context)


@editor_action
def autosave(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    return render(request, "questions/saved.html", {"question": question} | _twins(member, question))


@editor_action
def revise(request: HttpRequest, member: Member, question: Question) -> HttpResponse:
    revision = revisions.revise(question, by=member, **cleaned(NoteForm(request.POST)))
    messages.success(request, f"Saved as revision {revision.number}.")
    return redirect(question)


@editor_action
def change_kind(request: HttpRequest, member: Member, question: Question) -> HttpResponseBase:
    """Each kind has its own fields, so the editor is drawn afresh."""
    return go_to(member, "question-edit", question.number)


@editor_action
def add_author(request: HttpRequest, member: Member, question: Question) -> HttpResponseBase:
    drafts.add_author(question, by=member, **cleaned(CoAuthorForm(request.POST, question=question)))
    return go_to(member, "question-edit", question.number)


@require_POST
@member_view
def discard(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    question = own_question(member, number)
    drafts.discard_changes(question, by=member)
    return redirect(question)


@require_POST
@member_view
def delete(request: HttpRequest, member: Member, number: int) -> HttpResponseBase:
    drafts.delete_draft(own_question(member, number), by=member)
    return go_to(member, "questions")
