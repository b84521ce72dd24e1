"""What the API views of every app share."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.core.exceptions import RequestDataTooBig
from django.core.exceptions import ValidationError as DjangoValidationError
from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions, parsers, serializers, status, views
from rest_framework.request import Request
from rest_framework.response import Response

from problembook.errors import Refusal
from problembook.limits import TooManyRequests
from problembook.middleware import too_much_text
from problembook.money import parse_dollars, plain_dollars
from problembook.tabular import UnreadableFile


def handle_exception(exception: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(exception, Refusal):
        return Response({"detail": str(exception)}, status=status.HTTP_409_CONFLICT)
    if isinstance(exception, RequestDataTooBig):
        return Response({"detail": too_much_text()}, status=status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(exception, TooManyRequests):
        exception = exceptions.Throttled(exception.seconds)
    if isinstance(exception, UnreadableFile):
        exception = exceptions.ValidationError({"file": [str(exception)]})
    if isinstance(exception, DjangoValidationError):
        exception = exceptions.ValidationError(serializers.as_serializer_error(exception))
    return views.exception_handler(exception, context)


class TextualJSONParser(parsers.JSONParser):
    """Keeps numbers as they were written, so that an answer sent as 1.10 never passes through a float."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return json.load(stream, parse_float=str, parse_int=str, parse_constant=str)
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"The body is not JSON: {error}") from None


@extend_schema_field({"type": "string", "format": "decimal", "example": "2.5", "description": "US dollars"})
class DollarsField(serializers.Field[int, Any, str, Any]):
    def to_representation(self, value: int) -> str:
        return plain_dollars(value)

    def to_internal_value(self, data: Any) -> int:
        try:
            return parse_dollars(data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


def validated(
    serializer_class: type[serializers.BaseSerializer[Any]], request: Request, **kwargs: Any
) -> Any:
    serializer = serializer_class(data=request.data, **kwargs)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
