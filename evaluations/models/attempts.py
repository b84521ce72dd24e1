from collections.abc import Sequence
from typing import Any, Self

from django.db import models
from django.db.models import F, OuterRef, Q

from evaluations.checkers import Result
from evaluations.models.catalogue import Configuration, Model
from evaluations.solver_prompts import SOLVER_TEMPLATE, solver_prompt
from problembook.accounts.models import User
from problembook.projects.models import Member
from questions.answers import Outcome
from questions.models import Question, Revision
from questions.revisions import fingerprint

OUTCOMES = [(outcome.value, outcome.value) for outcome in Outcome]
_ON_CURRENT_STATEMENT = Q(statement_hash=F("question__revision__statement_hash"))


class Grader(models.TextChoices):
    RULE = "rule", "rules"
    CHECKER = "checker", "a proof checker"
    JUDGE = "judge", "judge models"
    PERSON = "person", "a person"
    IMPORTED = "imported", "the imported file"


class Prompt(models.Model):
    """The exact text sent, stored once however many runs share it."""

    digest = models.CharField(max_length=64, primary_key=True)
    text = models.TextField()
    history = models.JSONField(
        default=list, help_text="A chat's earlier messages, by user and model in turn."
    )

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, text: str, history: Sequence[str] = ()) -> Self:
        return cls(digest=fingerprint(text, history), text=text, history=history)

    @classmethod
    def for_solver(cls, revision: Revision, template: str = SOLVER_TEMPLATE, **tools: Any) -> Self:
        return cls.of(
            solver_prompt(
                template, revision.posed, revision.kind, has_parts=bool(revision.subquestions), **tools
            )
        )

    @property
    def size(self) -> int:
        """In bytes, with room for the tokens that set each earlier message apart."""
        return len(self.text.encode()) + sum(len(message.encode()) + 16 for message in self.history)


class Response(models.Model):
    """What a model wrote. It has its own table, so that lists never load it."""

    text = models.TextField(blank=True)
    reasoning = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Response {self.pk}"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(question__in=Question.objects.visible_to(member))

    def fresh(self) -> Self:
        """Those that speak about the question as it now stands."""
        return self.filter(_ON_CURRENT_STATEMENT, pinned=False)

    def fresh_on_outer_question(self) -> Self:
        """The same, as a subquery of a query on questions."""
        return self.filter(
            question=OuterRef("pk"), statement_hash=OuterRef("revision__statement_hash"), pinned=False
        )

    def not_stale(self) -> Self:
        return self.filter(_ON_CURRENT_STATEMENT | Q(pinned=True))

    def stale(self) -> Self:
        return self.exclude(_ON_CURRENT_STATEMENT | Q(pinned=True))

    def gradable(self) -> Self:
        return self.filter(Q(status=Attempt.Status.ANSWERED) | Q(silence=Attempt.Silence.GAVE_UP))


