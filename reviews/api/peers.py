"""Peer review, discussion, and what blocks the release."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from problembook.api import validated
from problembook.projects.api import ProjectViewSet
from problembook.projects.models import Project, Role
from questions.access import listed_question
from questions.api import PersonField, QuestionActions
from reviews import discussion, peers, readiness
from reviews.models import Comment, PeerReview


class PeerReviewSerializer(serializers.ModelSerializer[PeerReview]):
    reviewer = PersonField("reviewer")
    outcome = serializers.CharField(read_only=True)
    advice = serializers.ChoiceField(PeerReview.Advice.choices)

    class Meta:
        model = PeerReview
        fields = ["reviewer", "answer", "outcome", "advice", "text"]
        read_only_fields = ["answer"]
        extra_kwargs = {"text": {"required": True, "allow_blank": False}}


class AssignmentSerializer(serializers.Serializer[Any]):
    member = serializers.IntegerField()


class BlindTrySerializer(serializers.Serializer[Any]):
    answer = serializers.CharField(max_length=20_000, allow_blank=True, help_text="Empty to give up.")


class CommentSerializer(serializers.ModelSerializer[Comment]):
    author = PersonField("author")
    thread = serializers.IntegerField(source="thread_id", required=False, allow_null=True)

    class Meta:
        model = Comment
        fields = ["id", "thread", "author", "text", "created_at"]


class QuestionPeers(QuestionActions):
    roles = {"assign": Role.ORGANISER}
    pagination_class = None

    @extend_schema(request=AssignmentSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="reviewers")
    def assign(self, request: Request, number: str, **url: str) -> Response:
        reviewer = get_object_or_404(
            self.member.project.members, pk=validated(AssignmentSerializer, request)["member"]
        )
        peers.assign(listed_question(self.member, int(number)), reviewer=reviewer, by=self.member)
        return Response(status=204)

    @extend_schema(request=BlindTrySerializer, responses=PeerReviewSerializer)
    @action(detail=True, methods=["post"], url_path="blind-try")
    def try_blind(self, request: Request, number: str, **url: str) -> Response:
        question = listed_question(self.member, int(number))
        review = peers.try_blind(question, by=self.member, **validated(BlindTrySerializer, request))
        return Response(PeerReviewSerializer(review, context=self.get_serializer_context()).data)

    @extend_schema(request=PeerReviewSerializer, responses=PeerReviewSerializer(many=True))
    @action(detail=True, methods=["get", "post"], url_path="peer-reviews")
    def peer_reviews(self, request: Request, **url: str) -> Response:
        """POST writes your own."""
        question = self.get_object()
        if request.method == "POST":
            peers.write(question, by=self.member, **validated(PeerReviewSerializer, request))
        readable = peers.readable_reviews(question, self.member)
        return Response(PeerReviewSerializer(readable, many=True, context=self.get_serializer_context()).data)

    @extend_schema(request=CommentSerializer, responses=CommentSerializer(many=True))
    @action(detail=True, methods=["get", "post"])
    def comments(self, request: Request, **url: str) -> Response:
        question = self.get_object()
        if request.method == "POST":
            said = validated(CommentSerializer, request)
            discussion.comment(question, by=self.member, text=said["text"], thread=said.get("thread_id"))
        comments = question.comments.select_related("author")
        return Response(CommentSerializer(comments, many=True, context=self.get_serializer_context()).data)


class ReadinessSerializer(serializers.Serializer[Any]):
    blockers = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Questions' ids."
    )
    summary = serializers.DictField(child=serializers.IntegerField())


class Readiness(ProjectViewSet[Project]):
    serializer_class = ReadinessSerializer
    roles = {"readiness": Role.ORGANISER}

    @action(detail=False)
    def readiness(self, request: Request, project: str) -> Response:
        """What blocks the release, and the counts that a paper reports."""
        own = self.member.project
        blockers = {
            each.name: [question.label for question in each.questions] for each in readiness.blockers(own)
        }
        return Response({"blockers": blockers, "summary": readiness.summary(own)})
