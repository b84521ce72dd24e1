"""Which of a stage's runs have no attempt, and making attempts for them."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from evaluations import calls
from evaluations.models import Attempt, Entrant, Prompt, Slot, Stage
from evaluations.remembering import remembered
from questions.models import Question, Revision

PILOT_QUESTIONS = 5

Place = tuple[int, int, int]  # Question, model and run.


@dataclass(frozen=True)
class Run:
    question: Question
    revision: Revision
    entrant: Entrant
    number: int
    prompt: Prompt
    reusable: int | None  # The screening attempt that can stand for it.

    @property
    def place(self) -> Place:
        return self.question.pk, self.entrant.model_id, self.number


def missing_runs(
    stage: Stage, *, pilot: bool = False, counting: Sequence[str] = (Attempt.Status.CANCELLED,)
) -> list[Run]:
    """Runs with no attempt, a stale one, or one whose status is in `counting`.

    First runs come first, so that a stage that stops early has still tried every question.
    """
    keys = list(stage.questions.values_list("pk", flat=True))
    if pilot:
        keys = random.Random(stage.pk).sample(keys, min(PILOT_QUESTIONS, len(keys)))
    entrants = list(stage.entrants.select_related("model", "configuration"))
    places = {(entrant.model_id, run) for entrant in entrants for run in range(1, stage.runs + 1)}
    filled = remembered(stage.project_id, f"filled {stage.pk} {counting}", lambda: _filled(stage, counting))
    lacking = [key for key in keys if not places <= filled.get(key, frozenset())]
    found = Question.objects.select_related("revision").defer("revision__solution").in_bulk(lacking)
    questions = [found[key] for key in lacking]
    prompts = {
        q: Prompt.for_solver(stage.revision_of(q), stage.template, tools=stage.tools, turns=stage.turns)
        for q in questions
    }
    reusable = _reusable(stage) if questions else {}
    return [
        Run(
            q,
            stage.revision_of(q),
            e,
            run,
            prompts[q],
            reusable.get((q.pk, e.model_id, e.configuration_id, prompts[q].digest)) if run == 1 else None,
        )
        for run in range(1, stage.runs + 1)
        for q in questions
        for e in entrants
        if (e.model_id, run) not in filled.get(q.pk, ())
    ]


def _filled(stage: Stage, counting: Sequence[str]) -> dict[int, frozenset[tuple[int, int]]]:
    """By question, the models and runs that have an attempt. Questions that are alike share one set."""
    standing = Attempt.objects.not_stale().filter(slot__stage=stage).exclude(status__in=counting)
    places = defaultdict(list)
    for question, model, run in standing.values_list("question", "model", "slot__run").order_by():
        places[question].append((model, run))
    shared = cache(lambda own: own)
    return {question: shared(frozenset(own)) for question, own in places.items()}


def _reusable(stage: Stage) -> dict[tuple[int, int, int, str], int]:
    """Screening attempts that no stage has used, by everything that must match."""
    if not stage.reuse_screening or stage.release:
        return {}
    unused = Attempt.objects.fresh().filter(
        question__project=stage.project,
        origin=Attempt.Origin.SCREENING,
        status__in=Attempt.FINISHED,
        slot=None,
    )
    rows = unused.values_list("question", "model", "configuration", "prompt", "pk")
    return {(question, model, settings, prompt): pk for question, model, settings, prompt, pk in rows}


def fill(stage: Stage, runs: Sequence[Run]) -> int:
    fresh = {run.place: attempt_for(stage, run, Attempt.Origin.STAGE) for run in runs if not run.reusable}
    Attempt.objects.bulk_create(fresh.values(), batch_size=2000)
    assign(stage, {run.place: run.reusable or fresh[run.place].pk for run in runs})
    calls.enqueue_stage([calls.call_for(attempt, stage.project) for attempt in fresh.values()])
    return len(fresh)


def attempt_for(stage: Stage, run: Run, origin: Attempt.Origin) -> Attempt:
    return Attempt(
        question_id=run.question.pk,
        revision_id=run.revision.pk,
        statement_hash=run.revision.statement_hash,
        pinned=bool(stage.release),
        stage_id=stage.pk,
        model=run.entrant.model,
        configuration=run.entrant.configuration,
        prompt=run.prompt,
        origin=origin,
    )


def assign(stage: Stage, attempts: Mapping[Place, int]) -> None:
    """An attempt that loses its slot is kept, outside the results."""
    Slot.objects.bulk_create(
        (
            Slot(stage_id=stage.pk, question_id=question, model_id=model, run=run, attempt_id=attempt)
            for (question, model, run), attempt in attempts.items()
        ),
        batch_size=2000,
        update_conflicts=True,
        unique_fields=["stage", "question", "model", "run"],
        update_fields=["attempt"],
    )
