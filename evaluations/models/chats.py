from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from evaluations.models.calls import Call
from evaluations.models.catalogue import Model
from problembook.accounts.models import User
from problembook.projects.models import Member, Project
from questions.models import Question
from questions.names import name_of

MAX_MESSAGE = 50_000


class ChatQuerySet(models.QuerySet["Chat"]):
    def open_to(self, member: Member) -> Self:
        """Shared or attached, and quoting no question that the member may not read."""
        readable = Question.objects.visible_to(member)
        published = Q(shared=True) | Q(attached_to__in=readable)
        return self.filter(published, Q(about=None) | Q(about__in=readable), project=member.project)

    def visible_to(self, member: Member) -> Self:
        return self.open_to(member) | self.filter(project=member.project, owner=member.user_id)


class Chat(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="chats")
    owner = models.ForeignKey(User, models.PROTECT, related_name="chats")
    title = models.CharField(max_length=700)
    about = models.ForeignKey(Question, models.PROTECT, null=True, related_name="+")
    context = models.TextField(
        blank=True, help_text="The question or attempt, sent ahead of the first message."
    )
    macros = models.TextField(blank=True)
    shared = models.BooleanField(default=False)
    attached_to = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="chats")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ChatQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("chat", args=[self.project.slug, self.pk])

    def owner_as_known_to(self, viewer: Member) -> str:
        question = self.attached_to or self.about
        return name_of(self.owner, question, viewer) if question else self.owner.name


class Turn(models.Model):
    """One message from the chat's owner."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="turns")
    text = models.TextField(max_length=MAX_MESSAGE)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Turn {self.pk}"


class ChatReply(models.Model):
    """One model's side of a turn. The runner writes the text here as it streams in."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="replies")
    model = models.ForeignKey(Model, models.PROTECT, related_name="+")
    first_call = models.OneToOneField(Call, models.PROTECT, related_name="chat_reply")
    text = models.TextField(blank=True)
    reasoning = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Grows with each change, for polling.")
    ended = models.BooleanField(default=False)
    stopped = models.BooleanField(default=False)
    trouble = models.TextField(blank=True)
    cost = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Reply of {self.model}"

    @property
    def is_live(self) -> bool:
        return not (self.ended or self.stopped)


class ChatComment(models.Model):
    chat = models.ForeignKey(Chat, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField(max_length=10_000)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Comment by {self.author}"
