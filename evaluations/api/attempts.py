"""Attempts and their verdicts, and screening."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import screening, verdicts
from evaluations.api.catalogue import CallSerializer
from evaluations.attempt_files import read_attempts
from evaluations.importing import import_attempts
from evaluations.models import Attempt, Verdict
from evaluations.proofs import marking
from evaluations.tools import transcript
from problembook.api import validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role
from questions import revisions
from questions.answers import Outcome
from questions.api import ImportReportSerializer, PersonField, QuestionActions, UploadSerializer
from questions.models import Question


class AttemptSerializer(serializers.ModelSerializer[Attempt]):
    question = serializers.IntegerField(source="question.number")
    model = serializers.CharField(source="model.name")
    simulated = serializers.BooleanField(source="model.is_simulated")
    stale = serializers.BooleanField(source="is_stale")
    outcome = serializers.CharField(help_text="correct, incorrect or undecided; empty unless answered")

    class Meta:
        model = Attempt
        fields = [
            *("id", "question", "stage", "model", "simulated", "origin", "stale", "contaminated"),
            *("status", "silence", "error", "needs_grading", "answer", "outcome", "check_result"),
        ]


class VerdictSerializer(serializers.ModelSerializer[Verdict]):
    outcome = serializers.CharField()
    decided_by = PersonField("decided_by", "attempt.question")

    class Meta:
        model = Verdict
        fields = ["outcome", "reason", "grader", "grader_version", "decided_by", "created_at"]


class FullAttemptSerializer(AttemptSerializer):
    settings = serializers.CharField(source="configuration")
    prompt = serializers.CharField(source="prompt.text", allow_null=True)
    response = serializers.CharField(source="response.text", allow_null=True)
    reasoning = serializers.CharField(source="response.reasoning", allow_null=True)
    verdicts = serializers.SerializerMethodField(
        help_text="Oldest first. Without people's grades for a proof that you may yet grade."
    )
    calls = CallSerializer(many=True)
    turns = serializers.SerializerMethodField(help_text="With tools: each earlier response, and its output.")

    class Meta(AttemptSerializer.Meta):
        fields = [
            *AttemptSerializer.Meta.fields,
            "settings",
            "prompt",
            "response",
            "reasoning",
            "verdicts",
            "calls",
            "turns",
        ]

    @extend_schema_field(VerdictSerializer(many=True))
    def get_verdicts(self, attempt: Attempt) -> Any:
        shown = marking.verdicts_shown_to(self.context["member"], attempt)
        return VerdictSerializer(shown, many=True, context=self.context).data

    def get_turns(self, attempt: Attempt) -> list[dict[str, str]]:
        return transcript([attempt.pk]).get(attempt.pk, [])


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=300)


class OverruleSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField([Outcome.CORRECT.value, Outcome.INCORRECT.value])
    reason = serializers.CharField(max_length=2000, allow_blank=True, default="")


class AttemptUploadSerializer(UploadSerializer):
    stage = serializers.CharField(max_length=100, default="")
    model = serializers.CharField(max_length=100, default="")


class AttemptFilter(filters.FilterSet):  # type: ignore[misc]
    question = filters.NumberFilter("question__number")
    stage = filters.NumberFilter("stage_id")
    model = filters.CharFilter("model__name")

    class Meta:
        model = Attempt
        fields = ["status", "outcome", "origin"]


class Attempts(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[Attempt]):
    serializer_class = AttemptSerializer
    filterset_class = AttemptFilter
    usual_writer = Role.CONTRIBUTOR
    roles = {"upload": Role.ORGANISER}

    def visible(self) -> QuerySet[Attempt]:
        return Attempt.objects.visible_to(self.member).prefetch_related("question__revision", "model")

    def get_serializer_class(self) -> type[AttemptSerializer]:
        return AttemptSerializer if self.action == "list" else FullAttemptSerializer

    @extend_schema(request=OverruleSerializer)
    @action(detail=True, methods=["post"])
    def overrule(self, request: Request, **url: str) -> Response:
        """Your verdict covers every equal answer to the question."""
        attempt = self.get_object()
        verdicts.decide(attempt, by=self.member, **validated(OverruleSerializer, request))
        return self.reply(attempt)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def appeal(self, request: Request, **url: str) -> Response:
        attempt = self.get_object()
        verdicts.appeal(attempt, by=self.member, **validated(ReasonSerializer, request))
        return self.reply(attempt)

    @extend_schema(request=AttemptUploadSerializer, responses=ImportReportSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def upload(self, request: Request, **url: str) -> Response:
        choices = validated(AttemptUploadSerializer, request)
        file = choices.pop("file")
        parsed = read_attempts(file.name, file.read(), stage=choices.pop("stage"), model=choices.pop("model"))
        return Response(
            ImportReportSerializer(
                import_attempts(self.member.project, parsed, by=self.member.user, **choices)
            ).data
        )


class ScreeningSerializer(serializers.Serializer[Any]):
    running = serializers.BooleanField()
    passed = serializers.BooleanField()
    wrong = serializers.IntegerField()
    needed = serializers.IntegerField()
    attempts = AttemptSerializer(many=True)


class Screenings(QuestionActions):
    @extend_schema(request=None, responses=ScreeningSerializer)
    @action(detail=True, methods=["get", "post"])
    def screening(self, request: Request, **url: str) -> Response:
        """POST screens a draft. GET tells how its statement has fared so far."""
        question: Question = self.get_object()
        if request.method == "POST":
            screening.screen(question, by=self.member)
        return Response(
            ScreeningSerializer(
                screening.screening_of(question, revisions.statement_hash(question.text))
            ).data
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def submit(self, request: Request, **url: str) -> Response:
        question = self.get_object()
        screening.submit(question, by=self.member)
        return self.reply(question)
