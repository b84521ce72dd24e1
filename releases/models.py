from datetime import datetime
from pathlib import Path
from typing import Self

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from evaluations.models import Prompt, Response
from problembook.projects.models import Project
from questions.models import Question, Revision

VERSION = r"[0-9A-Za-z][-0-9A-Za-z._]{0,39}"


class Licence(models.TextChoices):
    CC_BY = "CC-BY-4.0", "CC BY 4.0"
    CC_BY_SA = "CC-BY-SA-4.0", "CC BY-SA 4.0"
    CC_BY_NC = "CC-BY-NC-4.0", "CC BY-NC 4.0"
    CC0 = "CC0-1.0", "CC0 1.0"
    APACHE = "Apache-2.0", "Apache 2.0"
    MIT = "MIT", "MIT"


class ReleaseQuerySet(models.QuerySet["Release"]):
    def public(self) -> Self:
        return self.filter(public_from__lte=timezone.now())


class ReleaseManager(models.Manager["Release"]):
    def get_queryset(self) -> ReleaseQuerySet:
        return ReleaseQuerySet(self.model, using=self._db).defer("scoresheet")

    def public(self) -> ReleaseQuerySet:
        return self.get_queryset().public()


class Release(models.Model):
    """Questions and results as they stood. Only `public_from` ever changes."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    version = models.CharField(
        max_length=40,
        validators=[RegexValidator(rf"^{VERSION}\Z", "Use letters, digits, dots and hyphens, as in 1.0.")],
    )
    title = models.CharField(max_length=200)
    description = models.TextField(max_length=20_000, blank=True)
    licence = models.CharField(max_length=30, choices=Licence, default=Licence.CC_BY)
    with_answers = models.BooleanField(default=False, help_text="Whether the public gets them.")
    embargo = models.DateTimeField(null=True, blank=True)
    prompt = models.TextField(blank=True)
    url = models.CharField(max_length=500, blank=True, help_text="As its files cite it.")
    scoresheet = models.TextField(blank=True)
    differences = models.JSONField(default=list, blank=True, help_text="From `previous`, in sentences.")
    previous = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    public_from = models.DateTimeField(null=True, blank=True)

    objects = ReleaseManager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "version"],
                name="one_release_per_version",
                violation_error_message="The project has a release with this version already.",
            )
        ]

    def __str__(self) -> str:
        return f"Release {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.project.slug, self.version])

    @property
    def public_path(self) -> str:
        return reverse("site:public-release", args=[self.project.slug, self.version])

    @property
    def dated(self) -> datetime:
        return max(self.created_at, self.embargo or self.created_at)

    @property
    def is_public(self) -> bool:
        return self.public_from is not None and self.public_from <= timezone.now()

    @property
    def status(self) -> str:
        return "published" if self.is_public else "under embargo" if self.public_from else "frozen"


class ReleasedQuestion(models.Model):
    release = models.ForeignKey(Release, models.CASCADE, related_name="items", db_index=False)
    question = models.ForeignKey(Question, models.PROTECT, related_name="released")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    held_back = models.BooleanField(default=False)
    authors = models.JSONField(help_text="Name, affiliation and ORCID iD, as each chose to be credited.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["release", "question"], name="released_once")]

    def __str__(self) -> str:
        return self.question.label

    @property
    def author_names(self) -> list[str]:
        return [name for name, *_ in self.authors]


class Hold(models.Model):
    """A question has been in a private split. This outlasts the release, and follows it into a sequel."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="hold")
    renewed_at = models.DateTimeField(help_text="When it was last held back.")

    def __str__(self) -> str:
        return f"{self.question} is held back"


class ReleasedAttempt(models.Model):
    """An attempt's verdict can change later, and its response and prompt cannot."""

    item = models.ForeignKey(ReleasedQuestion, models.CASCADE, related_name="attempts")
    facts = models.JSONField()
    response = models.ForeignKey(Response, models.PROTECT, null=True, related_name="+", db_index=False)
    prompt = models.ForeignKey(Prompt, models.PROTECT, null=True, related_name="+", db_index=False)

    def __str__(self) -> str:
        return f"Released attempt {self.pk}"


class ReleaseFile(models.Model):
    """A release's export is kept, so that no later version of a library can change its bytes."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="files", db_index=False)
    format = models.CharField(max_length=20)
    with_answers = models.BooleanField()
    held_back = models.BooleanField()
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["release", "format", "with_answers", "held_back"], name="one_file_per_export"
            )
        ]

    def __str__(self) -> str:
        return f"{self.format} of {self.release}"

    @property
    def path(self) -> Path:
        return Path(settings.DATA) / "releases" / self.sha256
