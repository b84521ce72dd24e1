from django.db import models

from evaluations.models.attempts import OUTCOMES, Attempt, AttemptQuerySet, Grader
from evaluations.models.calls import Call
from problembook.accounts.models import User
from questions.models import Question, Revision


class Verdict(models.Model):
    """Append-only. An attempt points to the one that stands."""

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="verdicts")
    outcome = models.CharField(max_length=20, choices=OUTCOMES)
    reason = models.TextField(blank=True)
    grader = models.CharField(max_length=20, choices=Grader)
    grader_version = models.CharField(max_length=50, blank=True)
    reference_hash = models.CharField(max_length=64)
    check_result = models.CharField(max_length=20, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        by_verifiers = self.grader == Grader.JUDGE and self.attempt.revision.is_prose_proof
        return f"{self.outcome}, by {'verifier models' if by_verifiers else self.get_grader_display()}"


class AnswerGroup(models.Model):
    """Equal answers to one statement and reference, which judges or a person decide all at once."""

    class State(models.TextChoices):
        JUDGING = "judging"
        NEEDS_PERSON = "needs-person"
        DECIDED = "decided"

    question = models.ForeignKey(Question, models.PROTECT, related_name="answer_groups", db_index=False)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    statement_hash = models.CharField(max_length=64)
    reference_hash = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    example = models.ForeignKey(Attempt, models.PROTECT, related_name="+")

    state = models.CharField(max_length=20, choices=State, default=State.NEEDS_PERSON, db_index=True)
    why_open = models.TextField(blank=True)
    appeal = models.TextField(blank=True)
    outcome = models.CharField(max_length=20, choices=OUTCOMES, blank=True)
    reason = models.TextField(blank=True)
    grader = models.CharField(max_length=20, choices=Grader, blank=True)
    grader_version = models.CharField(max_length=50, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    check_result = models.CharField(max_length=20, blank=True)
    decided_by_author = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["question", "statement_hash", "reference_hash", "key"], name="one_group_per_answer"
            )
        ]

    def __str__(self) -> str:
        return f"Answer group {self.pk}"

    @property
    def project_id(self) -> int:
        return self.question.project_id

    @property
    def attempts(self) -> AttemptQuerySet:
        """A decision lapses when the reference changes, since attempts then get other verdicts."""
        return Attempt.objects.gradable().filter(
            question=self.question_id,
            statement_hash=self.statement_hash,
            answer_key=self.key,
            verdict__reference_hash=self.reference_hash,
        )


class Vote(models.Model):
    """One judge's or verifier's opinion on one group."""

    group = models.ForeignKey(AnswerGroup, models.CASCADE, related_name="votes")
    call = models.OneToOneField(Call, models.PROTECT, related_name="vote")
    seal = models.CharField(max_length=32, help_text="A secret that the judged text cannot know.")
    outcome = models.CharField(max_length=20, choices=OUTCOMES, blank=True)
    reason = models.TextField(blank=True)
    first_wrong_step = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.call.model}: {self.outcome or 'waiting'}"


class NewVerdicts(models.Model):
    """Marks a question whose verdicts have changed since review last looked at them."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"New verdicts on {self.question}"


class AuditCheck(models.Model):
    """A verdict drawn at random, and what a person made of the same answer."""

    verdict = models.OneToOneField(Verdict, models.PROTECT, related_name="audit")
    outcome = models.CharField(max_length=20, choices=OUTCOMES, blank=True)
    checked_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Audit check {self.pk}"
