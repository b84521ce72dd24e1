"""The board for the room's projector: counts, and never a statement or an answer."""

from collections import Counter

import segno
from django.db.models import Exists
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from evaluations.models import Attempt
from evaluations.remembering import remembered
from problembook.middleware import from_script
from problembook.pages import absolute_url
from problembook.projects import invitations
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import State

SUBJECTS_SHOWN = 7


def _submissions(project: Project) -> dict[str, object]:
    attempts = Attempt.objects.fresh_on_outer_question()
    submitted = project.questions.in_play()
    stumping = submitted.filter(
        Exists(attempts.filter(outcome=Outcome.INCORRECT)), ~Exists(attempts.filter(outcome=Outcome.CORRECT))
    )
    tags = list(submitted.values_list("revision__tags", flat=True))
    subjects = Counter(tag for own in tags for tag in {each.lower() for each in own})
    return {
        "submitted": len(tags),
        "stumping": stumping.count(),
        "subjects": subjects.most_common(SUBJECTS_SHOWN),
    }


@member_view
def board(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    context = remembered(project.pk, "board", lambda: _submissions(project)) | {
        "drafts": project.questions.filter(state=State.DRAFT).exclude(working_copy__statement="").count(),
        "people": project.members.count(),
    }
    if member.organises and (invitation := project.invitations.open().filter(on_board=True).first()):
        link = absolute_url(request, invitation.path)
        context["link"] = link
        context["code"] = segno.make(link).svg_data_uri(light="white", omitsize=True)
    return render(request, f"evaluations/board{'_live' if from_script(request) else ''}.html", context)


@require_POST
@organiser_view
def board_code(request: HttpRequest, member: Member, shown: bool) -> HttpResponseBase:
    invitations.show_on_board(shown, by=member)
    return go_to(member, "board")
