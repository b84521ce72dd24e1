from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from problembook.pages import cleaned
from problembook.projects.access import go_to, organiser_view
from problembook.projects.models import Member
from problembook.tabular import UnreadableFile
from questions.files import read_questions
from questions.forms import UploadForm
from questions.importing import import_questions, plan_import, with_prefix

PREVIEWED = 5


@organiser_view
def upload(request: HttpRequest, member: Member) -> HttpResponseBase:
    """The file stays in its form while the preview shows, so the server keeps nothing in between."""
    if request.method != "POST":
        return render(request, "questions/upload.html", {"form": UploadForm()})
    choices = cleaned(UploadForm(request.POST, request.FILES))
    file = choices.pop("file")
    try:
        parsed = with_prefix(read_questions(file.name, file.read()), choices.pop("id_prefix"))
    except UnreadableFile as error:  # In place of the preview, so that the last file's does not linger.
        return render(request, "questions/upload_refused.html", {"error": error})
    if "confirmed" not in request.POST:
        plan = plan_import(member.project, parsed)
        context = {"plan": plan, "first": plan.new[:PREVIEWED], "ignored": parsed.ignored_columns}
        return render(request, "questions/upload_preview.html", context | choices)
    plan = import_questions(member.project, parsed, by=member.user, **choices)
    messages.success(request, plan.summary(accepted=choices["accept"]))
    return go_to(member, "questions")
