"""Links by which people join."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.membership import add_member
from problembook.projects.models import Invitation, Member, Role

DEFAULT_DAYS = 14
MAX_DAYS = 365


@transaction.atomic
def invite(*, by: Member, role: str, days: int) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days)
    invitation = by.project.invitations.create(role=role, created_by=by.user, expires_at=expires_at)
    events.record("invitation.created", invitation, by=by.user, role=role)
    return invitation


@transaction.atomic
def revoke(invitation: Invitation, *, by: User, kind: str = "invitation.revoked") -> None:
    invitation.revoked_at = timezone.now()
    invitation.save(update_fields=["revoked_at"])
    events.record(kind, invitation, by=by)


@transaction.atomic
def show_on_board(shown: bool, *, by: Member) -> None:
    """The board has a link of its own, for a day, since people photograph slides."""
    for invitation in by.project.invitations.open().filter(on_board=True):
        revoke(invitation, by=by.user)
    if shown:
        invitation = invite(by=by, role=Role.CONTRIBUTOR, days=1)
        invitation.on_board = True
        invitation.save(update_fields=["on_board"])


@transaction.atomic
def first_organiser_invitation() -> Invitation | None:
    """A fresh one-time link while the site has no administrator. Earlier ones stop working."""
    if User.objects.filter(is_administrator=True).exists():
        return None
    Invitation.objects.filter(project=None).delete()
    return Invitation.objects.create(role=Role.ORGANISER, expires_at=timezone.now() + timedelta(days=7))


def open_invitation(token: str) -> Invitation | None:
    return next(
        (each for each in Invitation.objects.open() if constant_time_compare(each.token, token.lower())), None
    )


def remember(session: SessionBase, invitation: Invitation) -> None:
    """Opens the sign-up page to this browser, for as long as the invitation holds."""
    session["invitation"] = invitation.token


def remembered_invitation(session: SessionBase) -> Invitation | None:
    return open_invitation(session.get("invitation", ""))


@transaction.atomic
def accept(invitation: Invitation, *, user: User, trusts_no_training: bool = False) -> Member | None:
    if not Invitation.objects.open().select_for_update().filter(pk=invitation.pk):
        raise Refusal("This link no longer works.")
    if project := invitation.project:
        if project.events.filter(kind="member.removed", details__user=user.pk, at__gt=invitation.created_at):
            raise Refusal("You were removed from this project after this link was made. Ask for a new one.")
        return add_member(
            project=project, user=user, role=invitation.role, trusts_no_training=trusts_no_training
        )
    user.is_administrator = True
    user.save(update_fields=["is_administrator"])
    events.record("account.role-changed", user, by=user, administrator=True)
    revoke(invitation, by=user, kind="invitation.used")
    return None
