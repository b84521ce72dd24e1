"""What releases do when something happens to a question or a stage."""

from django.utils import timezone

from evaluations.models import Stage
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects.events import reacts_to
from problembook.projects.models import Event, Role
from questions.models import Question
from releases import departures, publishing
from releases.models import Release
from reviews import notices


@reacts_to("question.withdrawn", "question.rejected")
def stop_embargoed_releases(question: Question, event: Event) -> None:
    """An author may withdraw until a question is public, and so until an embargo ends."""
    if question.is_published:
        return
    waiting = Release.objects.filter(
        items__question=question, items__held_back=False, public_from__gt=timezone.now()
    )
    for release in waiting:
        publishing.take_down(release, by=None)
        organisers = [member.user for member in release.project.members.filter(role=Role.ORGANISER)]
        text = f"It has left the project, so release {release.version} will not appear."
        notices.tell(organisers, release.project, text, question, unread=True)


@reacts_to("account.deleted")
def strike_name_from_hidden_releases(user: User, event: Event) -> None:
    departures.strike_name(user)


@reacts_to("stage.planned", "stage.changed")
def pin_to_release(stage: Stage, event: Event) -> None:
    if not stage.release or not stage.is_planned:
        return
    release = stage.project.releases.filter(version=stage.release).first()
    if release is None:
        raise Refusal(f"The project has no release {stage.release!r}.")
    stage.picked.set(release.items.values_list("question", flat=True))
    stage.revisions.set(release.items.values_list("revision", flat=True))
    stage.template = release.prompt
    stage.save(update_fields=["template"])
