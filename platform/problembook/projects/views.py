from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from problembook.accounts.access import administrator_view, signed_in
from problembook.accounts.models import User
from problembook.limits import guarded
from problembook.pages import absolute_url, bound, cleaned
from problembook.projects import events, invitations, membership
from problembook.projects.access import go_to, member_view, organiser_view
from problembook.projects.forms import InvitationForm, JoinForm, NewProjectForm, ProjectForm, RoleForm
from problembook.projects.models import Member, Project, Role


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    unorganised = Project.objects.exclude(members__role=Role.ORGANISER) if user.is_administrator else []
    context = {"memberships": user.memberships.select_related("project"), "unorganised": unorganised}
    return render(request, "projects/home.html", context)


@administrator_view
def project_create(request: HttpRequest) -> HttpResponse:
    form = bound(NewProjectForm, request, initial={"is_practice": settings.DEMO})
    if form.is_valid():
        return redirect(membership.create_project(form.instance, by=signed_in(request)))
    return render(request, "projects/create.html", {"form": form})


@require_POST
@administrator_view
def project_adopt(request: HttpRequest, slug: str) -> HttpResponse:
    """A project made on the command line has no organiser until an administrator takes it on."""
    project = get_object_or_404(Project.objects.exclude(members__role=Role.ORGANISER), slug=slug)
    membership.add_member(project=project, user=signed_in(request), role=Role.ORGANISER)
    return redirect(project)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = guarded(request, "invitation", token, invitations.open_invitation)
    if invitation is None:
        message = "This link has expired, was revoked or was already used. Ask an organiser for a new one."
        return render(request, "refused.html", {"message": message}, status=404)
    if not request.user.is_authenticated:
        invitations.remember(request.session, invitation)
        return redirect(reverse("account_signup", query={"next": invitation.path}))
    if invitation.project and invitation.project.members.filter(user=request.user).exists():
        return redirect(invitation.project)
    form = bound(JoinForm, request, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        invitations.accept(
            invitation, user=form.save(), trusts_no_training=form.cleaned_data["trusts_no_training"]
        )
        return redirect(invitation.project or "home")
    return render(request, "projects/join.html", {"invitation": invitation, "form": form})


@require_POST
@member_view
def agree_to_terms(request: HttpRequest, member: Member) -> HttpResponseBase:
    membership.agree_to_terms(member)
    return go_to(member, "overview")


@member_view
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "projects/overview.html")


@organiser_view
def project_settings(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = bound(ProjectForm, request, instance=Project.objects.get(pk=member.project_id))
    if form.is_valid():
        events.record("project.changed", form.save(), by=member.user, fields=form.changed_data)
        messages.success(request, "Saved.")
        return go_to(member, "settings")
    return render(request, "projects/settings.html", {"form": form})


@member_view
def people(request: HttpRequest, member: Member) -> HttpResponse:
    open_invitations = member.project.invitations.open() if member.organises else []
    context = {
        "members": member.project.members.select_related("user").order_by("user__name"),
        "links": [(invitation, absolute_url(request, invitation.path)) for invitation in open_invitations],
        "form": InvitationForm(),
        "roles": Role.choices,
    }
    return render(request, "projects/people.html", context)


@require_POST
@organiser_view
def invitation_create(request: HttpRequest, member: Member) -> HttpResponseBase:
    invitations.invite(by=member, **cleaned(InvitationForm(request.POST)))
    return go_to(member, "people")


@require_POST
@organiser_view
def invitation_revoke(request: HttpRequest, member: Member, pk: str) -> HttpResponseBase:
    invitations.revoke(get_object_or_404(member.project.invitations, pk=pk), by=member.user)
    messages.success(request, "That link no longer works.")
    return go_to(member, "people")


@require_POST
@organiser_view
def member_role(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    other = get_object_or_404(member.project.members, pk=pk)
    membership.change_role(other, by=member.user, **cleaned(RoleForm(request.POST)))
    messages.success(request, f"{other} now has the role of {other.role}.")
    return go_to(member, "people")


@require_POST
@organiser_view
def member_remove(request: HttpRequest, member: Member, pk: int) -> HttpResponseBase:
    membership.remove_member(get_object_or_404(member.project.members, pk=pk), by=member.user)
    return redirect("home") if pk == member.pk else go_to(member, "people")
