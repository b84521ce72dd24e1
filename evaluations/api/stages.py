from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import catalogue, prompt_packs, stages
from evaluations.api.setup import model_names
from evaluations.forecasts import forecast
from evaluations.models import Stage
from evaluations.progress import Progress, progress_of_each
from evaluations.solver_prompts import TOOLS
from problembook.api import DollarsField, validated
from problembook.downloads import json_lines
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role

SETTINGS = (
    *("name", "runs", "only_unsolved", "reuse_screening", "template"),
    *("effort", "max_tokens", "batch", "resend_interrupted", "release", "tools", "turns"),
)


class StageSettingsSerializer(serializers.ModelSerializer[Stage]):
    preset = serializers.ChoiceField(
        list(stages.PRESETS), required=False, help_text="Fills in name, runs and effort."
    )
    name = serializers.CharField(max_length=100, required=False)
    tools = serializers.ListField(child=serializers.ChoiceField(list(TOOLS)), required=False)
    models = model_names(required=False)
    elsewhere = serializers.ListField(child=serializers.CharField(max_length=100), required=False)
    budget = DollarsField()

    class Meta:
        model = Stage
        fields = ("preset", *SETTINGS, "models", "elsewhere", "budget")


class ProgressSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(
        help_text="planned, running, paused, held, incomplete, finished or cancelled"
    )
    planned = serializers.IntegerField()
    finished = serializers.IntegerField()
    waiting = serializers.IntegerField()
    broken = serializers.IntegerField()
    possibly_billed = serializers.IntegerField()
    missing = serializers.IntegerField()
    obstacles = serializers.ListField(child=serializers.CharField())


class StageSerializer(serializers.ModelSerializer[Stage]):
    tools = serializers.ListField(child=serializers.CharField())
    models = serializers.StringRelatedField[Any](source="entrants", many=True)
    budget = DollarsField(source="budget.cap", allow_null=True)
    spent = DollarsField(source="budget.spent")
    progress = serializers.SerializerMethodField()

    class Meta:
        model = Stage
        fields = ("id", *SETTINGS, "models", "budget", "spent", "progress")

    @cached_property
    def _progress(self) -> dict[Stage, Progress]:
        listed: Any = self.parent.instance if self.parent else [self.instance]
        return {each.stage: each for each in progress_of_each(listed)}

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, stage: Stage) -> Any:
        progress = self._progress[stage]  # Its obstacles can name authors.
        return ProgressSerializer(
            progress if self.context["member"].organises else replace(progress, obstacles=[])
        ).data


class ModelForecastSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    calls = serializers.IntegerField()
    low = DollarsField()
    expected = DollarsField()
    high = DollarsField()
    worst = DollarsField()
    based_on = serializers.IntegerField(help_text="Earlier calls. With none, the range is a guess.")


class ForecastSerializer(serializers.Serializer[Any]):
    total = ModelForecastSerializer()
    models = ModelForecastSerializer(many=True)
    reused = serializers.IntegerField()
    elsewhere = serializers.IntegerField()


class Stages(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ProjectViewSet[Stage]
):
    """A new stage is only planned: nothing is spent until it is started."""

    serializer_class = StageSerializer
    roles = {"forecast": Role.ORGANISER}

    def visible(self) -> QuerySet[Stage]:
        return (
            self.member.project.stages.of_solvers()
            .select_related("budget")
            .prefetch_related("entrants__model")
        )

    @extend_schema(request=StageSettingsSerializer)
    @transaction.atomic
    def create(self, request: Request, **url: str) -> Response:
        settings = self._settings({"models": [], **validated(StageSettingsSerializer, request)})
        return self.reply(stages.plan(self.member.project, settings, by=self.member.user), status=201)

    @extend_schema(request=StageSettingsSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, **url: str) -> Response:
        settings = self._settings(validated(StageSettingsSerializer, request, partial=True))
        return self.reply(stages.change(self.get_object(), settings, by=self.member.user))

    def perform_destroy(self, instance: Stage) -> None:
        stages.delete(instance, by=self.member.user)

    @extend_schema(responses=ForecastSerializer)
    @action(detail=True)
    def forecast(self, request: Request, **url: str) -> Response:
        """What the runs that are still missing will cost."""
        return Response(ForecastSerializer(forecast(self.get_object())).data)

    @extend_schema(
        operation_id="stages_act",
        request=None,
        parameters=[OpenApiParameter("verb", str, "path", enum=list(stages.ACTIONS))],
    )
    @action(detail=True, methods=["post"], url_path=f"(?P<verb>{'|'.join(stages.ACTIONS)})")
    def act(self, request: Request, verb: str, **url: str) -> Response:
        """`start` also tops a stage up."""
        stage = self.get_object()
        stages.ACTIONS[verb](stage, by=self.member.user)
        return self.reply(stage)

    @extend_schema(request=None, responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    @action(detail=True, methods=["post"], url_path="prompt-pack")
    def prompt_pack(self, request: Request, **url: str) -> HttpResponseBase:
        """The missing runs as prompts. It is a POST because handing them out is recorded."""
        stage = self.get_object()
        return json_lines(prompt_packs.hand_out(stage, by=self.member.user).lines(), f"{stage}-prompts")

    def _settings(self, given: dict[str, Any]) -> dict[str, Any]:
        settings = stages.PRESETS.get(given.pop("preset", ""), {}) | given
        if "models" in settings or "elsewhere" in settings:
            chosen, elsewhere = settings.get("models", []), settings.pop("elsewhere", [])
            settings["models"] = catalogue.with_external(self.member.project, chosen, elsewhere)
        return settings
