from functools import cached_property
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.text import get_text_list

from evaluations.models.attempts import Attempt
from evaluations.models.catalogue import TOKEN_LIMITS, Configuration, Model
from evaluations.solver_prompts import PLACEHOLDER, SOLVER_TEMPLATE, TOOLS
from problembook.projects.models import Project
from questions.models import Question, QuestionQuerySet, Revision

MAX_RUNS = 1000
MAX_TURNS = 100


def has_placeholder(template: str) -> None:
    if PLACEHOLDER not in template:
        raise ValidationError(f"The prompt needs {PLACEHOLDER} where the question goes.")


def are_tools(tools: object) -> None:
    if not isinstance(tools, list) or any(not isinstance(tool, str) or tool not in TOOLS for tool in tools):
        raise ValidationError(f"The tools are: {', '.join(TOOLS)}.")


class StageQuerySet(models.QuerySet["Stage"]):
    def of_solvers(self) -> Self:
        return self.exclude(state=Stage.State.TRIAL)

    def begun(self) -> Self:
        return self.exclude(state__in=(Stage.State.PLANNED, Stage.State.TRIAL))


class Stage(models.Model):
    class State(models.TextChoices):
        PLANNED = "planned", "planned"
        PILOT = "pilot", "pilot"
        STARTED = "started", "started"
        CANCELLED = "cancelled", "cancelled"
        TRIAL = "trial", "a verifier's trial"

    project = models.ForeignKey(Project, models.CASCADE, related_name="stages")
    name = models.CharField(max_length=100)
    state = models.CharField(max_length=20, choices=State, default=State.PLANNED)
    paused = models.BooleanField(default=False)
    runs = models.PositiveIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_RUNS)]
    )
    only_unsolved = models.BooleanField(default=False)
    picked = models.ManyToManyField(Question, related_name="+", help_text="The unsolved, or a release's.")
    release = models.CharField(
        max_length=40, blank=True, help_text="Run on this release's revisions and prompt."
    )
    revisions = models.ManyToManyField(Revision, related_name="+", help_text="That release's.")
    reuse_screening = models.BooleanField(default=False)
    template = models.TextField(
        "prompt", default=SOLVER_TEMPLATE, max_length=10_000, validators=[has_placeholder]
    )
    effort = models.CharField(max_length=20, blank=True)
    max_tokens = models.PositiveIntegerField("token limit", null=True, blank=True, validators=TOKEN_LIMITS)
    tools = models.JSONField(default=list, blank=True, validators=[are_tools])
    turns = models.PositiveSmallIntegerField(
        "turns with tools", default=10, validators=[MinValueValidator(1), MaxValueValidator(MAX_TURNS)]
    )
    batch = models.BooleanField(default=False)
    resend_interrupted = models.BooleanField(default=False)
    cut_offs_accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = StageQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"],
                name="one_stage_per_name",
                violation_error_message="The project has a stage with this name already.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("stage", args=[self.project.slug, self.pk])

    @property
    def is_planned(self) -> bool:
        return self.state == self.State.PLANNED

    @property
    def toolkit(self) -> str:
        return (
            f"{get_text_list([TOOLS[tool] for tool in self.tools], 'and')}, up to {self.turns} turns"
            if self.tools
            else ""
        )

    @property
    def picks_questions(self) -> bool:
        return self.only_unsolved or bool(self.release)

    @property
    def questions(self) -> QuestionQuerySet:
        return (self.picked if self.picks_questions else self.project.questions).all().in_play()

    @cached_property
    def _pinned(self) -> dict[int, Revision]:
        return {revision.question_id: revision for revision in self.revisions.defer("solution")}

    def revision_of(self, question: Question) -> Revision:
        return self._pinned.get(question.pk, question.current) if self.release else question.current

    def lock(self) -> None:
        self.refresh_from_db(from_queryset=Stage.objects.select_for_update(no_key=True))


class Entrant(models.Model):
    """A model in a stage, with the settings that all its runs there share."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entrants")
    model = models.ForeignKey(Model, models.PROTECT, related_name="entrants")
    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["stage", "model"], name="one_entry_per_model")]

    def __str__(self) -> str:
        return str(self.model)


class Slot(models.Model):
    """One run of one model on one question, and the attempt that stands for it."""

    stage = models.ForeignKey(Stage, models.PROTECT, related_name="slots", db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, related_name="slots")
    model = models.ForeignKey(Model, models.PROTECT, related_name="+")
    run = models.PositiveIntegerField()
    attempt = models.OneToOneField(Attempt, models.PROTECT, related_name="slot")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "question", "model", "run"], name="one_slot_per_run")
        ]

    def __str__(self) -> str:
        return f"Run {self.run}"
