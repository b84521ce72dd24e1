"""What members say about a question, and what they are told."""

from django.db import models

from evaluations.models.attempts import OUTCOMES
from problembook.accounts.models import User
from problembook.projects.models import Project
from questions.models import Question


class PeerReview(models.Model):
    class Advice(models.TextChoices):
        ACCEPT = "accept", "accept"
        REVISE = "revise", "revise"
        REJECT = "reject", "reject"

    question = models.ForeignKey(Question, models.PROTECT, related_name="peer_reviews")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="peer_reviews")
    tried = models.BooleanField(default=False, help_text="They have answered blind, or given up.")
    answer = models.TextField(blank=True, max_length=20_000)
    outcome = models.CharField(max_length=20, choices=OUTCOMES, blank=True)
    advice = models.CharField(max_length=10, choices=Advice, blank=True)
    text = models.TextField("review", blank=True, max_length=20_000)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["question", "reviewer"], name="one_review_per_peer")]

    def __str__(self) -> str:
        return f"Peer review {self.pk}"


class Conflict(models.Model):
    """A member's word that they should not review another's questions."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="conflicts")
    reviewer = models.ForeignKey(User, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.reviewer} and {self.author}"


class Comment(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="comments")
    thread = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="replies")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField(max_length=10_000)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Comment {self.pk}"


class Notice(models.Model):
    """News for one person. Its text is one of the site's own phrases, and never quotes a question."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    text = models.CharField(max_length=200)
    unread = models.BooleanField(
        default=False, help_text="In the inbox. Most news is there as a task already."
    )
    mail_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.question}: {self.text}" if self.question else self.text
