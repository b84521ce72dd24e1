from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, When
from django.db.models.lookups import In
from django.urls import reverse
from django.utils import timezone

from problembook.accounts.models import User
from problembook.projects.models import Member, Project
from questions.answers import ANSWER_TYPES, AnswerOptions, OptionsError
from questions.formal_statements import statement_fault
from questions.headings import opening_words
from questions.similarity import gist_of


class State(models.TextChoices):
    DRAFT = "draft", "draft"
    SUBMITTED = "submitted", "submitted"
    CHANGES_REQUESTED = "changes-requested", "changes requested"
    ACCEPTED = "accepted", "accepted"
    REJECTED = "rejected", "rejected"
    WITHDRAWN = "withdrawn", "withdrawn"


class Kind(models.TextChoices):
    ANSWER = "answer", "A final answer"
    PROOF = "proof", "A proof in prose"
    LEAN = "lean4", "A proof in Lean 4"
    HOL_LIGHT = "hol-light", "A proof in HOL Light"
    COQ = "coq", "A proof in Coq"


FORMAL = (Kind.LEAN, Kind.HOL_LIGHT, Kind.COQ)
MAX_ANSWER = 20_000  # A proof may be longer.
MAX_TIME_LIMIT = 6 * 3600
MAX_SUBQUESTIONS = 20

IN_PLAY = (State.SUBMITTED, State.CHANGES_REQUESTED, State.ACCEPTED)
"""The states in which a question is run in stages and counted in results."""


class QuestionQuerySet(models.QuerySet["Question"]):
    def in_play(self) -> Self:
        return self.filter(state__in=IN_PLAY)

    def editable_by(self, member: Member) -> Self:
        return self.filter(_in_care_of(member), project=member.project)

    def listed_to(self, member: Member) -> Self:
        """Those whose statement the member may read."""
        shared = ~Q(state=State.DRAFT) if member.reviews else Q(state__in=IN_PLAY)
        return self.filter(shared | _in_care_of(member), project=member.project)

    def visible_to(self, member: Member) -> Self:
        """Those of which the member may see everything: the answer, and all that would reveal it."""
        return self.listed_to(member).filter(reveals_to(member))

    def with_text(self) -> Self:
        return self.select_related("revision", "working_copy").prefetch_related("authors")

    def gists(self) -> dict[int, str]:
        """By key, the gist of the text that readers see."""
        stated = Case(
            When(In(shown("kind"), FORMAL), then=shown("formal_statement")), default=shown("statement")
        )
        return {pk: gist_of(kind, text) for pk, kind, text in self.values_list("pk", shown("kind"), stated)}


def shown(field: str) -> Case:
    """A field of the text that readers see, so that a search never finds someone's unsaved work."""
    return Case(When(state=State.DRAFT, then=F(f"working_copy__{field}")), default=F(f"revision__{field}"))


def reveals_to(member: Member) -> Q:
    reader = Reader.objects.filter(question=OuterRef("pk"), user=member.user_id)
    if member.reviews or member.project.members_see_answers:
        return Q(~Exists(reader.filter(blind=True)))
    return _in_care_of(member) | Q(Exists(reader.filter(blind=False)))


def _in_care_of(member: Member) -> Q:
    """Authors look after their questions, and organisers after those with no author in the project."""
    authorships = Question.authors.through.objects.filter(question=OuterRef("pk"))
    own = Q(Exists(authorships.filter(user=member.user_id)))
    if not member.organises:
        return own
    orphaned = ~Exists(authorships.filter(user__memberships__project=member.project_id))
    unpublished = Q(Exists(authorships), state=State.DRAFT)  # A draft stays private when its authors leave.
    return own | (orphaned & ~unpublished)


class Question(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="questions")
    number = models.PositiveIntegerField(help_text="Its place in the project, used in addresses.")
    label = models.CharField("id", max_length=200, help_text="The id that files and commands use.")
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    authors = models.ManyToManyField(User, related_name="questions")
    credited = models.JSONField(default=list, blank=True, help_text="Names of authors with no account here.")
    revision = models.OneToOneField("Revision", models.RESTRICT, null=True, related_name="+")
    submitted_revision = models.PositiveIntegerField(
        default=1, help_text="The number of the one first submitted."
    )
    adopted_answer = models.BooleanField(default=False, help_text="Its reference was taken from the models.")
    sketch = models.BinaryField(default=b"", help_text="Of the statement shown, to find near-duplicates.")
    published_at = models.DateTimeField(null=True, blank=True, help_text="When a release first shows it.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_question_per_number"),
            models.UniqueConstraint(fields=["project", "label"], name="one_question_per_label"),
            models.CheckConstraint(
                condition=Q(state=State.DRAFT) | Q(revision__isnull=False), name="only_drafts_lack_a_revision"
            ),
        ]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("question", args=[self.project.slug, self.number])

    @property
    def is_draft(self) -> bool:
        return self.state == State.DRAFT

    @property
    def is_in_play(self) -> bool:
        return self.state in IN_PLAY

    @property
    def is_published(self) -> bool:
        return self.published_at is not None and self.published_at <= timezone.now()

    @property
    def current(self) -> "Revision":
        """The latest revision, where one is known to exist."""
        if self.revision is None:
            raise Revision.DoesNotExist(f"{self} has no revision yet.")
        return self.revision

    @property
    def text(self) -> "Text":
        """What a reader is shown."""
        return self.working_copy if self.is_draft else self.current

    @property
    def author_names(self) -> list[str]:
        return [*(author.name for author in self.authors.all()), *self.credited]

    def is_editable_by(self, member: Member) -> bool:
        return Question.objects.editable_by(member).filter(pk=self.pk).exists()

    def lock(self) -> None:
        """Reads the question afresh, and holds it for the rest of the transaction."""
        self.refresh_from_db(from_queryset=Question.objects.select_for_update(no_key=True))


