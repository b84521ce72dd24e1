"""Reads a project's scoresheet. Only standing attempts on questions in play count."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from django.db.models import Exists, F, OuterRef, QuerySet

from evaluations.models import Attempt, Entrant, Grader, Stage, Vote
from evaluations.remembering import remembered
from evaluations.scores.sheet import Blocs, Entry, Item, Round, Scoresheet, Tally
from evaluations.tallies import Place, repeated_answers, standing_attempts, tallies
from problembook.projects.models import Project
from questions.answers import Outcome
from questions.models import Kind, Question, State


def is_solved() -> Exists:
    """For filtering questions: some stage has a correct attempt on the statement as it stands."""
    fresh = Attempt.objects.fresh_on_outer_question()
    return Exists(fresh.filter(outcome=Outcome.CORRECT, slot__isnull=False))


def results_of(project: Project, *, accepted_only: bool = False, stage: int | None = None) -> Scoresheet:
    """With `stage`, only that one is counted, so the funnel means nothing."""
    questions = (
        project.questions.filter(state=State.ACCEPTED) if accepted_only else project.questions.in_play()
    )
    read = partial(read_scoresheet, project, questions, stage=stage)
    return remembered(project.pk, f"results {accepted_only} {stage}", read)


def read_scoresheet(
    project: Project, questions: QuerySet[Question], *, stage: int | None = None
) -> Scoresheet:
    rows = questions.values_list(
        "pk",
        "number",
        "label",
        "revision__tags",
        "adopted_answer",
        "revision__kind",
        "revision__subquestions",
    )
    items = {row[0]: Item(*row[1:6], len(row[6]) * (row[5] == Kind.PROOF)) for row in rows}
    stages = project.stages.begun().filter(**{"pk": stage} if stage else {})
    attempts = standing_attempts(questions).filter(slot__stage__in=stages)
    counted = tallies(attempts, with_proofs=any(item.kind == Kind.PROOF for item in items.values()))
    screeners = _screeners(questions)
    repeated = cache(partial(repeated_answers, attempts.filter(slot__stage__in=stages.filter(runs__gt=1))))
    judged = any(cell["by_models"] for cells in counted.values() for cell in cells.values())
    self_judged = _self_judged(attempts) if judged else set()

    def entry(entrant: Entrant) -> Entry:
        place = entrant.stage_id, entrant.model_id
        screened = bool({entrant.model_id, entrant.model.model_id} & screeners)
        return _entry(entrant, counted[place], lambda: repeated()[place], screened, place in self_judged)

    picked = Stage.picked.through.objects.filter(stage__in=stages, question__in=questions)
    picks = set(picked.values_list("stage", "question"))
    pinned = Stage.revisions.through.objects.filter(stage__in=stages, revision__question__in=questions)
    outdated = pinned.exclude(revision__reference_hash=F("revision__question__revision__reference_hash"))
    corrected = set(outdated.values_list("stage", "revision__question"))
    rounds = [
        Round(
            own.pk,
            own.name,
            own.runs,
            [pk for pk in items if not own.picks_questions or (own.pk, pk) in picks],
            list(map(entry, own.entrants.all())),
            only_unsolved=own.only_unsolved,
            release=own.release,
            tools=own.toolkit,
            corrected=[pk for pk in items if (own.pk, pk) in corrected],
        )
        for own in stages.prefetch_related("entrants__model", "entrants__configuration")
    ]
    return Scoresheet(items, rounds)


def _entry(
    entrant: Entrant,
    cells: Mapping[int, Tally],
    blocs: Callable[[], Mapping[int, Blocs]],
    screened: bool,
    judged_itself: bool,
) -> Entry:
    model, settings = entrant.model, entrant.configuration
    elsewhere = bool(cells) and all(cell["imported"] == cell.runs for cell in cells.values())
    # The site's settings for a model say nothing about runs that somebody else made.
    known = bool(settings.max_tokens) and (not elsewhere or settings.is_external)
    return Entry(
        entrant.pk,
        model.name,
        str(settings) if known else "run elsewhere",
        cells,
        blocs,
        provider="Run elsewhere" if elsewhere else settings.get_provider_display(),
        model_id=settings.model_id,
        effort=settings.effort if known else "",
        max_tokens=settings.max_tokens if known else None,
        weights=model.weights,
        parameters=None if model.parameters is None else float(model.parameters),
        simulated=model.is_simulated,
        screened=screened,
        judged_itself=judged_itself,
    )


def _screeners(questions: QuerySet[Question]) -> set[int | str]:
    """By key and by the provider's id, since a site may list one model under two names."""
    screenings = Attempt.objects.filter(
        Exists(questions.filter(pk=OuterRef("question"))), stage=None, origin=Attempt.Origin.SCREENING
    )
    return {
        key
        for both in screenings.values_list("model", "model__model_id").order_by().distinct()
        for key in both
    }


def _self_judged(attempts: QuerySet[Attempt]) -> set[Place]:
    own_votes = Vote.objects.filter(
        group__question=OuterRef("question"),
        group__key=OuterRef("answer_key"),
        call__configuration__model_id=OuterRef("configuration__model_id"),
    )
    judged = attempts.filter(Exists(own_votes), grader=Grader.JUDGE)
    return set(judged.values_list("slot__stage", "model").order_by().distinct())
