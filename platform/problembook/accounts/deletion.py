"""Deletes an account. Its row stays, emptied, so that what was given to a project still has an author."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from problembook.accounts.models import User
from problembook.accounts.sessions import end_sessions
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.membership import remove_member
from problembook.projects.models import Event, Member, Role

NAMELESS = "A former member"


def obstacles(user: User) -> list[str]:
    """Why the account cannot be deleted yet, each with its cure."""
    others = Member.objects.filter(project=OuterRef("project"), role=Role.ORGANISER).exclude(user=user)
    found = [
        f"You are the only organiser of {member.project}. Give someone else that role on its People page."
        for member in user.memberships.filter(~Exists(others), role=Role.ORGANISER).select_related("project")
    ]
    if user.is_administrator and not User.objects.filter(is_administrator=True).exclude(pk=user.pk).exists():
        found.append("You are the site's only administrator. Make someone else one on the Accounts page.")
    return found


@transaction.atomic
def delete_account(user: User) -> Event:
    """The higher apps erase their part in reaction to the event."""
    # Two administrators who leave at once must not each count on the other.
    list(User.objects.select_for_update(no_key=True).filter(is_administrator=True).order_by("pk"))
    if found := obstacles(user):
        raise Refusal(" ".join(found))
    for member in user.memberships.order_by("project"):
        remove_member(member, by=user)
    event = events.record("account.deleted", user, by=user)
    _strike_name_from_events(user)
    end_sessions(user)
    emptied = User(
        pk=user.pk,
        name=NAMELESS,
        email=f"{user.pk}@deleted.invalid",
        declines_credit=True,
        mail=User.Mail.NEVER,
        is_active=False,
        joined_at=event.at,
    )
    emptied.set_unusable_password()
    emptied.save()
    return event


def _strike_name_from_events(user: User) -> None:
    memberships = Event.objects.filter(kind="member.removed", details__user=user.pk).values("subject")
    for event in Event.objects.filter(subject__in=memberships, details__has_key="person"):
        event.details["person"] = NAMELESS
        event.save(update_fields=["details"])
