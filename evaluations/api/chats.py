from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluations import chats
from evaluations.api.setup import model_names
from evaluations.models import Attempt, Chat, ChatComment, ChatReply, Turn
from evaluations.models.chats import MAX_MESSAGE
from problembook.api import DollarsField, validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Role
from questions.access import visible_question


class ChatSerializer(serializers.ModelSerializer[Chat]):
    owner = serializers.SerializerMethodField()

    class Meta:
        model = Chat
        fields = ["id", "title", "owner", "shared", "created_at"]

    def get_owner(self, chat: Chat) -> str:
        return chat.owner_as_known_to(self.context["member"])


class ChatReplySerializer(serializers.ModelSerializer[ChatReply]):
    model = serializers.StringRelatedField[Any]()
    cost = DollarsField()

    class Meta:
        model = ChatReply
        fields = ["model", "text", "reasoning", "ended", "stopped", "trouble", "cost"]


class TurnSerializer(serializers.ModelSerializer[Turn]):
    replies = ChatReplySerializer(many=True)

    class Meta:
        model = Turn
        fields = ["text", "replies"]


class ChatCommentSerializer(serializers.ModelSerializer[ChatComment]):
    author = serializers.StringRelatedField[Any]()

    class Meta:
        model = ChatComment
        fields = ["author", "text", "created_at"]


class FullChatSerializer(ChatSerializer):
    turns = TurnSerializer(many=True)
    comments = ChatCommentSerializer(many=True)

    class Meta(ChatSerializer.Meta):
        fields = [*ChatSerializer.Meta.fields, "context", "turns", "comments"]


class MessageSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_MESSAGE)
    models = model_names(required=False, help_text="Default: all the project's chat models.")


class NewChatSerializer(MessageSerializer):
    question = serializers.IntegerField(required=False, help_text="Start from the question with this number.")
    attempt = serializers.IntegerField(required=False, help_text="Start from this attempt.")


class SharingSerializer(serializers.Serializer[Any]):
    shared = serializers.BooleanField(default=False)
    attached_to = serializers.IntegerField(required=False, help_text="A question's number.")


@extend_schema_view(list=extend_schema(parameters=[OpenApiParameter("search")]))
class Chats(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[Chat]):
    """Yours, and those that others have shared. Read a chat again to see its replies grow."""

    serializer_class = ChatSerializer
    usual_writer = Role.CONTRIBUTOR

    def visible(self) -> QuerySet[Chat]:
        readable = self.member.project.chats.visible_to(self.member).select_related(
            "owner", "about", "attached_to"
        )
        if self.action == "list":
            return chats.matching(readable, self.request.query_params.get("search", ""))
        return readable.prefetch_related("turns__replies__model", "comments__author")

    def get_serializer_class(self) -> type[ChatSerializer]:
        return ChatSerializer if self.action == "list" else FullChatSerializer

    @extend_schema(request=NewChatSerializer)
    def create(self, request: Request, **url: str) -> Response:
        message = self._message(NewChatSerializer)
        if "question" in message:
            message["question"] = visible_question(self.member, message["question"])
        if "attempt" in message:
            message["attempt"] = get_object_or_404(
                Attempt.objects.visible_to(self.member), pk=message["attempt"]
            )
        return self.reply(chats.start(by=self.member, **message), status=201)

    @extend_schema(request=MessageSerializer)
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, **url: str) -> Response:
        return self.reply(
            chats.send(self.get_object(), by=self.member, **self._message(MessageSerializer)).chat
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, **url: str) -> Response:
        chat = self.get_object()
        chats.stop(chat, by=self.member)
        return self.reply(chat)

    @extend_schema(request=SharingSerializer)
    @action(detail=True, methods=["put"])
    def sharing(self, request: Request, **url: str) -> Response:
        chat, sharing = self.get_object(), validated(SharingSerializer, request)
        question = visible_question(self.member, sharing["attached_to"]) if "attached_to" in sharing else None
        chats.publish(chat, by=self.member, shared=sharing["shared"], attached_to=question)
        return self.reply(chat)

    @extend_schema(request=ChatCommentSerializer)
    @action(detail=True, methods=["post"])
    def comments(self, request: Request, **url: str) -> Response:
        return self.reply(
            chats.comment(self.get_object(), by=self.member, **validated(ChatCommentSerializer, request)).chat
        )

    def _message(self, serializer: type[MessageSerializer]) -> dict[str, Any]:
        return {
            "models": list(self.member.project.lineup.chat_partners),
            **validated(serializer, self.request),
        }
