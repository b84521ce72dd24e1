from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import catalogue
from evaluations.models import Call, Model
from evaluations.providers import PRESETS
from problembook.accounts.access import require_administrator, signed_in
from problembook.api import DollarsField, validated


class ModelSerializer(serializers.ModelSerializer[Model]):
    provider = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=100)
    api_key = serializers.CharField(write_only=True, required=False, max_length=2000)
    input_price = DollarsField(required=False, allow_null=True, help_text="US dollars for a million tokens.")
    output_price = DollarsField(required=False, allow_null=True, help_text="US dollars for a million tokens.")

    class Meta:
        model = Model
        fields = ("id", "provider", *catalogue.SETTINGS, "api_key", "paused_because")


class NewModelSerializer(ModelSerializer):
    provider = serializers.ChoiceField(list(PRESETS))  # type: ignore[assignment]


class CallSerializer(serializers.ModelSerializer[Call]):
    cost = DollarsField()
    seconds = serializers.FloatField(allow_null=True)
    state = serializers.CharField()

    class Meta:
        model = Call
        fields = ["id", "state", "hold", "error", "input_tokens", "output_tokens", "cost", "seconds"]


class Models(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Model]):
    """The site's models, for its administrators. A key goes in and never comes out."""

    queryset = Model.objects.of_site()
    serializer_class = ModelSerializer
    lookup_value_regex = r"\d{1,18}"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_administrator(signed_in(request))

    @extend_schema(request=NewModelSerializer)
    def create(self, request: Request) -> Response:
        settings = validated(NewModelSerializer, request)
        model = catalogue.add_model(settings.pop("provider"), settings, by=signed_in(request))
        return Response(ModelSerializer(model).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        settings = validated(ModelSerializer, request, partial=True)
        return Response(
            ModelSerializer(catalogue.change_model(self.get_object(), settings, by=signed_in(request))).data
        )

    def destroy(self, request: Request, pk: str) -> Response:
        catalogue.remove_model(self.get_object(), by=signed_in(request))
        return Response(status=204)

    @extend_schema(request=None, responses=CallSerializer)
    @action(detail=True, methods=["get", "post"])
    def test(self, request: Request, pk: str) -> Response:
        """POST sends a small test question. GET tells how the latest test went."""
        model = self.get_object()
        if request.method == "POST":
            return Response(CallSerializer(catalogue.start_test(model)).data, status=202)
        if latest := model.calls.filter(purpose=Call.Purpose.TEST).last():
            return Response(CallSerializer(latest).data)
        raise exceptions.NotFound("This model has not been tested.")
