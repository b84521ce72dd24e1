"""Who may open a project's pages. To a non-member, a project does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from problembook.accounts.access import signed_in
from problembook.accounts.models import User
from problembook.projects.models import Member, Role

View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    member: Member


def outranks(role: str, other: str) -> bool:
    return Role.values.index(role) > Role.values.index(other)


def require_role(member: Member, role: Role) -> None:
    if outranks(role, member.role):
        allowed = "organisers" if role == Role.ORGANISER else "organisers and reviewers"
        raise PermissionDenied(f"Only the project's {allowed} can do that.")


def membership(user: User, slug: str, role: Role = Role.CONTRIBUTOR) -> Member:
    member = get_object_or_404(user.memberships.select_related("project"), project__slug=slug)
    require_role(member, role)
    return member


def _view_for(role: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: MemberRequest, project: str, **kwargs: Any) -> HttpResponseBase:
            request.member = membership(signed_in(request), project)
            require_role(request.member, role)
            return view(request, request.member, **kwargs)

        return checked

    return decorate


# Each passes the view the visitor's membership in place of the project's slug.
member_view = _view_for(Role.CONTRIBUTOR)
reviewer_view = _view_for(Role.REVIEWER)
organiser_view = _view_for(Role.ORGANISER)


def go_to(member: Member, name: str, *args: Any) -> HttpResponseBase:
    return redirect(name, member.project.slug, *args)
