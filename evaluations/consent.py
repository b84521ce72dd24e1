"""A question goes only where all its authors have agreed. Whoever imports one vouches for it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from evaluations import calls
from evaluations.models import Call, Destination, Model
from problembook.accounts.models import User
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.models import Question

ELSEWHERE = "people who run models outside this site"


def address_of(model: Model) -> str:
    """Empty for a simulated model, which sends nothing anywhere."""
    return ELSEWHERE if model.is_external else model.base_url


def announce(project: Project, addresses: Iterable[str], *, by: User | None) -> None:
    """Lists where the project means to send questions, so that authors are asked. Who announces agrees."""
    for address in sorted(set(addresses) - {""}):
        destination, _ = project.destinations.get_or_create(address=address)
        if by:
            destination.agreed.add(by)
    calls.release(project.calls.all(), Call.Hold.CONSENT)


@transaction.atomic
def declare_no_training(destination: Destination, *, by: Member) -> None:
    """The organiser's word, on which those who chose to trust it have agreed in advance."""
    destination.no_training = True
    destination.save(update_fields=["no_training"])
    destination.agreed.add(*by.project.members.filter(trusts_no_training=True).values_list("user", flat=True))
    events.record("project.no-training-declared", by.project, by=by.user, address=destination.address)
    calls.release(by.project.calls.all(), Call.Hold.CONSENT)


def awaiting(member: Member) -> QuerySet[Destination]:
    return member.project.destinations.exclude(agreed=member.user_id)


@transaction.atomic
def agree(member: Member, shown: Iterable[int] | None = None) -> None:
    """Agrees to the destinations that the member was shown: by default, all."""
    destinations = awaiting(member) if shown is None else awaiting(member).filter(pk__in=shown)
    for destination in destinations:
        destination.agreed.add(member.user_id)
        events.record("member.agreed", member, by=member.user, address=destination.address)
    calls.release(member.project.calls.all(), Call.Hold.CONSENT)


def withheld(questions: Iterable[int | None], address: str) -> dict[int, list[str]]:
    """The questions among these that may not go to the address, with the authors who have not agreed."""
    if not address:
        return {}
    agreed = Destination.objects.filter(
        project=OuterRef("question__project"), address=address, agreed=OuterRef("user")
    )
    authorships = Question.authors.through.objects.filter(
        ~Exists(agreed), question__in=set(questions) - {None}
    )
    names: dict[int, list[str]] = {}
    for question, name in authorships.values_list("question", "user__name"):
        names.setdefault(question, []).append(name)
    return names
