from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from problembook.downloads import json_lines
from problembook.projects.access import organiser_view
from problembook.projects.models import Member
from releases import exports


@organiser_view
def export(request: HttpRequest, member: Member) -> HttpResponseBase:
    project = member.project
    if request.method == "POST":
        made = exports.export(project, with_answers="with_answers" in request.POST, by=member.user)
        return json_lines(made.lines(), project.slug)
    accepted = exports.accepted_questions(project).count()
    context = {"accepted": accepted, "undecided": project.questions.in_play().count() - accepted}
    return render(request, "releases/export.html", context)
