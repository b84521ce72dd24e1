"""Results as JSON, which `problembook results --json` prints too."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations.models import Lineup
from evaluations.result_files import ResultsQuery, chart_download, table_download
from evaluations.scores import report
from evaluations.scores.sheet import COUNTS
from evaluations.scores.summary import summary
from problembook.projects.api import ProjectViewSet

View = TypeVar("View", bound=Callable[..., Any])


def range_field(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2, **kwargs)


class ScoreSerializer(serializers.Serializer[Any]):
    """Each is a share from 0 to 1, as its lowest and its highest possible value."""

    questions = serializers.IntegerField()
    ranks = serializers.ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="Best and worst."
    )
    accuracy = range_field()
    interval = range_field(help_text="95%, clustered by question.")
    when_answered = range_field(allow_null=True)
    majority_vote = range_field()
    pass_at_k = serializers.ListField(child=range_field(), help_text="From k = 1.")
    by_subject = serializers.DictField(child=range_field(), help_text="Accuracy.")


class ModelResultSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Of this model in this stage.")
    name = serializers.CharField()
    settings = serializers.CharField()
    simulated = serializers.BooleanField()
    weights = serializers.CharField(allow_blank=True)
    parameters = serializers.FloatField(allow_null=True)
    histogram = serializers.ListField(
        child=serializers.IntegerField(), help_text="Questions solved 0, 1, … times."
    )
    mean_points = serializers.FloatField(allow_null=True, help_text="Of the proofs that people graded.")
    parts_correct = serializers.IntegerField(help_text="Answers to subquestions.")
    scores = ScoreSerializer(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        counts = ("runs", *COUNTS, "solved", "solved_twice")
        return super().get_fields() | {name: serializers.IntegerField() for name in counts}


class StageResultSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    questions = serializers.IntegerField()
    solved = serializers.IntegerField()
    tools = serializers.CharField(allow_blank=True)
    solved_twice_so_far = serializers.IntegerField()
    unsolved_after = serializers.IntegerField()
    unresolved_after = serializers.IntegerField()
    unattempted_after = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())
    models = ModelResultSerializer(many=True)


class ResultsSerializer(serializers.Serializer[Any]):
    questions = serializers.IntegerField()
    stages = StageResultSerializer(many=True)


_NARROWING = [
    OpenApiParameter("accepted", OpenApiTypes.BOOL, description="Count accepted questions only."),
    OpenApiParameter("subject", str),
    OpenApiParameter("weights", str, enum=["open", "proprietary"]),
    OpenApiParameter("stage", int, description="For the tables and figures of one stage."),
]


def _file_schema(
    operation: str, names: list[str], types: dict[str, str], *more: OpenApiParameter
) -> Callable[[View], View]:
    return extend_schema(
        operation_id=operation,
        parameters=[
            OpenApiParameter("name", str, "path", enum=list(dict.fromkeys(names))),
            OpenApiParameter("suffix", str, "path", enum=list(types)),
            *_NARROWING,
            *more,
        ],
        responses={(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in types.values()},
    )


class Results(ProjectViewSet[Lineup]):
    @extend_schema(responses=ResultsSerializer, parameters=_NARROWING[:3])
    @action(detail=False)
    def results(self, request: Request, project: str) -> Response:
        """Counts and scores, per stage and model."""
        return Response(summary(ResultsQuery(request.query_params, self.member).whole_sheet))

    @_file_schema(
        "results_table",
        [*report.PROJECT_TABLES, *report.STAGE_TABLES, "cross"],
        report.TABLE_FORMATS,
        *(
            OpenApiParameter(name, int, description="For `cross`: a model's id in the results.")
            for name in ("entry", "other")
        ),
    )
    @action(detail=False, url_path=r"results/tables/(?P<name>[-a-z]+)/(?P<suffix>[a-z]+)")
    def table(self, request: Request, project: str, name: str, suffix: str) -> HttpResponseBase:
        """One table, as CSV or LaTeX."""
        return table_download(ResultsQuery(request.query_params, self.member).table(name), suffix)

    @_file_schema("results_figure", [*report.PROJECT_FIGURES, *report.STAGE_FIGURES], report.FIGURE_FORMATS)
    @action(detail=False, url_path=r"results/figures/(?P<name>[-a-z]+)/(?P<suffix>[a-z]+)")
    def figure(self, request: Request, project: str, name: str, suffix: str) -> HttpResponseBase:
        """One figure, as SVG or PDF."""
        return chart_download(ResultsQuery(request.query_params, self.member).figure(name), suffix)
