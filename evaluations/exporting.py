"""Attempts as the rows that `import-attempts` reads."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from evaluations.models import Attempt, Entrant, Prompt, Response
from evaluations.tools import transcript
from problembook.bulk import batched
from problembook.money import plain_dollars
from problembook.projects.models import Project

TEXTS_AT_ONCE = 100


class Described(NamedTuple):
    """An attempt without its long texts."""

    question: int
    facts: dict[str, Any]
    response: int | None
    prompt: str | None


def describe(
    project: Project, attempts: QuerySet[Attempt], counted: QuerySet[Attempt]
) -> Iterator[Described]:
    """Those that have ended, in the order of stages and models, which is how an import creates them."""
    entrants = Entrant.objects.filter(stage__project=project).order_by("stage", "id")
    order = {place: rank for rank, place in enumerate(entrants.values_list("stage", "model"))}
    ended = attempts.filter(status__in=(*Attempt.FINISHED, *Attempt.BROKEN))
    keys = sorted(
        (order.get((slotted or stage, model), len(order)), pk)
        for slotted, stage, model, pk in ended.values_list("slot__stage", "stage", "model", "pk")
    )
    counts = set(counted.values_list("pk", flat=True))
    labels = dict(project.questions.values_list("pk", "label"))
    stages = project.stages.in_bulk()
    for some in batched(keys, 2000):
        found = Attempt.objects.filter(pk__in=[pk for _, pk in some]).values(*_COLUMNS)
        by_key = {row["id"]: row for row in found}
        for row in (by_key[pk] for _, pk in some):
            stage = stages.get(row["slot__stage"] or row["stage"])
            place = {
                "question": labels[row["question"]],
                "stage": stage.name if stage else "screening",
                "model": row["model__name"],
                "run": row["slot__run"] or 1,
                "attempt_id": row["id"],
                "counted": row["id"] in counts,
                "only_unsolved": bool(stage and stage.only_unsolved),
                "stage_tools": " ".join(stage.tools) if stage else "",
                "stage_turns": stage.turns if stage and stage.tools else None,
                "stage_release": stage.release if stage else "",
            }
            yield Described(
                row["question"], place | _settings(row) | _ending(row), row["response"], row["prompt"]
            )


_COLUMNS = (
    *("id", "question", "stage", "slot__stage", "slot__run", "origin", "statement_hash", "contaminated"),
    *("model__name", "model__weights", "model__parameters", "response", "prompt"),
    *(f"configuration__{name}" for name in ("provider", "model_id", "effort", "max_tokens")),
    *(
        "status",
        "silence",
        "error",
        "answer",
        "outcome",
        "grader",
        "verdict__reason",
        "check_result",
        "points",
    ),
    *("input_tokens", "output_tokens", "cost"),
)


def _settings(row: dict[str, Any]) -> dict[str, Any]:
    size = row["model__parameters"]
    return {
        "origin": row["origin"],
        "statement_hash": row["statement_hash"],
        "contaminated": row["contaminated"],
        "provider": row["configuration__provider"],
        "model_id": row["configuration__model_id"],
        "effort": row["configuration__effort"],
        "token_limit": row["configuration__max_tokens"] or None,
        "model_weights": row["model__weights"],
        "model_parameters": None if size is None else f"{size.normalize():f}",
    }


def _ending(row: dict[str, Any]) -> dict[str, Any]:
    return {
        "error": (row["error"] or "It failed.") if row["status"] in Attempt.BROKEN else "",
        "cut_off": row["silence"] == Attempt.Silence.CUT_OFF,
        "refused": row["silence"] == Attempt.Silence.REFUSED,
        "final_answer": row["answer"],
        "verdict": row["outcome"],
        "grader": row["grader"],
        "check_result": row["check_result"],
        "points": None if row["points"] is None else row["points"] / 100,
        "verdict_reason": row["verdict__reason"] or "",
        "input_tokens": row["input_tokens"],
        "output_tokens": row["output_tokens"],
        "cost_usd": None if row["cost"] is None else plain_dollars(row["cost"]),
    }


def with_texts(attempts: Iterable[Described]) -> Iterator[dict[str, Any]]:
    for some in batched(attempts, TEXTS_AT_ONCE):
        responses = Response.objects.filter(pk__in={each.response for each in some if each.response})
        said = {pk: texts for pk, *texts in responses.values_list("pk", "text", "reasoning")}
        prompts = dict(Prompt.objects.filter(pk__in={each.prompt for each in some}).values_list("pk", "text"))
        turns = transcript([each.facts["attempt_id"] for each in some if each.facts["stage_tools"]])
        for each in some:
            response, reasoning = said.get(each.response or 0, ("", ""))
            texts: dict[str, Any] = {
                "prompt": prompts.get(each.prompt or "", ""),
                "response": response,
                "reasoning": reasoning,
            }
            texts["turns"] = turns.get(each.facts["attempt_id"], [])
            yield dict(sorted(each.facts.items())) | texts  # PostgreSQL reorders the keys of frozen facts.
