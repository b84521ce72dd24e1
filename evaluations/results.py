"""Reads a project's scoresheet. Only standing attempts on questions in play count."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from evaluations.models import Attempt, Configuration, Entrant, Grader, Model, Stage, Vote
from evaluations.remembering import remembered
from evaluations.scores.sheet import Entry, Item, Round, Scoresheet, Tally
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

    begun = list(stages.prefetch_related("entrants__model", "entrants__configuration"))
    models = list(
        dict.fromkeys(Entrant.objects.filter(stage__project=project).values_list("model", flat=True))
    )

    def entry(entrant: Entrant) -> Entry:
        place, model = (entrant.stage_id, entrant.model_id), entrant.model
        settings = _settings(entrant, counted[place], attempts)
        return Entry(
            entrant.pk,
            model.name,
            str(settings),
            counted[place],
            lambda: repeated()[place],
            provider=settings.get_provider_display(),
            model_id=settings.model_id,
            effort=settings.effort,
            max_tokens=settings.max_tokens or None,
            weights=model.weights,
            parameters=None if model.parameters is None else float(model.parameters),
            simulated=model.is_simulated,
            screened=bool({model.pk, model.model_id} & screeners),
            judged_itself=place in self_judged,
            order=models.index(model.pk),
        )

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
        for own in begun
    ]
    return Scoresheet(items, [_as_it_ran(own, questions) for own in rounds])


def _settings(entrant: Entrant, cells: Mapping[int, Tally], attempts: QuerySet[Attempt]) -> Configuration:
    """The site's settings for a model say nothing about runs that somebody else made."""
    elsewhere = bool(cells) and all(cell["imported"] == cell.runs for cell in cells.values())
    if entrant.model.is_external or not elsewhere:
        return entrant.configuration
    own = attempts.filter(slot__stage=entrant.stage_id, slot__model=entrant.model_id)
    stated = list(Configuration.objects.filter(pk__in=own.values("configuration")))
    unknown = Configuration(provider=Model.Provider.EXTERNAL, model_id=entrant.model.model_id, max_tokens=0)
    return stated[0] if len(stated) == 1 else unknown


def _as_it_ran(stage: Round, questions: QuerySet[Question]) -> Round:
    """An imported stage with attempts on just what earlier ones left unsolved was a stage of the unsolved.

    An import cannot tell, since its attempts are graded later.
    """
    if stage.only_unsolved or stage.release or not 0 < len(stage.attempted) < len(stage.asked):
        return stage
    if stage.total["waiting"] or stage.total["imported"] != stage.total.runs:
        return stage
    earlier = standing_attempts(questions).filter(slot__stage__lt=stage.id, slot__stage__release="")
    solved = Count("id", filter=Q(outcome=Outcome.CORRECT))
    correct = dict(earlier.values_list("slot__question").annotate(solved=solved).order_by())
    unsolved = {key for key, count in correct.items() if not count}
    if unsolved != stage.attempted & correct.keys() or len(unsolved) == len(correct):
        return stage
    return replace(stage, only_unsolved=True, asked=[key for key in stage.asked if key in stage.attempted])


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
