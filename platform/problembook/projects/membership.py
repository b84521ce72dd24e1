"""Starting a project, and who belongs to it."""

from django.db import transaction
from django.utils import timezone

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member, Project, Role


@transaction.atomic
def create_project(project: Project, *, by: User | None) -> Project:
    project.full_clean()
    project.save()
    events.record("project.created", project, by=by)
    if by:
        add_member(project=project, user=by, role=Role.ORGANISER)
    return project


@transaction.atomic
def add_member(*, project: Project, user: User, role: str, trusts_no_training: bool = False) -> Member:
    agreed = {"role": role, "terms": project.terms, "trusts_no_training": trusts_no_training}
    member, created = Member.objects.get_or_create(project=project, user=user, defaults=agreed)
    if created:
        events.record("member.joined", member, by=user, role=role)
    return member


@transaction.atomic
def agree_to_terms(member: Member) -> None:
    member.terms = member.project.terms
    member.save(update_fields=["terms"])
    events.record("member.agreed-to-terms", member, by=member.user)


@transaction.atomic
def change_role(member: Member, *, role: str, by: User) -> None:
    if role != Role.ORGANISER:
        _step_down(member)
    member.role = role
    member.save(update_fields=["role"])
    events.record("member.role-changed", member, by=by, person=member.user.name, role=role)


@transaction.atomic
def remove_member(member: Member, *, by: User) -> None:
    _step_down(member)
    events.record("member.removed", member, by=by, person=member.user.name, user=member.user_id)
    member.delete()


def _step_down(member: Member) -> None:
    member.project.lock()
    if not member.project.members.filter(role=Role.ORGANISER).exclude(pk=member.pk).exists():
        raise Refusal("A project needs an organiser. Give someone else that role first.")
    # Otherwise they could come back in by a link that they made themselves.
    member.project.invitations.open().filter(created_by=member.user).update(revoked_at=timezone.now())
