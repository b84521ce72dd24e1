"""Requests to providers, and the processes that send them."""

import uuid
from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import F, Q

from evaluations.models.attempts import Attempt, Prompt, Response
from evaluations.models.catalogue import Configuration, Model
from evaluations.models.stages import Stage
from evaluations.providers import Fault, Stop
from problembook.accounts.models import User
from problembook.projects.models import Project
from questions.models import Question, State


class Worker(models.Model):
    """A live worker process. When it falls silent, its open calls count as interrupted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seen_at = models.DateTimeField()
    dispatches = models.BooleanField(default=False)
    draining = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["dispatches"], condition=Q(dispatches=True), name="one_dispatcher"
            )
        ]

    def __str__(self) -> str:
        return f"Worker {self.id}"


class RemoteJob(models.Model):
    """A batch or a background request. The row exists before the provider hears of it."""

    model = models.ForeignKey(Model, models.PROTECT, related_name="+")
    is_batch = models.BooleanField()
    provider_id = models.CharField(max_length=500, blank=True)
    poll_at = models.DateTimeField(null=True, db_index=True)
    times_missing = models.PositiveSmallIntegerField(default=0)
    cancel_wanted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Job {self.provider_id or self.pk}"


class CallQuerySet(models.QuerySet["Call"]):
    def tries_of(self, first_calls: Iterable[Any]) -> Self:
        """These calls, given by their keys, and all their retries."""
        return self.filter(Q(pk__in=first_calls) | Q(retry_of__in=first_calls))

    def open(self) -> Self:
        """Those that hold a reservation."""
        return self.filter(state__in=Call.OPEN)

    def unsent(self) -> Self:
        return self.filter(state__in=(Call.State.QUEUED, Call.State.HELD, Call.State.RESERVED))

    def unfinished(self) -> Self:
        return self.filter(state__in=Call.UNFINISHED)

    def moving(self) -> Self:
        """Those that will get further if nobody steps in."""
        sent = Q(state__in=(Call.State.RESERVED, Call.State.SENDING)) | Q(unread=True)
        due = Q(state=Call.State.REMOTE) | (Q(state=Call.State.QUEUED) & ~Q(stage__paused=True))
        return self.filter(sent | Q(due, model__paused_because=""))

    def unwanted(self) -> Self:
        """Those whose question, statement or stage has gone, or whose attempt is already answered."""
        moved_on = ~Q(attempt__statement_hash=F("question__revision__statement_hash")) & Q(
            attempt__pinned=False
        )
        for_attempt = (
            moved_on | Q(stage__state=Stage.State.CANCELLED) | Q(attempt__status__in=Attempt.FINISHED)
        )
        dropped = Q(question__state__in=(State.WITHDRAWN, State.REJECTED))
        dropped |= Q(retry_of__chat_reply__stopped=True)
        return self.filter(dropped | (Q(attempt__isnull=False) & for_attempt))


class Call(models.Model):
    """One request. It is sent at most once: a retry is another row."""

    class Purpose(models.TextChoices):
        ATTEMPT = "attempt"
        JUDGE = "judge"
        VERIFY = "verify", "Verifier trial"
        REVIEW = "review"
        CHAT = "chat"
        TEST = "test"

    class State(models.TextChoices):
        QUEUED = "queued", "queued"
        HELD = "held", "held"
        RESERVED = "reserved", "about to be sent"
        SENDING = "sending", "thinking"
        REMOTE = "remote", "running at the provider"
        DONE = "done", "done"
        FAILED = "failed", "failed"
        INTERRUPTED = "interrupted", "interrupted, possibly billed"
        CANCELLED = "cancelled", "cancelled"

    class Hold(models.TextChoices):
        PROJECT_BUDGET = "project-budget", "the project's budget cannot cover another call's worst case"
        STAGE_BUDGET = "stage-budget", "the stage's budget cannot cover another call's worst case"
        CREDIT = "credit", "the personal credit left is too low; an organiser can grant more"
        CONSENT = "consent", "an author has not yet agreed to this provider"
        CUT_OFFS = "cut-offs", "the model is often cut off by its token limit"

    OPEN = (State.RESERVED, State.SENDING, State.REMOTE)
    UNFINISHED = (State.QUEUED, State.HELD, *OPEN)
    READ_BY_CHORES = (Purpose.JUDGE, Purpose.VERIFY, Purpose.REVIEW, Purpose.CHAT)

    purpose = models.CharField(max_length=20, choices=Purpose)
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="calls", db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, null=True, related_name="calls")
    stage = models.ForeignKey(Stage, models.PROTECT, null=True, related_name="calls", db_index=False)
    attempt = models.ForeignKey(Attempt, models.PROTECT, null=True, related_name="calls")
    payer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    model = models.ForeignKey(Model, models.PROTECT, related_name="calls")
    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="+", db_index=False)
    prompt = models.ForeignKey(Prompt, models.PROTECT, related_name="+", db_index=False)
    prompt_bytes = models.PositiveIntegerField()
    retry_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="retries")  # The first try.
    tries = models.PositiveSmallIntegerField(default=0, help_text="Tries in a row that led to this one.")
    server_errors = models.PositiveSmallIntegerField(default=0)

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    hold = models.CharField(max_length=20, choices=Hold, blank=True)
    not_before = models.DateTimeField(null=True)
    job = models.ForeignKey(RemoteJob, models.PROTECT, null=True, related_name="calls")
    worker = models.UUIDField(null=True)
    address = models.CharField(max_length=300, blank=True)
    reserved_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    input_price = models.PositiveBigIntegerField(default=0)
    output_price = models.PositiveBigIntegerField(default=0)
    reserved = models.PositiveBigIntegerField(default=0)
    cost = models.PositiveBigIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(null=True)
    output_tokens = models.PositiveBigIntegerField(null=True)
    reasoning_tokens = models.PositiveBigIntegerField(null=True)

    response = models.ForeignKey(Response, models.PROTECT, null=True, related_name="+", db_index=False)
    stop = models.CharField(max_length=20, blank=True)
    provider_id = models.TextField(blank=True)
    served_model = models.TextField(blank=True)
    fault = models.CharField(max_length=20, blank=True)
    error = models.TextField(blank=True)
    unread = models.BooleanField(default=False, help_text="Ended, and yet to be read by a chore.")

    objects = CallQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["state", "model", "stage", "purpose", "id"], name="calls_in_line"),
            models.Index(fields=["project", "state"], name="calls_of_project"),
            models.Index(fields=["stage", "state"], name="calls_of_stage"),
            models.Index(fields=["purpose"], condition=Q(unread=True), name="calls_to_read"),
        ]

    def __str__(self) -> str:
        return f"Call {self.pk}"

    @property
    def first_id(self) -> int:
        return self.retry_of_id or self.pk

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @property
    def possibly_billed(self) -> bool:
        return self.state == self.State.INTERRUPTED or self.fault == Fault.BROKEN

    @property
    def finished_text(self) -> str | None:
        """The reply, if the model brought it to its end."""
        return self.response.text if self.response and self.stop == Stop.FINISHED else None

    @property
    def trouble(self) -> str:
        """Why there is no finished text."""
        return self.error or (
            f"The reply was {self.stop.replace('-', ' ')}." if self.stop else f"It was {self.progress}."
        )

    @property
    def seconds(self) -> float | None:
        return (
            (self.finished_at - self.sent_at).total_seconds() if self.finished_at and self.sent_at else None
        )

    @property
    def progress(self) -> str:
        """Where it stands, in words for the person who is waiting."""
        if self.state == self.State.HELD:
            return f"held: {self.get_hold_display()}"
        if (
            self.state == self.State.QUEUED
            and self.model.paused_because
            and self.purpose != self.Purpose.TEST
        ):
            return "waiting: the model is paused"
        return self.get_state_display()
