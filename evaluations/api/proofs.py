"""People's grades for proofs, labelled proofs, and trials of verifiers."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import stages
from evaluations.models import Attempt, Marking, Model, Trial
from evaluations.proofs import labels, marking, trials
from evaluations.proofs.label_files import read_labels
from evaluations.proofs.steps import MAX_STEPS
from evaluations.proofs.tables import trial_data
from problembook.api import DollarsField, validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role
from questions.api import ImportReportSerializer, PersonField, UploadSerializer


def _steps() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=MAX_STEPS, required=False)


class MarkingSerializer(serializers.ModelSerializer[Marking]):
    grader = PersonField("grader", "attempt.question")
    fatal_steps, recoverable_steps = _steps(), _steps()

    class Meta:
        model = Marking
        fields = ["grader", "points", "fatal_steps", "recoverable_steps", "comment", "settles"]


class ProofSerializer(serializers.Serializer[Any]):
    steps = serializers.ListField(child=serializers.CharField(), help_text="Numbered from 1.")
    markings = MarkingSerializer(many=True, help_text="Empty until you have graded it, or may settle it.")


class Proofs(ProjectViewSet[Attempt]):
    serializer_class = ProofSerializer
    usual_writer = Role.CONTRIBUTOR

    def visible(self) -> QuerySet[Attempt]:
        return marking.gradable_proofs(self.member)

    @extend_schema(request=MarkingSerializer)
    @action(detail=True, methods=["get", "post"])
    def proof(self, request: Request, **url: str) -> Response:
        """A proof in prose, in steps. POST grades it."""
        attempt = self.get_object()
        if request.method == "POST":
            marking.mark(attempt, by=self.member, **validated(MarkingSerializer, request))
        shown = marking.shown_to(self.member, marking.markings_of(attempt))
        return Response(self.get_serializer({"steps": marking.steps_in(attempt), "markings": shown}).data)


def _model(**kwargs: Any) -> serializers.SlugRelatedField[Model]:
    return serializers.SlugRelatedField(slug_field="name", queryset=Model.objects.of_site(), **kwargs)


class NewTrialSerializer(serializers.ModelSerializer[Trial]):
    model, meta_judge = _model(), _model(required=False)
    budget = DollarsField()
    sample = serializers.IntegerField(
        min_value=1, required=False, help_text="The number of proofs. Default: all."
    )

    class Meta:
        model = Trial
        fields = ["model", "verifications", "rule", "meta_judge", "budget", "sample"]


class MeasuresSerializer(serializers.Serializer[Any]):
    invalid, tied = serializers.IntegerField(), serializers.IntegerField()

    def get_fields(self) -> dict[str, Any]:
        shares = ("tpr", "tnr", "balanced_f1", "first_error_accuracy", "meta_verification")
        return {name: serializers.FloatField(allow_null=True) for name in shares} | super().get_fields()


class TrialSerializer(serializers.Serializer[Any]):
    id, verifications, proofs, open = (serializers.IntegerField() for _ in range(4))
    model, rule, spent = (serializers.CharField() for _ in range(3))
    pessimistic, majority = MeasuresSerializer(), MeasuresSerializer()


class ResumeSerializer(serializers.Serializer[Any]):
    budget = DollarsField(required=False)
    possibly_billed = serializers.BooleanField(
        default=False, help_text="Also resend what may have been billed."
    )


class LabelUploadSerializer(UploadSerializer):
    labelled_by = serializers.CharField(max_length=200, default="")
    otherwise = serializers.ChoiceField(
        ["correct", "incorrect"], default="", help_text="For rows with no label."
    )


class Trials(ProjectViewSet[Trial]):
    """Models run as verifiers over the project's labelled proofs."""

    serializer_class = NewTrialSerializer
    pagination_class = None
    roles = dict.fromkeys(("list", "retrieve"), Role.ORGANISER)

    def visible(self) -> QuerySet[Trial]:
        return Trial.objects.filter(stage__project=self.member.project)

    def _outcomes(self, trial: Trial, status: int = 200) -> Response:
        return Response(trial_data(*trials.outcomes_of(self.member.project, only=trial.pk)), status=status)

    @extend_schema(responses=TrialSerializer(many=True))
    def list(self, request: Request, **url: str) -> Response:
        return Response([trial_data(each) for each in trials.outcomes_of(self.member.project)])

    @extend_schema(responses=TrialSerializer)
    def retrieve(self, request: Request, **url: str) -> Response:
        return self._outcomes(self.get_object())

    @extend_schema(responses={201: TrialSerializer})
    def create(self, request: Request, **url: str) -> Response:
        """It starts at once, and stops at its budget."""
        settings = validated(NewTrialSerializer, request)
        return self._outcomes(trials.start(self.member.project, by=self.member.user, **settings), status=201)

    @extend_schema(request=None, responses=TrialSerializer)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, **url: str) -> Response:
        trial = self.get_object()
        stages.set_paused(trial.stage, True, by=self.member.user)
        return self._outcomes(trial)

    @extend_schema(request=ResumeSerializer, responses=TrialSerializer)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, **url: str) -> Response:
        """Also asks again where a call failed."""
        trial = self.get_object()
        trials.resume(trial, by=self.member.user, **validated(ResumeSerializer, request))
        return self._outcomes(trial)

    @extend_schema(request=LabelUploadSerializer, responses=ImportReportSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def upload(self, request: Request, **url: str) -> Response:
        """Imports labelled proofs."""
        choices = validated(LabelUploadSerializer, request)
        file = choices.pop("file")
        parsed = read_labels(file.name, file.read(), otherwise=choices.pop("otherwise"))
        report = labels.import_labels(self.member.project, parsed, by=self.member.user, **choices)
        return Response(ImportReportSerializer(report).data)