class Attempt(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", "waiting"
        ANSWERED = "answered", "answered"
        UNANSWERED = "unanswered", "unanswered"
        FAILED = "failed", "failed"
        INTERRUPTED = "interrupted", "interrupted, possibly billed"
        CANCELLED = "cancelled", "cancelled"

    class Silence(models.TextChoices):
        GAVE_UP = "gave-up", "gave up"
        REFUSED = "refused", "refused"
        CUT_OFF = "cut-off", "cut off"
        EMPTY = "empty", "empty reply"

    class Origin(models.TextChoices):
        SCREENING = "screening", "screening"
        STAGE = "stage", "run here"
        IMPORTED = "imported", "imported from a file"
        PASTED = "pasted", "pasted by hand"

    FINISHED = (Status.ANSWERED, Status.UNANSWERED)
    BROKEN = (Status.FAILED, Status.INTERRUPTED)

    question = models.ForeignKey(Question, models.PROTECT, related_name="attempts")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+", db_index=False)
    statement_hash = models.CharField(max_length=64)
    stage = models.ForeignKey("Stage", models.PROTECT, null=True, related_name="attempts")
    model = models.ForeignKey(Model, models.PROTECT, related_name="attempts")
    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="+", db_index=False)
    prompt = models.ForeignKey(Prompt, models.PROTECT, null=True, related_name="+", db_index=False)
    origin = models.CharField(max_length=20, choices=Origin)
    carried_over = models.BooleanField(default=False, help_text="It stands although a typo was mended since.")
    pinned = models.BooleanField(default=False, help_text="On a release's revision, whatever comes after it.")
    contaminated = models.BooleanField(default=False, help_text="Made after its question was published.")
    import_digest = models.CharField(max_length=64, blank=True, help_text="Recognises a row imported again.")

    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    silence = models.CharField(max_length=20, choices=Silence, blank=True, help_text="Why it is unanswered.")
    error = models.TextField(blank=True)
    response = models.ForeignKey(Response, models.PROTECT, null=True, related_name="+", db_index=False)
    input_tokens = models.PositiveBigIntegerField(null=True)
    output_tokens = models.PositiveBigIntegerField(null=True)
    cost = models.PositiveBigIntegerField(null=True, help_text="Of the reply, if its usage was reported.")

    needs_grading = models.BooleanField(default=False)
    answer = models.TextField(blank=True)
    answer_key = models.CharField(max_length=64, blank=True, help_text="Shared by equal answers.")
    verdict = models.ForeignKey("Verdict", models.PROTECT, null=True, related_name="+", db_index=False)
    outcome = models.CharField(
        max_length=20, choices=OUTCOMES, blank=True, help_text="Blank unless answered."
    )
    grader = models.CharField(max_length=20, choices=Grader, blank=True, help_text="Who gave that outcome.")
    check_result = models.CharField(max_length=20, blank=True, help_text="What a proof checker said.")
    points = models.PositiveSmallIntegerField(
        null=True, help_text="People's mean for a proof, in hundredths."
    )
    parts_correct = models.PositiveSmallIntegerField(default=0, help_text="Of a proof's subquestions.")
    parts_undecided = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["id"], condition=Q(needs_grading=True), name="attempts_to_grade")]
        constraints = [
            models.UniqueConstraint(
                fields=["question", "statement_hash", "model"],
                condition=Q(origin="screening"),
                name="one_screening_per_statement",
            )
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def receive(self, response: Response, silence: str = "") -> None:
        """Takes a response in memory. Until it is graded, an answer is undecided."""
        self.response, self.error = response, ""
        self.silence = silence or ("" if response.text.strip() else self.Silence.EMPTY)
        self.needs_grading = not self.silence
        self.status = self.Status.UNANSWERED if self.silence else self.Status.ANSWERED
        self.outcome = "" if self.silence else Outcome.UNDECIDED

    @property
    def is_stale(self) -> bool:
        return not self.pinned and self.statement_hash != self.question.current.statement_hash

    def reference_in(self, current: Revision) -> Revision:
        """A new reference applies to it, unless it was asked another statement or belongs to a release."""
        return self.revision if self.pinned or self.statement_hash != current.statement_hash else current

    @property
    def held_to(self) -> Revision:
        return self.reference_in(self.question.current)

    @property
    def is_gradable(self) -> bool:
        return self.status == self.Status.ANSWERED or self.silence == self.Silence.GAVE_UP

    @property
    def standing(self) -> str:
        """One word for how it went."""
        return self.Status.PENDING if self.needs_grading else self.outcome or self.status

    @property
    def standing_label(self) -> str:
        if self.needs_grading:
            return "being graded"
        if self.check_result and self.grader != Grader.PERSON:
            # Elsewhere "failed" is said of a call.
            return (
                "proof rejected"
                if self.check_result == Result.FAILED
                else self.check_result.replace("-", " ")
            )
        return self.outcome or self.get_silence_display() or self.get_status_display()


class ScreeningWaiver(models.Model):
    """An organiser's leave for one statement to be submitted without passing screening."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="waivers")
    statement_hash = models.CharField(max_length=64)
    granted_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=300)

    def __str__(self) -> str:
        return self.reason
