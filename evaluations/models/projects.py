"""What a project has decided about models and money."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from evaluations.models.catalogue import Model
from evaluations.proofs import wording
from problembook.accounts.models import User
from problembook.projects.models import Project

MAX_VERIFICATIONS = 32


class Rule(models.TextChoices):
    PESSIMISTIC = wording.PESSIMISTIC, "pessimistic: every verification must accept"
    MAJORITY = wording.MAJORITY, "majority: more than half decide"


class Lineup(models.Model):
    """Which models screen, judge and review a project's questions."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="lineup")
    screening_models = models.ManyToManyField(Model, blank=True, related_name="+")
    wrong_needed = models.PositiveSmallIntegerField(default=2)
    judge_models = models.ManyToManyField(Model, blank=True, related_name="+")
    votes = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(9)]
    )
    verifier_models = models.ManyToManyField(Model, blank=True, related_name="+")
    verifications = models.PositiveSmallIntegerField(
        default=8, validators=[MinValueValidator(1), MaxValueValidator(MAX_VERIFICATIONS)]
    )
    rule = models.CharField(max_length=20, choices=Rule, default=Rule.PESSIMISTIC)
    review_models = models.ManyToManyField(Model, blank=True, related_name="+")
    chat_models = models.ManyToManyField(Model, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Models of {self.project}"

    @property
    def budget(self) -> int | None:
        return self.project.budgets.get(stage=None, person=None).cap

    @property
    def chat_partners(self) -> models.QuerySet[Model]:
        return self.chat_models.all() or self.screening_models.all()

    @property
    def available_models(self) -> list[str]:
        return list(Model.objects.callable_in(self.project).values_list("name", flat=True))


class Budget(models.Model):
    """A cap on a project, or on one stage or one person within it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="budgets")
    stage = models.OneToOneField("Stage", models.CASCADE, null=True, related_name="budget")
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    cap = models.PositiveBigIntegerField(null=True)  # A call that no cap at all covers is not sent.
    spent = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "person"], name="one_credit_per_person"),
            models.UniqueConstraint(
                fields=["project"], condition=Q(stage=None, person=None), name="one_budget_per_project"
            ),
        ]

    def __str__(self) -> str:
        return f"Budget of {self.stage or self.person or self.project}"

    @property
    def left(self) -> int | None:
        return None if self.cap is None else max(self.cap - self.spent, 0)


class Destination(models.Model):
    """Somewhere that the project sends questions, and who has agreed to theirs going there."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="destinations")
    address = models.CharField(max_length=300)
    no_training = models.BooleanField(default=False, help_text="As an organiser has declared.")
    agreed = models.ManyToManyField(User, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "address"], name="one_destination_per_address")
        ]

    def __str__(self) -> str:
        return self.address.removeprefix("https://")
