import uuid
from base64 import b32encode
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from problembook.accounts.models import User

DEFAULT_GUIDELINES = """\
- The question has **one** well-defined answer, which cannot be guessed.
- It stands alone: a solver cannot open links, papers or a computer algebra system.
- It is hard because of the mathematics, and not because of a long computation.
- Its solution rests on known results. Open problems do not belong here."""

DEFAULT_TERMS = """\
- **Licence.** Accepted questions, with their answers and solutions, may be published under CC BY 4.0.
- **Credit.** You are credited under the name that you give.
- **If you leave,** your submitted questions, reviews and comments stay with the project. You can withdraw a \
question until it is published."""


class Project(models.Model):
    name = models.CharField(max_length=150)
    slug = models.SlugField("short name", unique=True, help_text="Used in addresses and on the command line.")
    guidelines = models.TextField(
        default=DEFAULT_GUIDELINES,
        blank=True,
        max_length=20_000,
        help_text="What makes a good question. Contributors and the reviewing model read this.",
    )
    macros = models.TextField(
        "shared macros",
        blank=True,
        max_length=50_000,
        help_text="A LaTeX preamble for every question. A question picks up changes with its next revision.",
    )
    terms = models.TextField(
        default=DEFAULT_TERMS,
        max_length=20_000,
        help_text="People agree to these on joining, and are asked again if they change.",
    )
    deadline = models.DateTimeField(null=True, blank=True, help_text="After it, only organisers can submit.")
    members_see_answers = models.BooleanField(
        "contributors see each other's answers, solutions and attempts", default=True
    )
    blind_review = models.BooleanField(
        "peer reviewers try a question before they see its answer", default=True
    )
    anonymous_review = models.BooleanField(
        "hide authors' and reviewers' names from all but organisers during review", default=False
    )
    goal = models.PositiveIntegerField(default=100, help_text="The number of questions that you hope for.")
    is_practice = models.BooleanField(
        "practice project",
        default=False,
        help_text="Only a practice project can use simulated models. This cannot be changed later.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.slug])

    def lock(self) -> None:
        """Makes other writers that lock this project wait for the current transaction."""
        Project.objects.select_for_update(no_key=True).only("pk").get(pk=self.pk)


class Role(models.TextChoices):
    CONTRIBUTOR = "contributor"
    REVIEWER = "reviewer"
    ORGANISER = "organiser"


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    terms = models.TextField(blank=True, help_text="The project's terms, as the member agreed to them.")
    trusts_no_training = models.BooleanField(
        default=False, help_text="Agrees to any provider declared not to train."
    )
    subjects = models.JSONField(default=list, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def organises(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def reviews(self) -> bool:
        return self.role != Role.CONTRIBUTOR


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that many people can join by. With no project, it makes the site's first administrator."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role, default=Role.CONTRIBUTOR)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    on_board = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["expires_at"]

    def __str__(self) -> str:
        return f"Invitation as {self.role}"

    @property
    def token(self) -> str:
        """Short enough to type, and made with the site's secret, so that the database alone gives no link."""
        letters = (
            b32encode(salted_hmac("invitation", self.id.hex, algorithm="sha256").digest()).decode().lower()
        )
        return "-".join(letters[start : start + 4] for start in range(0, 16, 4))

    @property
    def path(self) -> str:
        return reverse("site:join", args=[self.token])


class Event(models.Model):
    """Something that happened. Together these rows are the audit log."""

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="events")
    kind = models.CharField(max_length=50)
    subject = models.CharField(max_length=100, db_index=True)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        """What happened, in words: "changes requested"."""
        return self.kind.partition(".")[2].replace("-", " ")
