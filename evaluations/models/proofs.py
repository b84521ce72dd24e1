"""People's marks on proofs in prose, and trials of verifier models against them."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from evaluations.models.attempts import OUTCOMES, Attempt
from evaluations.models.calls import Call
from evaluations.models.catalogue import Model
from evaluations.models.projects import MAX_VERIFICATIONS, Rule
from evaluations.models.stages import Stage
from evaluations.proofs.label_files import MAX_POINTS, PASS_MARK
from evaluations.proofs.wording import Opinion
from problembook.accounts.models import User
from problembook.projects.models import Project


class Marking(models.Model):
    """One person's grade for one proof."""

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="markings", db_index=False)
    grader = models.ForeignKey(User, models.PROTECT, related_name="+")
    settles = models.BooleanField(default=False, help_text="Given with the others' in view, and so final.")
    points = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAX_POINTS)])
    fatal_steps = models.JSONField(default=list, blank=True)
    recoverable_steps = models.JSONField(default=list, blank=True)
    comment = models.TextField(max_length=10_000, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "grader", "settles"], name="one_marking_per_grader")
        ]

    def __str__(self) -> str:
        return f"{self.points} of {MAX_POINTS} points"

    @property
    def passes(self) -> bool:
        return self.points >= PASS_MARK

    @property
    def first_wrong_step(self) -> int | None:
        return min(self.fatal_steps, default=None)


class LabelledProof(models.Model):
    """A proof with the truth about it: imported, or kept in step with its markings."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="labelled_proofs", db_index=False)
    attempt = models.OneToOneField(Attempt, models.PROTECT, null=True, related_name="labelled")
    label = models.CharField("id", max_length=200)
    statement = models.TextField()
    reference = models.TextField(blank=True)
    marking_guide = models.TextField(blank=True)
    steps = models.JSONField()
    correct = models.BooleanField(null=True, help_text="Unknown while its graders differ.")
    points = models.FloatField(null=True)
    first_wrong_step = models.PositiveSmallIntegerField(null=True)
    recoverable_steps = models.JSONField(default=list)
    comment = models.TextField(blank=True)
    written_by = models.CharField(max_length=200, blank=True)
    labelled_by = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["project"], name="labelled_proofs_of_project")]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "label"], condition=Q(attempt=None), name="one_proof_per_label"
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def reasons(self) -> str:
        recoverable = ", ".join(map(str, self.recoverable_steps))
        lines = {
            f"First fatal step: {self.first_wrong_step}": self.first_wrong_step,
            f"Recoverable errors in steps: {recoverable}": recoverable,
            self.comment: self.comment,
        }
        return "\n\n".join(line for line, given in lines.items() if given)


class Trial(models.Model):
    """One model run as a verifier. Its stage gives it a budget and a pause, and is in no results."""

    stage = models.OneToOneField(Stage, models.PROTECT, related_name="trial")
    model = models.ForeignKey(Model, models.PROTECT, related_name="+")
    verifications = models.PositiveSmallIntegerField(
        default=8, validators=[MinValueValidator(1), MaxValueValidator(MAX_VERIFICATIONS)]
    )
    rule = models.CharField(max_length=20, choices=Rule, default=Rule.PESSIMISTIC)
    meta_judge = models.ForeignKey(Model, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.stage.name

    @property
    def project_id(self) -> int:
        return self.stage.project_id


class TrialVote(models.Model):
    """A verifier's opinion of a labelled proof or, with `is_meta`, a judge's of the verifier's reasons."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="votes", db_index=False)
    proof = models.ForeignKey(LabelledProof, models.PROTECT, related_name="votes")
    call = models.OneToOneField(Call, models.PROTECT, related_name="trial_vote")
    seal = models.CharField(max_length=32)
    is_meta = models.BooleanField(default=False)
    outcome = models.CharField(
        max_length=20, choices=OUTCOMES, blank=True, help_text="Blank until it replies."
    )
    reason = models.TextField(blank=True)
    first_wrong_step = models.PositiveIntegerField(null=True)
    match = models.FloatField(null=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["trial", "proof"], name="votes_of_trial")]

    def __str__(self) -> str:
        return f"Vote {self.pk}"

    @property
    def opinion(self) -> Opinion:
        return Opinion(self.outcome, self.reason, self.first_wrong_step)
