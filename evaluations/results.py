"""What was solved, per stage and model. Only fresh attempts on questions in play count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, Min, Q, QuerySet

from evaluations.models import Attempt, Entrant, Stage
from problembook.projects.models import Project
from questions.answers import Outcome
from questions.models import Question, State

COUNTED = {
    "answered": Q(status=Attempt.Status.ANSWERED),
    "unanswered": Q(status=Attempt.Status.UNANSWERED),
    "cut_off": Q(silence=Attempt.Silence.CUT_OFF),
    "correct": Q(outcome=Outcome.CORRECT),
    "undecided": Q(outcome=Outcome.UNDECIDED),
    "failed": Q(status__in=Attempt.BROKEN),
    "interrupted": Q(status=Attempt.Status.INTERRUPTED),
    "waiting": Q(status=Attempt.Status.PENDING),
    "reused": Q(origin=Attempt.Origin.SCREENING),
    "carried_over": Q(carried_over=True),
    "imported": Q(origin__in=(Attempt.Origin.IMPORTED, Attempt.Origin.PASTED)),
}


@dataclass
class Tally:
    """Attempts counted by how they went. `failed` includes `interrupted`, and `unanswered` `cut_off`."""

    answered: int = 0
    unanswered: int = 0
    cut_off: int = 0
    correct: int = 0
    undecided: int = 0
    failed: int = 0
    interrupted: int = 0
    waiting: int = 0
    reused: int = 0
    carried_over: int = 0
    imported: int = 0

    @property
    def runs(self) -> int:
        return self.answered + self.unanswered + self.failed


@dataclass
class Cell(Tally):
    """One model on one question."""

    first: int = 0  # The attempt that the cell leads to.


@dataclass
class ModelResult(Tally):
    name: str = ""
    settings: str = ""
    simulated: bool = False
    solved: int = 0
    label: str = ""  # The name as it is shown, which says so if the model is simulated.


@dataclass
class StageResult:
    stage: Stage
    questions: int
    models: list[ModelResult] = field(default_factory=list)
    solved: int = 0
    unsolved_after: int = 0
    unresolved_after: int = 0
    adopted: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.stage.name

    @property
    def notes(self) -> list[str]:
        """What a reader of these numbers must be told."""
        reused, carried_over, imported, undecided, failed = (
            sum(getattr(model, name) for model in self.models)
            for name in ("reused", "carried_over", "imported", "undecided", "failed")
        )
        missing = self.questions * self.stage.runs * len(self.models) - sum(
            model.runs for model in self.models
        )
        notes = {
            f"Run only on the questions unsolved before it: {self.questions}.": self.stage.only_unsolved,
            f"Attempts reused from screening, which selects for wrong answers: {reused}.": reused,
            f"Attempts that an organiser let stand after a typo was mended: {carried_over}.": carried_over,
            f"References adopted from the models' answer: {', '.join(self.adopted)}.": self.adopted,
            f"Attempts made elsewhere: {imported}.": imported,
            f"Undecided, and counted neither right nor wrong: {undecided}.": undecided,
            f"Failed, and counted neither right nor wrong: {failed}.": failed,
            f"Not made yet, or stale: {missing}.": missing > 0,
            "Simulated models took part.": any(model.simulated for model in self.models),
        }
        return [note for note, applies in notes.items() if applies]


@dataclass(frozen=True)
class Results:
    questions: int
    stages: list[StageResult]
    unsolved: set[int]


def cells(attempts: QuerySet[Attempt]) -> dict[tuple[int, int, int], Cell]:
    """By stage, question and model."""
    counts = {f"n_{name}": Count("id", filter=condition) for name, condition in COUNTED.items()}
    rows = (
        attempts.values_list("slot__stage", "question", "model")
        .annotate(**counts, first=Min("id"))
        .order_by()
    )
    return {(stage, question, model): Cell(*figures) for stage, question, model, *figures in rows}


def is_solved() -> Exists:
    """For filtering questions: some stage has a correct attempt on the statement as it stands."""
    fresh = Attempt.objects.fresh_on_outer_question()
    return Exists(fresh.filter(outcome=Outcome.CORRECT, slot__isnull=False))


def standing_attempts(questions: QuerySet[Question]) -> QuerySet[Attempt]:
    return Attempt.objects.fresh().filter(question__in=questions, slot__isnull=False)


def results_of(project: Project, *, accepted_only: bool = False) -> Results:
    questions = (
        project.questions.filter(state=State.ACCEPTED) if accepted_only else project.questions.in_play()
    )
    everything = set(questions.values_list("pk", flat=True))
    adopted = list(questions.filter(adopted_answer=True).values_list("pk", "label"))
    by_entry: dict[tuple[int, int], dict[int, Cell]] = defaultdict(dict)
    for (stage_id, question, model), cell in cells(standing_attempts(questions)).items():
        by_entry[stage_id, model][question] = cell
    unsolved, doubtful, stages = set(everything), set(), []
    begun = project.stages.exclude(state=Stage.State.PLANNED)
    for stage in begun.prefetch_related("entrants__model", "entrants__configuration"):
        entries = {entrant: by_entry[stage.pk, entrant.model_id] for entrant in stage.entrants.all()}
        solved = {q for own in entries.values() for q, cell in own.items() if cell.correct}
        doubtful |= {
            q for own in entries.values() for q, cell in own.items() if cell.failed or cell.undecided
        }
        unsolved -= solved
        asked = (
            everything & set(stage.picked.values_list("pk", flat=True)) if stage.only_unsolved else everything
        )
        models = [_model_result(entrant, list(own.values())) for entrant, own in entries.items()]
        stages.append(
            StageResult(
                stage,
                len(asked),
                models,
                len(solved),
                len(unsolved),
                len(unsolved & doubtful),
                [label for pk, label in adopted if pk in asked],
            )
        )
    return Results(len(everything), stages, unsolved)


def _model_result(entrant: Entrant, own: list[Cell]) -> ModelResult:
    return ModelResult(
        **{name: sum(getattr(cell, name) for cell in own) for name in COUNTED},
        name=entrant.model.name,
        label=str(entrant.model),
        settings="run elsewhere"
        if own and all(cell.imported == cell.runs > 0 for cell in own)
        else str(entrant.configuration),
        simulated=entrant.model.is_simulated,
        solved=sum(bool(cell.correct) for cell in own),
    )
