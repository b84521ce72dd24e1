"""A project's models, money and consents."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import budgets, consent, lineups
from evaluations.ledger import ledger_of
from evaluations.models import Destination, Lineup, Model
from problembook.accounts.models import User
from problembook.api import DollarsField, validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role


def model_names(**kwargs: Any) -> serializers.SlugRelatedField[Model]:
    return serializers.SlugRelatedField(
        slug_field="name", queryset=Model.objects.of_site(), many=True, **kwargs
    )


class LineupSerializer(serializers.ModelSerializer[Lineup]):
    budget = DollarsField(help_text="The project's cap, in US dollars.")
    screening_models = model_names()
    judge_models = model_names()
    verifier_models = model_names()
    review_models = model_names()
    chat_models = model_names()
    available_models = serializers.ListField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = Lineup
        fields = [
            "budget",
            *lineups.DUTIES,
            "wrong_needed",
            "votes",
            "verifications",
            "rule",
            "available_models",
        ]


class LedgerRowSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    calls = serializers.IntegerField()
    spent = DollarsField()
    assumed = DollarsField(help_text="The part charged at worst case, because no usage was reported.")
    tokens_in = serializers.IntegerField()
    tokens_out = serializers.IntegerField()


class LedgerSerializer(serializers.Serializer[Any]):
    model = LedgerRowSerializer(many=True)
    stage = LedgerRowSerializer(many=True)
    person = LedgerRowSerializer(many=True)
    purpose = LedgerRowSerializer(many=True)


class CreditSerializer(serializers.Serializer[Any]):
    amount = DollarsField()
    members = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Default: all."
    )


class DestinationSerializer(serializers.ModelSerializer[Destination]):
    class Meta:
        model = Destination
        fields = ["id", "address"]


class ProjectEvaluations(ProjectViewSet[Lineup]):
    serializer_class = LineupSerializer
    pagination_class = None
    roles = {"ledger": Role.ORGANISER, "consent": Role.CONTRIBUTOR}

    @action(detail=False, methods=["get", "patch"])
    def lineup(self, request: Request, project: str) -> Response:
        """Which models screen, judge and review, and the project's budget."""
        own = self.member.project
        if request.method == "PATCH":
            lineups.set_lineup(own, validated(LineupSerializer, request, partial=True), by=self.member.user)
        return Response(LineupSerializer(Lineup.objects.get(project=own)).data)

    @extend_schema(responses=LedgerSerializer)
    @action(detail=False)
    def ledger(self, request: Request, project: str) -> Response:
        return Response(LedgerSerializer(ledger_of(self.member.project)).data)

    @extend_schema(request=CreditSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def credit(self, request: Request, project: str) -> Response:
        """Adds to members' personal credit."""
        grant, members = validated(CreditSerializer, request), self.member.project.members.all()
        chosen = members.filter(pk__in=grant["members"]) if "members" in grant else members
        people = User.objects.filter(memberships__in=chosen)
        budgets.grant_credit(self.member.project, people, grant["amount"], by=self.member.user)
        return Response(status=204)

    @extend_schema(request=None, responses=DestinationSerializer(many=True))
    @action(detail=False, methods=["get", "post"])
    def consent(self, request: Request, project: str) -> Response:
        """Where the project would send your questions once you agree. POST agrees to them all."""
        if request.method == "POST":
            consent.agree(self.member)
        return Response(DestinationSerializer(consent.awaiting(self.member), many=True).data)
