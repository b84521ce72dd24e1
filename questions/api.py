from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from problembook.api import validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role
from questions import drafts, names
from questions.files import read_questions
from questions.importing import import_questions, plan_import, with_prefix
from questions.models import TEXT_FIELDS, Kind, Question, Revision, WorkingCopy, reveals_to
from questions.revisions import public_text
from questions.states import Move, move


class TextSerializer(serializers.ModelSerializer[Any]):
    tags = serializers.ListField(child=serializers.CharField(max_length=100), max_length=50, required=False)
    also_accept = serializers.ListField(
        child=serializers.CharField(max_length=20_000), max_length=50, required=False
    )

    subquestions = serializers.ListField(child=serializers.CharField(), required=False)
    subanswers = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta:
        model = WorkingCopy
        fields = TEXT_FIELDS

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: attrs[name] for name in TEXT_FIELDS if name in attrs}
        WorkingCopy(**{"kind": self.context.get("kind", Kind.ANSWER)} | given).clean()
        return attrs


class ChangeSerializer(TextSerializer):
    version = serializers.IntegerField(required=False, help_text="Refuse if the question has changed since.")
    note = serializers.CharField(max_length=300, required=False, allow_blank=True)

    class Meta(TextSerializer.Meta):
        fields = (*TEXT_FIELDS, "version", "note")


class RevisionSerializer(TextSerializer):
    class Meta:
        model = Revision
        fields = ("number", *TEXT_FIELDS, "statement_hash", "note", "created_at")


class QuestionSerializer(serializers.ModelSerializer[Question]):
    id = serializers.CharField(source="label")
    kind = serializers.ChoiceField(Kind.choices, source="text.kind")
    authors = serializers.SerializerMethodField()
    revision = serializers.IntegerField(source="revision.number", allow_null=True)
    version = serializers.IntegerField(source="working_copy.version")
    text = TextSerializer()

    class Meta:
        model = Question
        fields = ["number", "id", "kind", "state", "authors", "revision", "version", "text"]

    def get_authors(self, question: Question) -> list[str]:
        return names.byline(question, self.context["member"])

    def to_representation(self, instance: Question) -> dict[str, Any]:
        data = super().to_representation(instance)
        if not getattr(instance, "revealed", True):
            text = instance.text
            data["text"] = {**public_text(text), "tags": text.tags}
        return data


@extend_schema_field({"type": "string", "nullable": True})
class PersonField(serializers.Field[Any, None, str | None, Any]):
    """A person's name on something that belongs to a question, as the reader may know it."""

    def __init__(self, attribute: str, question: str = "question") -> None:
        super().__init__(source="*", read_only=True)
        self._person, self._question = attrgetter(attribute), attrgetter(question)

    def to_representation(self, value: Any) -> str | None:
        person, viewer = self._person(value), self.context.get("member")
        return person and (names.name_of(person, self._question(value), viewer) if viewer else person.name)


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    skip_bad_rows = serializers.BooleanField(default=False)


class QuestionUploadSerializer(UploadSerializer):
    id_prefix = serializers.CharField(max_length=50, default="")
    accept = serializers.BooleanField(default=False)
    preview = serializers.BooleanField(
        default=False, help_text="Report what would be imported, and save nothing."
    )


class BadRowSerializer(serializers.Serializer[Any]):
    place = serializers.CharField()
    message = serializers.CharField()


class ImportReportSerializer(serializers.Serializer[Any]):
    imported = serializers.IntegerField()
    known = serializers.IntegerField()
    bad_rows = BadRowSerializer(many=True)


class QuestionActions(ProjectViewSet[Question]):
    """The base on which higher apps add their own actions to a question's address."""

    serializer_class = QuestionSerializer
    lookup_field = "number"
    usual_writer = Role.CONTRIBUTOR

    def visible(self) -> QuerySet[Question]:
        return self.member.project.questions.visible_to(self.member).with_text()


class Questions(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, QuestionActions):
    """A new question is a draft. Changing a submitted one makes a new revision."""

    filterset_class = import_string(settings.QUESTION_FILTER)
    roles = {"upload": Role.ORGANISER}

    def visible(self) -> QuerySet[Question]:
        """Reading a question whose answer is kept from you gives its statement alone."""
        if self.action not in ("list", "retrieve"):
            return super().visible()
        return (
            self.member.project.questions.listed_to(self.member)
            .with_text()
            .annotate(revealed=reveals_to(self.member))
        )

    @extend_schema(request=TextSerializer)
    def create(self, request: Request, **url: str) -> Response:
        return self.reply(
            drafts.start_draft(by=self.member, **validated(TextSerializer, request)), status=201
        )

    @extend_schema(request=ChangeSerializer)
    def partial_update(self, request: Request, **url: str) -> Response:
        question = self.get_object()
        changes = validated(ChangeSerializer, request, context={"kind": question.working_copy.kind})
        version, note = changes.pop("version", None), changes.pop("note", "")
        drafts.amend(question, changes, by=self.member, version=version, note=note)
        return self.reply(question)

    def perform_destroy(self, instance: Question) -> None:
        drafts.delete_draft(instance, by=self.member)

    @extend_schema(responses=RevisionSerializer(many=True), filters=False)
    @action(detail=True, pagination_class=None)
    def revisions(self, request: Request, **url: str) -> Response:
        return Response(RevisionSerializer(self.get_object().revisions.all(), many=True).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, **url: str) -> Response:
        return self._move(Move.WITHDRAW)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, **url: str) -> Response:
        return self._move(Move.RESTORE)

    @extend_schema(request=QuestionUploadSerializer, responses=ImportReportSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def upload(self, request: Request, **url: str) -> Response:
        choices = validated(QuestionUploadSerializer, request)
        file = choices.pop("file")
        parsed = with_prefix(read_questions(file.name, file.read()), choices.pop("id_prefix"))
        if choices.pop("preview"):
            return Response(ImportReportSerializer(plan_import(self.member.project, parsed)).data)
        plan = import_questions(self.member.project, parsed, by=self.member.user, **choices)
        return Response(ImportReportSerializer(plan).data)

    def _move(self, how: Move) -> Response:
        question = self.get_object()
        move(question, how, by=self.member)
        return self.reply(question)
