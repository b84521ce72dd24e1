from typing import Self

from django.db import models

from evaluations.models import Call, Model
from problembook.accounts.models import User
from questions.models import Question, Revision
from reviews import wording


class Review(models.Model):
    """One model's reading of one revision."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    question = models.ForeignKey(Question, models.PROTECT, related_name="reviews")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="reviews")
    model = models.ForeignKey(Model, models.PROTECT, related_name="+")
    call = models.OneToOneField(Call, models.PROTECT, related_name="review")
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Review by {self.model}"


class FindingQuerySet(models.QuerySet["Finding"]):
    def unsettled(self) -> Self:
        return self.filter(status__in=Finding.UNSETTLED)

    def with_details(self) -> Self:
        return self.select_related(
            "question__revision",
            "revision",
            "other",
            "raised_by",
            "review__model",
            "settled_in",
            "settled_by",
        )


class Finding(models.Model):
    """A doubt about a question, tracked until it is settled."""

    class Status(models.TextChoices):
        OPEN = "open"
        DISPUTED = "disputed"
        RESOLVED = "resolved"
        DISMISSED = "dismissed"

    ADOPTED = "adopted-answer"
    READER_REPORT = "reader-report"
    UNSETTLED = (Status.OPEN, Status.DISPUTED)

    question = models.ForeignKey(Question, models.CASCADE, related_name="findings")
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    other = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    raised_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    rival_answer = models.TextField(
        blank=True, help_text="What the models answer, in place of the reference."
    )
    for_organisers = models.BooleanField(default=False)
    review = models.ForeignKey(Review, models.PROTECT, null=True, related_name="findings")
    kind = models.CharField(max_length=40)
    severity = models.CharField(max_length=10, choices=[(name, name) for name in wording.SEVERITIES])
    message = models.TextField()
    field = models.CharField(
        max_length=20, blank=True, help_text="The part of the question that has the passage."
    )
    passage = models.TextField(blank=True)
    replacement = models.TextField(blank=True)
    digest = models.CharField(max_length=64, help_text="Recognises the same doubt when it is raised again.")

    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    dispute = models.TextField(blank=True)
    settled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    settled_in = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = FindingQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["question", "digest"], name="one_finding_per_doubt")]

    def __str__(self) -> str:
        return self.kind.replace("-", " ").capitalize()

    @property
    def project_id(self) -> int:
        return self.question.project_id

    @property
    def source(self) -> str:
        if self.review:
            return str(self.review.model)
        if self.kind == self.READER_REPORT:
            return "a reader"
        return "a member" if self.raised_by_id else "the site's checks"

    @property
    def awaits_second_person(self) -> bool:
        return self.kind == self.ADOPTED and self.is_unsettled

    @property
    def is_unsettled(self) -> bool:
        return self.status in self.UNSETTLED

    @property
    def surroundings(self) -> tuple[str, str]:
        """A little of the text before and after the passage."""
        before, _, after = getattr(self.revision, self.field).partition(self.passage)
        return ("…" if len(before) > 80 else "") + before[-80:], after[:80] + ("…" if len(after) > 80 else "")

    @property
    def occurrences(self) -> int:
        """How often the passage is in the question as it now stands."""
        return int(getattr(self.question.current, self.field).count(self.passage)) if self.passage else 0

    @property
    def mended(self) -> dict[str, str]:
        """The fields as they would be after the suggested edit, or with the models' answer."""
        if self.rival_answer:
            return {"answer": self.rival_answer}
        return {
            self.field: getattr(self.question.current, self.field).replace(self.passage, self.replacement)
        }

    @property
    def can_be_applied(self) -> bool:
        return bool(self.replacement) and self.occurrences == 1


class ScriptRun(models.Model):
    """What an author's script printed for one revision, graded against the reference."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="script_run")
    waiting = models.BooleanField(default=True, db_index=True)
    output = models.TextField(blank=True)
    outcome = models.CharField(max_length=20, blank=True, help_text="Blank if it did not run to its end.")
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Script of {self.revision}"
