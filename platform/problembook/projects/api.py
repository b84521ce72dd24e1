from typing import Any, ClassVar, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from problembook.accounts.access import require_administrator, signed_in
from problembook.api import validated
from problembook.limits import guarded
from problembook.pages import absolute_url
from problembook.projects import events, invitations
from problembook.projects import membership as members
from problembook.projects.access import membership
from problembook.projects.models import Invitation, Member, Project, Role

M = TypeVar("M", bound=Model)

IN_PROJECT = r"projects/(?P<project>[-\w]+)"


class ProjectViewSet(viewsets.GenericViewSet[M]):
    """A resource inside a project. Members read and `usual_writer` writes; `roles` lists exceptions."""

    usual_writer = Role.ORGANISER
    roles: ClassVar[dict[str, Role]] = {}
    lookup_value_regex = r"\d{1,18}"
    member: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        usual = Role.CONTRIBUTOR if request.method in ("GET", "HEAD", "OPTIONS") else self.usual_writer
        self.member = membership(signed_in(request), kwargs["project"], self.roles.get(self.action, usual))
        request.member = self.member  # type: ignore[attr-defined]  # Filters find it there, as on pages.

    def get_queryset(self) -> QuerySet[M]:
        if getattr(self, "swagger_fake_view", False):
            return self.serializer_class.Meta.model.objects.none()  # type: ignore[union-attr,no-any-return]
        return self.visible()

    def visible(self) -> QuerySet[M]:
        raise NotImplementedError

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "member": getattr(self, "member", None)}

    def reply(self, instance: M, status: int = 200) -> Response:
        """The instance as it is now in the database."""
        return Response(self.get_serializer(self.visible().get(pk=instance.pk)).data, status=status)


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = [
            "slug",
            "name",
            "guidelines",
            "macros",
            "terms",
            "goal",
            "deadline",
            "members_see_answers",
            "blind_review",
            "anonymous_review",
            "is_practice",
        ]


class ProjectChangeSerializer(ProjectSerializer):
    class Meta(ProjectSerializer.Meta):
        read_only_fields = ["slug", "is_practice"]


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="The last part of an invitation link.")


class Projects(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet[Project],
):
    """Your projects. Administrators create them, and organisers change them."""

    queryset = Project.objects.none()
    lookup_field = "slug"
    lookup_url_kwarg = "project"

    def get_queryset(self) -> QuerySet[Project]:
        return Project.objects.filter(members__user=self.request.user.pk)

    def get_serializer_class(self) -> type[ProjectSerializer]:
        return ProjectSerializer if self.action == "create" else ProjectChangeSerializer

    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        require_administrator(signed_in(request))  # First, so that "already taken" tells others nothing.
        project = members.create_project(
            Project(**validated(ProjectSerializer, request)), by=signed_in(request)
        )
        return Response(ProjectSerializer(project).data, status=201)

    def perform_update(self, serializer: serializers.BaseSerializer[Project]) -> None:
        organiser = membership(signed_in(self.request), self.kwargs["project"], Role.ORGANISER)
        events.record(
            "project.changed", serializer.save(), by=organiser.user, fields=[*serializer.validated_data]
        )

    @extend_schema(request=TokenSerializer)
    @action(detail=False, methods=["post"], url_path="~join")
    def join(self, request: Request) -> Response:
        """Join the project that an invitation is for, and so agree to its terms and providers."""
        token = validated(TokenSerializer, request)["token"]
        invitation = guarded(request, "invitation", token, invitations.open_invitation)
        if invitation is None or invitation.project is None:
            raise exceptions.NotFound("This invitation has expired or was revoked.")
        invitations.accept(invitation, user=signed_in(request))
        return Response(ProjectSerializer(invitation.project).data)


class MemberSerializer(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="user.name", read_only=True)

    class Meta:
        model = Member
        fields = ["id", "name", "role"]


class Members(
    mixins.ListModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, ProjectViewSet[Member]
):
    serializer_class = MemberSerializer

    def visible(self) -> QuerySet[Member]:
        return self.member.project.members.select_related("user")

    def perform_update(self, serializer: Any) -> None:
        role = serializer.validated_data.get("role", serializer.instance.role)
        members.change_role(serializer.instance, role=role, by=self.member.user)

    def perform_destroy(self, instance: Member) -> None:
        members.remove_member(instance, by=self.member.user)


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    link = serializers.SerializerMethodField()
    role = serializers.ChoiceField(Role.choices, default=Role.CONTRIBUTOR)
    days = serializers.IntegerField(
        write_only=True, default=invitations.DEFAULT_DAYS, min_value=1, max_value=invitations.MAX_DAYS
    )

    class Meta:
        model = Invitation
        fields = ["id", "role", "days", "expires_at", "token", "link"]
        read_only_fields = ["id", "expires_at"]

    def get_link(self, invitation: Invitation) -> str:
        return absolute_url(self.context["request"], invitation.path)


class Invitations(
    mixins.ListModelMixin, mixins.CreateModelMixin, mixins.DestroyModelMixin, ProjectViewSet[Invitation]
):
    """Open invitation links. Deleting one revokes it."""

    serializer_class = InvitationSerializer
    roles = {"list": Role.ORGANISER}
    lookup_value_regex = "[-0-9a-f]{36}"

    def visible(self) -> QuerySet[Invitation]:
        return self.member.project.invitations.open()

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = invitations.invite(by=self.member, **serializer.validated_data)

    def perform_destroy(self, instance: Invitation) -> None:
        invitations.revoke(instance, by=self.member.user)