class Reader(models.Model):
    """An exception to who sees a question's answer: a peer reviewer does not at first, and then does."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="readers", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    blind = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "user"], name="one_row_per_reader")]

    def __str__(self) -> str:
        return f"{self.user} reads {self.question}"


def answer_types() -> dict[str, str]:
    return ANSWER_TYPES


class Text(models.Model):
    """Everything that an author writes."""

    kind = models.CharField("it asks for", max_length=20, choices=Kind, default=Kind.ANSWER)
    title = models.CharField(max_length=200, blank=True)
    statement = models.TextField(max_length=50_000, blank=True)
    answer = models.TextField("reference answer", max_length=500_000, blank=True)
    answer_type = models.CharField(max_length=30, blank=True, choices=answer_types)
    variables = models.CharField(max_length=500, blank=True)
    tolerance = models.CharField(max_length=50, blank=True)
    also_accept = models.JSONField(default=list, blank=True)
    solution = models.TextField("worked solution", max_length=200_000, blank=True)
    references = models.TextField(max_length=20_000, blank=True)
    macros = models.TextField(max_length=100_000, blank=True)
    script = models.TextField(max_length=50_000, blank=True)
    script_language = models.CharField(max_length=30, blank=True, help_text="Python, if empty.")
    header = models.TextField(max_length=5_000_000, blank=True)
    formal_statement = models.TextField(max_length=200_000, blank=True)
    time_limit = models.CharField("time limit (seconds)", max_length=10, blank=True)
    marking_guide = models.TextField(max_length=50_000, blank=True)
    subquestions = models.JSONField(default=list, blank=True)
    subanswers = models.JSONField("their answers", default=list, blank=True)
    tags = models.JSONField("subjects", default=list, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        for field in Text._meta.fields:  # Django leaves a text field's length to forms.
            if field.max_length and len(getattr(self, field.name)) > field.max_length:
                raise ValidationError(
                    f"The {field.verbose_name} is over {field.max_length:,} characters long."
                )
        if self.kind == Kind.ANSWER and len(self.answer) > MAX_ANSWER:
            raise ValidationError(f"The reference answer is over {MAX_ANSWER:,} characters long.")
        if (
            self.is_formal
            and self.formal_statement
            and (fault := statement_fault(self.kind, self.formal_statement))
        ):
            raise ValidationError(fault)
        if self.time_limit and not (
            self.time_limit.isdecimal() and 0 < int(self.time_limit) <= MAX_TIME_LIMIT
        ):
            raise ValidationError(f"The time limit is a whole number of seconds, up to {MAX_TIME_LIMIT}.")
        for parts in (self.subquestions, self.subanswers):
            if len(parts) > MAX_SUBQUESTIONS or sum(map(len, parts)) > MAX_ANSWER:
                raise ValidationError(
                    f"Give at most {MAX_SUBQUESTIONS} subquestions, in {MAX_ANSWER:,} characters."
                )
        try:
            _ = self.options
        except OptionsError as error:
            raise ValidationError(str(error)) from None

    @property
    def is_formal(self) -> bool:
        return self.kind in FORMAL

    @property
    def is_prose_proof(self) -> bool:
        return self.kind == Kind.PROOF

    @property
    def has_reference(self) -> bool:
        return bool(self.answer or (self.is_prose_proof and self.solution))

    @property
    def gap(self) -> str:
        """What is missing, apart from its reference, before it can be asked."""
        if not self.statement:
            return "Write a statement first."
        if self.is_formal and not self.formal_statement:
            return "A machine-checked question needs its formal statement."
        if self.is_prose_proof and len(self.subquestions) != len(self.subanswers):
            return "Give one answer for each subquestion."
        return ""

    @property
    def gist(self) -> str:
        """What tells it from a near-duplicate."""
        return gist_of(self.kind, self.formal_statement if self.is_formal else self.statement)

    @property
    def options(self) -> AnswerOptions:
        return AnswerOptions(self.answer_type, self.variables, self.tolerance, tuple(self.also_accept))

    @property
    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TEXT_FIELDS}

    @property
    def shared_macros(self) -> str:
        raise NotImplementedError

    @property
    def preamble(self) -> str:
        return f"{self.shared_macros}\n{self.macros}".strip()

    @property
    def heading(self) -> str:
        return self.title or opening_words(self.statement) or "Untitled"


TEXT_FIELDS = tuple(field.name for field in Text._meta.fields)
PROOF_FIELDS = ("header", "formal_statement", "time_limit", "subquestions", "marking_guide", "subanswers")


class WorkingCopy(Text):
    """What autosave writes. Only those who may edit the question see it."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="working_copy")
    version = models.PositiveIntegerField(default=1)
    tabs = models.JSONField(default=dict, blank=True, help_text="The browser tab that last saved each field.")

    def __str__(self) -> str:
        return f"Working copy of {self.question}"

    @property
    def shared_macros(self) -> str:
        return self.question.project.macros

    @property
    def has_changes(self) -> bool:
        return self.question.revision is None or self.content != self.question.revision.content


class Revision(Text):
    """An immutable version of a question. `revisions.build_revision` fills in the derived fields."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    project_macros = models.TextField(blank=True)
    posed = models.TextField(help_text="All that a solver sees: the statement and the macros that it uses.")
    reference = models.TextField(help_text="The answer as graders see it, with macros expanded.")
    statement_hash = models.CharField(max_length=64)
    reference_hash = models.CharField(max_length=64)
    note = models.CharField(max_length=300, blank=True)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_revision_per_number")]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def shared_macros(self) -> str:
        return self.project_macros
