"""Counts attempts in the database. No query here touches a response's text."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from django.db.models import Count, Min, OuterRef, Q, QuerySet, Subquery, Sum

from evaluations.checkers import Result
from evaluations.models import Attempt, Grader
from evaluations.models.attempts import AttemptQuerySet
from evaluations.models.checks import MISSING
from evaluations.scores.sheet import Tally
from questions.answers import Outcome
from questions.models import Question

Status = Attempt.Status
_DECIDED_BY = {"checker": Grader.CHECKER, "models": Grader.JUDGE, "people": Grader.PERSON}
# For each count of a `Tally`, the values that an attempt's fields must have.
_COUNTED: dict[str, dict[str, tuple[object, ...]]] = {
    "answered": {"status": (Status.ANSWERED,)},
    "unanswered": {"status": (Status.UNANSWERED,)},
    "cut_off": {"silence": (Attempt.Silence.CUT_OFF,)},
    **{outcome.value: {"outcome": (outcome,)} for outcome in Outcome},
    "failed": {"status": Attempt.BROKEN},
    "interrupted": {"status": (Status.INTERRUPTED,)},
    "waiting": {"status": (Status.PENDING,)},
    "reused": {"origin": (Attempt.Origin.SCREENING,)},
    "carried_over": {"carried_over": (True,)},
    "imported": {"origin": (Attempt.Origin.IMPORTED, Attempt.Origin.PASTED)},
    "contaminated": {"contaminated": (True,)},
    **{f"by_{who}": {"grader": (grader,)} for who, grader in _DECIDED_BY.items()},
    **{
        f"correct_by_{who}": {"grader": (grader,), "outcome": (Outcome.CORRECT,)}
        for who, grader in _DECIDED_BY.items()
    },
    **{
        name.replace("-", "_"): {"check_result": (name,)}
        for name in (Result.CHEATING, Result.TIMED_OUT, Result.ERROR, MISSING)
    },
    "check_failed": {"check_result": (Result.FAILED,)},
}
_FIELDS = tuple(dict.fromkeys(field for condition in _COUNTED.values() for field in condition))
_SUMS = {
    "metered": Count("output_tokens"),
    "output_tokens": Sum("output_tokens"),
    "priced": Count("cost"),
    "cost": Sum("cost"),
}
_PROOF_SUMS = {
    "marked": Count("points"),
    **{name: Sum(name) for name in ("points", "parts_correct", "parts_undecided")},
}

Place = tuple[int, int]  # A stage and a model.


def counted_as(name: str) -> Q:
    condition = {"status": (*Attempt.FINISHED, *Attempt.BROKEN)} if name == "ended" else _COUNTED[name]
    return Q(**{f"{field}__in": values for field, values in condition.items()})


def standing_attempts(questions: QuerySet[Question]) -> AttemptQuerySet:
    """Those that results count."""
    current = Question.objects.filter(pk=OuterRef("question")).values("revision__statement_hash").order_by()
    # The first test settles nearly every row, which spares it two joins.
    not_stale = (
        Q(revision__in=questions.values("revision")) | Q(pinned=True) | Q(statement_hash=Subquery(current))
    )
    return Attempt.objects.filter(not_stale, slot__question__in=questions)


def standing_on_page(keys: Collection[int]) -> AttemptQuerySet:
    """The same for a few questions. Told their keys, PostgreSQL reads no other attempt."""
    return standing_attempts(Question.objects.filter(pk__in=keys)).filter(question__in=keys)


@cache
def _names(*values: object) -> list[str]:
    row = dict(zip(_FIELDS, values, strict=True))
    return [
        name
        for name, condition in _COUNTED.items()
        if all(row[field] in condition[field] for field in condition)
    ]


def tallies(
    attempts: QuerySet[Attempt], *, with_first: bool = False, with_proofs: bool = False
) -> dict[Place, dict[int, Tally]]:
    """By place and question. `with_first` adds the key of each tally's first attempt, as `first`."""
    summed = _SUMS | (_PROOF_SUMS if with_proofs else {})
    sums = {f"sum_{name}": total for name, total in summed.items()}
    rows = attempts.values_list("slot__stage", "slot__question", "slot__model", *_FIELDS)
    found: dict[Place, dict[int, Tally]] = defaultdict(dict)
    for stage, question, model, *row in rows.annotate(Count("id"), Min("id"), **sums).order_by():
        cells, (size, first, *totals) = found[stage, model], row[len(_FIELDS) :]
        cell = cells.get(question)
        if cell is None:
            cell = cells[question] = Tally()
        for name in _names(*row[: len(_FIELDS)]):
            cell[name] = cell.get(name, 0) + size
        for name, total in zip(summed, totals, strict=True):
            if total:
                cell[name] = cell.get(name, 0) + int(total)
        if with_first:
            cell["first"] = min(first, cell.get("first", first))
    return found


def repeated_answers(attempts: QuerySet[Attempt]) -> dict[Place, dict[int, list[tuple[str, int]]]]:
    """By place and question, the answers given more than once: each one's outcome, and how often."""
    answers = attempts.filter(status=Status.ANSWERED, needs_grading=False)
    rows = answers.values("slot__stage", "slot__question", "slot__model", "answer_key", "outcome")
    repeated = rows.annotate(size=Count("id")).filter(size__gt=1).order_by()
    found: dict[Place, dict[int, list[tuple[str, int]]]] = defaultdict(dict)
    for stage, question, model, outcome, size in repeated.values_list(
        "slot__stage", "slot__question", "slot__model", "outcome", "size"
    ):
        found[stage, model].setdefault(question, []).append((outcome, size))
    return found
