from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations.api.results import ResultsSerializer
from evaluations.scores.summary import summary
from problembook.accounts.access import require_administrator
from problembook.api import validated
from problembook.projects.api import ProjectSerializer, ProjectViewSet
from problembook.projects.models import Project, Role
from releases import freezing, publishing, sequels
from releases.delivery import download
from releases.errata import errata
from releases.exports import FORMATS, Export, exported
from releases.models import VERSION, Release, ReleaseFile
from releases.sources import Live, Source, Split


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS), default="jsonl")
    with_answers = serializers.BooleanField(default=False)
    release = serializers.CharField(
        default="", help_text="A version. Default: the accepted questions as they stand."
    )
    private = serializers.BooleanField(default=False, help_text="That release's private split.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["private"] and not attrs["release"]:
            raise serializers.ValidationError({"private": "Only a release has a private split."})
        return attrs


class SequelSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ["name", "slug"]


class Exports(ProjectViewSet[Project]):
    @extend_schema(
        request=ExportSerializer,
        responses={
            (200, each.content_type.partition(";")[0]): OpenApiTypes.BINARY for each in FORMATS.values()
        },
    )
    @action(detail=False, methods=["post"])
    def export(self, request: Request, project: str) -> HttpResponseBase:
        """A folder comes as a zip. It is a POST because every export is recorded."""
        choices = validated(ExportSerializer, request)
        source: Source = Live(self.member.project)
        if choices["release"]:
            release = get_object_or_404(self.member.project.releases.all(), version=choices["release"])
            source = Split(release, choices["private"])
        export = Export(source, choices["format"], choices["with_answers"])
        with exported(export, by=self.member) as path:
            return download(export, path)

    @extend_schema(request=SequelSerializer, responses={201: ProjectSerializer})
    @action(detail=False, methods=["post"])
    def sequel(self, request: Request, project: str) -> Response:
        """Starts a project from this one's settings and unsolved questions. You must be an administrator."""
        require_administrator(self.member.user)
        names = validated(SequelSerializer, request)
        started = sequels.start_sequel(self.member.project, **names, by=self.member.user)
        return Response(ProjectSerializer(started).data, status=201)


def _ids(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=200), required=False, max_length=10_000, **kwargs
    )


class NewReleaseSerializer(serializers.ModelSerializer[Release]):
    title = serializers.CharField(max_length=200, required=False)
    leave_out = _ids()
    hold_back = _ids(help_text="Added to the private split, which keeps whatever was held back before.")
    hold_back_at_random = serializers.IntegerField(
        min_value=0, required=False, help_text="The private split is filled at random up to this size."
    )
    disclose = _ids(help_text="Held-back questions that are now to be public.")

    class Meta:
        model = Release
        fields = [*freezing.SETTINGS, "leave_out", "hold_back", "hold_back_at_random", "disclose"]


class ReleaseFileSerializer(serializers.ModelSerializer[ReleaseFile]):
    format = serializers.CharField()

    class Meta:
        model = ReleaseFile
        fields = ["format", "with_answers", "held_back", "sha256", "size"]


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    status = serializers.CharField(help_text="frozen, under embargo or published")
    differences = serializers.ListField(child=serializers.CharField())
    files = ReleaseFileSerializer(many=True)

    class Meta:
        model = Release
        fields = [
            *freezing.SETTINGS,
            "status",
            "created_at",
            "public_from",
            "previous",
            "differences",
            "files",
        ]


class ErratumSerializer(serializers.Serializer[Any]):
    question = serializers.CharField(source="item")
    text = serializers.CharField()
    at = serializers.DateTimeField()


class FullReleaseSerializer(ReleaseSerializer):
    held_back = serializers.SerializerMethodField()
    errata = serializers.SerializerMethodField()

    class Meta(ReleaseSerializer.Meta):
        fields = [*ReleaseSerializer.Meta.fields, "held_back", "errata"]

    def get_held_back(self, release: Release) -> list[str]:
        return list(Split(release, held_back=True).questions.values_list("label", flat=True))

    @extend_schema_field(ErratumSerializer(many=True))
    def get_errata(self, release: Release) -> Any:
        return ErratumSerializer(errata(release, release.items.all()), many=True).data


class Releases(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ProjectViewSet[Release]
):
    """A new release is only frozen: nobody outside sees it until it is published."""

    serializer_class = ReleaseSerializer
    lookup_field = "version"
    lookup_value_regex = VERSION
    roles = dict.fromkeys(("list", "retrieve", "results"), Role.ORGANISER)

    def visible(self) -> QuerySet[Release]:
        return self.member.project.releases.prefetch_related("files")

    def get_serializer_class(self) -> type[ReleaseSerializer]:
        return ReleaseSerializer if self.action == "list" else FullReleaseSerializer

    @extend_schema(request=NewReleaseSerializer)
    def create(self, request: Request, **url: str) -> Response:
        choices = validated(NewReleaseSerializer, request)
        return self.reply(freezing.freeze(self.member.project, choices, by=self.member.user), status=201)

    def perform_destroy(self, instance: Release) -> None:
        publishing.delete(instance, by=self.member.user)

    @extend_schema(responses=ResultsSerializer)
    @action(detail=True)
    def results(self, request: Request, **url: str) -> Response:
        """Those of its public split, as they were frozen."""
        return Response(summary(Split(self.get_object()).scoresheet))

    @extend_schema(
        operation_id="releases_act",
        request=None,
        parameters=[OpenApiParameter("verb", str, "path", enum=list(publishing.ACTIONS))],
    )
    @action(detail=True, methods=["post"], url_path=f"(?P<verb>{'|'.join(publishing.ACTIONS)})")
    def act(self, request: Request, verb: str, **url: str) -> Response:
        """Publishes it, at once or when its embargo ends, or takes it down."""
        release = self.get_object()
        publishing.ACTIONS[verb](release, by=self.member.user)
        return self.reply(release)
