"""Near-duplicates among a project's questions."""

from collections.abc import Mapping
from dataclasses import dataclass

from problembook.bulk import batched
from questions import similarity
from questions.models import Question, QuestionQuerySet, State


@dataclass(frozen=True)
class Twin:
    pk: int
    label: str
    number: int
    percent: int


def twins(statements: Mapping[int, str], among: QuestionQuerySet) -> dict[int, list[Twin]]:
    """For each statement, by its question's key, the closest others that are nearly the same."""
    standing = among.exclude(state__in=(State.WITHDRAWN, State.REJECTED))
    sought = {pk: similarity.sketch(statement) for pk, statement in statements.items()}
    stored = ((pk, bytes(sketch)) for pk, sketch in standing.values_list("pk", "sketch"))
    index = similarity.SketchIndex(stored, sought.values())
    candidates = {pk: index.candidates(pk, sketch) for pk, sketch in sought.items()}
    others: dict[int, tuple[int, str, int, str]] = {}
    for some in batched(list({other for found in candidates.values() for other in found})):
        rows = Question.objects.filter(pk__in=some)
        gists = rows.gists()
        others |= {row[0]: (*row, gists[row[0]]) for row in rows.values_list("pk", "label", "number")}
    found: dict[int, list[Twin]] = {}
    for pk, statement in statements.items():
        for other, label, number, text in (others[key] for key in candidates[pk]):
            if (share := similarity.likeness(statement, text)) >= similarity.ALIKE:
                found.setdefault(pk, []).append(Twin(other, label, number, round(100 * share)))
    return found
