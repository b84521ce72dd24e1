from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from problembook.api import validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role
from questions.api import QuestionActions
from reviews import ai_review, decisions, findings
from reviews.models import Finding, Review
from reviews.wording import KINDS, SEVERITIES, Remark


class FindingSerializer(serializers.ModelSerializer[Finding]):
    question = serializers.CharField(source="question.label")
    question_number = serializers.IntegerField(source="question.number")
    revision = serializers.IntegerField(source="revision.number", allow_null=True)
    other = serializers.CharField(source="other.label", allow_null=True, help_text="Its near-duplicate.")
    settled_in = serializers.IntegerField(source="settled_in.number", allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]

    class Meta:
        model = Finding
        fields = [
            *("id", "question", "question_number", "revision", "kind", "severity", "status", "source"),
            *("message", "field", "passage", "replacement", "other", "rival_answer", "dispute", "settled_in"),
        ]


class DisputeSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=2000)


class AdoptionSerializer(serializers.Serializer[Any]):
    solution = serializers.CharField(max_length=200_000)


class RemarkSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(KINDS))
    severity = serializers.ChoiceField(SEVERITIES)
    message = serializers.CharField(max_length=4000)
    passage = serializers.CharField(max_length=4000, default="")
    replacement = serializers.CharField(max_length=4000, default="")


class FindingFilter(filters.FilterSet):  # type: ignore[misc]
    question = filters.NumberFilter("question__number")

    class Meta:
        model = Finding
        fields = ["status", "kind", "severity"]


class Findings(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[Finding]):
    serializer_class = FindingSerializer
    filterset_class = FindingFilter
    usual_writer = Role.CONTRIBUTOR

    def visible(self) -> QuerySet[Finding]:
        return findings.visible_findings(self.member)

    @extend_schema(request=AdoptionSerializer)
    @action(detail=True, methods=["post"])
    def adopt(self, request: Request, **url: str) -> Response:
        """Makes the models' answer the reference. Someone who is not an author must then `confirm` it."""
        finding = self.get_object()
        findings.adopt(finding, by=self.member, **validated(AdoptionSerializer, request))
        return self.reply(finding)

    @extend_schema(request=DisputeSerializer)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, **url: str) -> Response:
        finding = self.get_object()
        findings.dispute(finding, by=self.member, **validated(DisputeSerializer, request))
        return self.reply(finding)

    @extend_schema(
        request=None, parameters=[OpenApiParameter("verb", str, "path", enum=list(findings.ACTIONS))]
    )
    @action(detail=True, methods=["post"], url_path=f"(?P<verb>{'|'.join(findings.ACTIONS)})")
    def act(self, request: Request, verb: str, **url: str) -> Response:
        """Authors `apply` the suggested edit, or `resolve` it after revising. Organisers `dismiss` it."""
        finding = self.get_object()
        findings.ACTIONS[verb](finding, by=self.member)
        return self.reply(finding)


class DecisionSerializer(serializers.Serializer[Any]):
    decision = serializers.ChoiceField(list(decisions.DECISIONS))
    note = serializers.CharField(max_length=2000, allow_blank=True, default="")
    revision = serializers.IntegerField(required=False, help_text="Refuse if this is no longer the latest.")


class ReviewSerializer(serializers.ModelSerializer[Review]):
    revision = serializers.IntegerField(source="revision.number")
    model = serializers.CharField()
    state = serializers.CharField(help_text="waiting, done or failed")

    class Meta:
        model = Review
        fields = ["id", "revision", "model", "state", "error"]


class QuestionReviews(QuestionActions):
    usual_writer = Role.ORGANISER
    roles = {"raise_finding": Role.CONTRIBUTOR}
    pagination_class = None

    @extend_schema(request=RemarkSerializer, responses={201: FindingSerializer})
    @action(detail=True, methods=["post"], url_path="findings")
    def raise_finding(self, request: Request, **url: str) -> Response:
        question, remark = self.get_object(), Remark(**validated(RemarkSerializer, request))
        return Response(
            FindingSerializer(findings.raise_by_hand(question, remark, by=self.member)).data, status=201
        )

    @extend_schema(request=DecisionSerializer)
    @action(detail=True, methods=["post"])
    def decision(self, request: Request, **url: str) -> Response:
        question = self.get_object()
        decisions.decide(question, by=self.member, **validated(DecisionSerializer, request))
        return self.reply(question)

    @extend_schema(request=None, responses=ReviewSerializer(many=True))
    @action(detail=True, methods=["get", "post"])
    def reviews(self, request: Request, **url: str) -> Response:
        """POST has the review models read the question again."""
        question = self.get_object()
        if request.method == "POST":
            ai_review.review_on_demand(self.member.project, question)
        return Response(
            ReviewSerializer(question.reviews.select_related("model", "revision"), many=True).data
        )
