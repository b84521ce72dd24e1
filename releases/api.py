from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from problembook.api import validated
from problembook.downloads import json_lines
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Project
from releases import exports


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(exports.FORMATS, default="jsonl")
    with_answers = serializers.BooleanField(default=False)


class Exports(ProjectViewSet[Project]):
    @extend_schema(request=ExportSerializer, responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    @action(detail=False, methods=["post"])
    def export(self, request: Request, project: str) -> HttpResponseBase:
        """The accepted questions. It is a POST because every export is recorded."""
        with_answers = validated(ExportSerializer, request)["with_answers"]
        return json_lines(
            exports.export(self.member.project, with_answers=with_answers, by=self.member.user).lines(),
            project,
        )
