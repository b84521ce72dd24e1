"""The models that a site can call, and the settings that attempts were made with."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from problembook.projects.models import Project

DEFAULT_MAX_TOKENS = 32_000
TOKEN_LIMITS = [MinValueValidator(1), MaxValueValidator(10_000_000)]


def _clock(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%H:%M:%S %Z}"


class ModelQuerySet(models.QuerySet["Model"]):
    def of_site(self) -> Self:
        return self.filter(project=None)

    def callable_in(self, project: Project) -> Self:
        return (
            self.of_site()
            if project.is_practice
            else self.of_site().exclude(provider=Model.Provider.SIMULATED)
        )


class Model(models.Model):
    class Provider(models.TextChoices):
        OPENAI = "openai", "OpenAI"
        ANTHROPIC = "anthropic", "Anthropic"
        GEMINI = "gemini", "Gemini"
        OPENAI_COMPATIBLE = "openai-compatible", "OpenAI-compatible"
        SIMULATED = "simulated", "Simulated"
        EXTERNAL = "external", "Run elsewhere"

    class Weights(models.TextChoices):
        OPEN = "open"
        PROPRIETARY = "proprietary"

    name = models.CharField(
        max_length=100, validators=[RegexValidator(",", "Leave out commas.", inverse_match=True)]
    )
    project = models.ForeignKey(
        Project,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Set if it is run elsewhere.",
    )
    provider = models.CharField(max_length=20, choices=Provider)
    model_id = models.CharField("model id", max_length=200)
    base_url = models.CharField("address", max_length=300, blank=True)
    api_key_env = models.CharField(
        "key variable",
        max_length=100,
        blank=True,
        validators=[
            RegexValidator(r"^[A-Z_][A-Z0-9_]*\Z", "Give the variable's name in capitals, not the key.")
        ],
    )
    encrypted_key = models.TextField(blank=True, editable=False)
    effort = models.CharField(max_length=20, blank=True)
    max_tokens = models.PositiveIntegerField(
        "token limit", default=DEFAULT_MAX_TOKENS, validators=TOKEN_LIMITS
    )
    input_price = models.PositiveBigIntegerField(null=True, blank=True)  # For a million tokens.
    output_price = models.PositiveBigIntegerField(null=True, blank=True)
    concurrency = models.PositiveIntegerField(
        default=8, validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )
    weights = models.CharField(max_length=20, choices=Weights, blank=True)
    parameters = models.DecimalField(
        "size (billions of parameters)",
        max_digits=9,
        decimal_places=3,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal("0.001"))],
    )

    # How the provider is coping. Only the runner and `catalogue.resume` write these.
    paused_because = models.TextField(blank=True, editable=False)
    resumes_at = models.DateTimeField(null=True, editable=False)
    failures_in_a_row = models.PositiveIntegerField(default=0, editable=False)
    extra_input_tokens = models.PositiveBigIntegerField(default=0, editable=False)
    extra_output_tokens = models.PositiveBigIntegerField(default=0, editable=False)
    resting_until = models.DateTimeField(null=True, editable=False)
    throttle = models.PositiveIntegerField(null=True, editable=False)
    throttled_at = models.DateTimeField(null=True, editable=False)

    objects = ModelQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"],
                condition=Q(project=None),
                name="one_site_model_per_name",
                violation_error_message="A model with this name exists already.",
            ),
            models.UniqueConstraint(fields=["project", "name"], name="one_external_model_per_name"),
        ]

    def __str__(self) -> str:
        return f"{self.name} (simulated)" if self.is_simulated else self.name

    @property
    def is_simulated(self) -> bool:
        return self.provider == self.Provider.SIMULATED

    @property
    def is_external(self) -> bool:
        return self.provider == self.Provider.EXTERNAL

    @property
    def obstacle(self) -> str:
        """Why its calls are not going out, if there is a reason."""
        if self.paused_because:
            retry = (
                f" A running worker tries it again at {_clock(self.resumes_at)}." if self.resumes_at else ""
            )
            return f"{self} is paused. {self.paused_because}{retry}"
        if self.resting_until and self.resting_until > timezone.now() + timedelta(seconds=10):
            return f"{self} is rate-limited, and was told to wait until {_clock(self.resting_until)}."
        return ""

    @property
    def is_priced(self) -> bool:
        return self.input_price is not None and self.output_price is not None

    def configuration(self, *, effort: str = "", max_tokens: int | None = None) -> "Configuration":
        """Today's settings, frozen, with a stage's overrides if it has any."""
        return Configuration.objects.get_or_create(
            provider=self.provider,
            model_id=self.model_id,
            effort="" if self.is_external else effort or self.effort,
            max_tokens=0 if self.is_external else max_tokens or self.max_tokens,
        )[0]


class Configuration(models.Model):
    """Immutable, so that editing a model never changes what a past attempt says about itself."""

    provider = models.CharField(max_length=20, choices=Model.Provider)
    model_id = models.CharField(max_length=200)
    effort = models.CharField(max_length=20, blank=True)
    max_tokens = models.PositiveIntegerField(help_text="0 if the settings are not known.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["provider", "model_id", "effort", "max_tokens"], name="one_row_per_configuration"
            )
        ]

    def __str__(self) -> str:
        if not self.max_tokens:
            return "run elsewhere"
        return f"{self.model_id}, {self.effort or 'default'} effort, up to {self.max_tokens:,} tokens"
