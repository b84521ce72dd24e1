import re
from typing import Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models


def validate_orcid(orcid: str) -> None:
    """Its last character is a check digit (ISO 7064, mod 11-2)."""
    if re.fullmatch(r"(\d{4}-){3}\d{3}[\dX]", orcid, re.ASCII):
        values = [10 if character == "X" else int(character) for character in orcid.replace("-", "")]
        if sum(value << place for place, value in enumerate(reversed(values))) % 11 == 1:
            return
    raise ValidationError("That is not an ORCID iD. It has four groups of four digits: check for a slip.")


class User(AbstractBaseUser):
    class Mail(models.TextChoices):
        AT_ONCE = "at-once", "At once"
        DIGEST = "digest", "As a digest each morning"
        NEVER = "never", "Never"

    email = models.EmailField(unique=True)
    name = models.CharField(max_length=150, help_text="As you would sign a paper.")
    affiliation = models.CharField(max_length=200, blank=True)
    orcid = models.CharField(
        "ORCID", max_length=19, blank=True, validators=[validate_orcid], help_text="Optional."
    )
    declines_credit = models.BooleanField("leave my name out of releases and exports", default=False)
    mail = models.CharField("mail about what needs you", max_length=10, choices=Mail, default=Mail.DIGEST)
    is_active = models.BooleanField(default=True)
    is_administrator = models.BooleanField(
        default=False, help_text="Creates projects, and sets the site's models and keys."
    )
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = BaseUserManager[Self]()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """A personal API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
