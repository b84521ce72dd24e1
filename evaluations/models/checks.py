from django.db import models
from django.db.models import Q

from evaluations.checkers import Result
from evaluations.models.calls import Call
from evaluations.models.stages import Stage
from evaluations.models.verdicts import AnswerGroup
from questions.models import Revision

MISSING = "not-checked"


class Check(models.Model):
    """Something to run in the sandbox: an attempt's proof, an author's own, or a solver's use of a tool.

    Running one twice does no harm, so one whose worker has died simply waits again.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        RESERVED = "reserved"
        RUNNING = "running"
        DONE = "done"

    UNFINISHED = (State.WAITING, State.RESERVED, State.RUNNING)

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="checks")
    stage = models.ForeignKey(Stage, models.PROTECT, null=True, related_name="checks")
    group = models.ForeignKey(AnswerGroup, models.CASCADE, null=True, related_name="checks")
    call = models.OneToOneField(Call, models.CASCADE, null=True, related_name="tool_use")
    language = models.CharField(max_length=20, help_text="A kind of question, or a script's language.")
    source = models.TextField(blank=True)

    state = models.CharField(max_length=20, choices=State, default=State.WAITING, db_index=True)
    worker = models.UUIDField(null=True)
    reserved_at = models.DateTimeField(null=True)

    result = models.CharField(max_length=20, blank=True)
    message = models.TextField(blank=True)
    seconds = models.FloatField(null=True)
    version = models.CharField(max_length=50, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["revision"], condition=Q(group=None, call=None), name="one_check_of_own_proof"
            )
        ]

    def __str__(self) -> str:
        return self.result.replace("-", " ") or "waiting"

    @property
    def is_waiting(self) -> bool:
        return self.state != self.State.DONE

    @property
    def is_proved(self) -> bool:
        return self.result == Result.PROVED

    @property
    def is_refuted(self) -> bool:
        """Running out of time shows nothing about a proof."""
        return self.result in (Result.FAILED, Result.CHEATING)

    @property
    def report(self) -> str:
        return f"{str(self).capitalize()}. {self.message}".strip()
