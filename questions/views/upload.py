from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from problembook.pages import cleaned
from problembook.projects.access import go_to, organiser_view
from problembook.projects.models import Member
from questions.files import read_questions
from questions.forms import UploadForm
from questions.importing import import_questions, plan_import

PREVIEWED = 5


@organiser_view
def upload(request: HttpRequest, member: Member) -> HttpResponseBase:
    """The file stays in its form while the preview shows, so the server keeps nothing in between."""
    if request.method != "POST":
        return render(request, "questions/upload.html", {"form": UploadForm()})
    choices = cleaned(UploadForm(request.POST, request.FILES))
    file = choices.pop("file")
    parsed = read_questions(file.name, file.read())
    if "confirmed" not in request.POST:
        plan = plan_import(member.project, parsed)
        context = {"plan": plan, "first": plan.new[:PREVIEWED], "ignored": parsed.ignored_columns}
        return render(request, "questions/upload_preview.html", context | choices)
    plan = import_questions(member.project, parsed, by=member.user, **choices)
    messages.success(request, plan.summary(accepted=choices["accept"]))
    return go_to(member, "questions")
