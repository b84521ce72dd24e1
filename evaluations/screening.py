"""One attempt per screening model, and the gate that a draft must pass to be submitted."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Prefetch

from evaluations import calls, checking, grading
from evaluations.models import Attempt, Call, Lineup, Model, Prompt, ScreeningWaiver
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member
from questions import checks, revisions
from questions.answers import Outcome
from questions.models import Question, Revision
from questions.states import Move, move


@dataclass(frozen=True)
class Screening:
    """How one statement fared."""

    models: list[Model]
    attempts: list[Attempt]
    needed: int
    waiver: ScreeningWaiver | None

    @property
    def wrong(self) -> int:
        """Failed, cut-off and undecided attempts are no evidence that a question is hard."""
        return sum(
            attempt.outcome == Outcome.INCORRECT or attempt.silence == Attempt.Silence.GAVE_UP
            for attempt in self.attempts
            if not attempt.needs_grading
        )

    @property
    def passed(self) -> bool:
        return self.wrong >= self.needed or self.waiver is not None

    @property
    def running(self) -> bool:
        return any(attempt.standing == Attempt.Status.PENDING for attempt in self.attempts)

    @property
    def undecided(self) -> int:
        return sum(attempt.standing == Outcome.UNDECIDED for attempt in self.attempts)

    @property
    def incomplete(self) -> bool:
        """Whether screening again would ask any model."""
        standing = (Attempt.Status.PENDING, *Attempt.FINISHED)
        return sum(attempt.status in standing for attempt in self.attempts) < len(self.models)

    @property
    def too_easy(self) -> bool:
        correct = sum(attempt.outcome == Outcome.CORRECT for attempt in self.attempts)
        return not self.passed and bool(correct) and len(self.models) - correct < self.needed


def screening_attempts(question: Question) -> list[Attempt]:
    """Every screening so far, of every statement."""
    attempts = question.attempts.filter(origin=Attempt.Origin.SCREENING).select_related("model", "revision")
    return list(
        attempts.prefetch_related(
            Prefetch("calls", Call.objects.unfinished().select_related("model"), "under_way")
        )
    )


def screening_of(question: Question, statement_hash: str) -> Screening:
    lineup = Lineup.objects.get(project=question.project_id)
    models = list(lineup.screening_models.all())
    attempts = [
        a for a in screening_attempts(question) if a.statement_hash == statement_hash and a.model in models
    ]
    return Screening(
        models, attempts, lineup.wrong_needed, question.waivers.filter(statement_hash=statement_hash).first()
    )


def _commit_draft(question: Question, by: Member) -> Revision:
    revision = revisions.commit_draft(question, by=by)
    if problem := checks.blocker(revision):
        raise Refusal(problem)
    return revision


@transaction.atomic
def screen(question: Question, *, by: Member) -> None:
    """Asks each screening model that has not answered this very statement. Nobody gets a second roll."""
    revision = _commit_draft(question, by)
    screening = screening_of(question, revision.statement_hash)
    if not screening.models:
        raise Refusal("The organisers have not chosen screening models yet.")
    prompt = Prompt.for_solver(revision)
    earlier = {attempt.model: attempt for attempt in screening.attempts}
    for model in screening.models:
        attempt = earlier.get(model) or Attempt(
            question=question,
            statement_hash=revision.statement_hash,
            model=model,
            origin=Attempt.Origin.SCREENING,
        )
        if attempt.pk and attempt.status in (Attempt.Status.PENDING, *Attempt.FINISHED):
            continue
        attempt.revision, attempt.prompt, attempt.configuration = revision, prompt, model.configuration()
        attempt.status, attempt.error = Attempt.Status.PENDING, ""
        attempt.save()
        calls.enqueue([calls.call_for(attempt, question.project, payer=by.user)])
    events.record("question.screened", question, by=by.user, revision=revision.number)


@transaction.atomic
def submit(question: Question, *, by: Member) -> None:
    revision = _commit_draft(question, by)
    grading.grade_attempts(question.attempts.filter(needs_grading=True))  # The reference may be new.
    if (own := checking.own_proof(revision)) and own.is_refuted:
        raise Refusal(f"Your own proof does not check. {own.report}")
    screening = screening_of(question, revision.statement_hash)
    if not screening.passed and not screening.attempts:
        raise Refusal("Screen this statement before submitting it.")
    if not screening.passed:
        raise Refusal(
            f"{screening.needed} screening models must answer wrongly; {screening.wrong} have so far."
        )
    move(question, Move.SUBMIT, by=by)


@transaction.atomic
def waive(question: Question, *, reason: str, by: Member) -> None:
    """The organiser need not be able to read the draft: the waiver is for its statement as it stands."""
    question.lock()
    if not question.is_draft:
        raise Refusal(f"{question} has been submitted already.")
    statement_hash = revisions.statement_hash(question.working_copy)
    question.waivers.create(statement_hash=statement_hash, granted_by=by.user, reason=reason)
    events.record("question.screening-waived", question, by=by.user, note=reason)
