"""The grid of questions by models, in which each cell leads to its attempts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from evaluations.models import Entrant, Stage
from evaluations.results import Cell, cells, standing_attempts
from problembook.projects.models import Member
from questions.models import Question

MARKS = {"correct": "✓", "incorrect": "✗", "undecided": "?", "unanswered": "–", "failed": "!", "pending": "…"}


@dataclass(frozen=True)
class Grid:
    entrants: Sequence[Entrant]
    rows: list[tuple[Question, list[SafeString]]]


def grid_of(stage: Stage, questions: Iterable[Question], viewer: Member) -> Grid:
    questions = list(questions)
    entrants = list(stage.entrants.select_related("model", "configuration"))
    shown = Question.objects.visible_to(viewer).filter(pk__in=[question.pk for question in questions])
    found = cells(standing_attempts(shown).filter(slot__stage=stage))
    return Grid(
        entrants,
        [
            (q, [draw(found.get((stage.pk, q.pk, e.model_id)), stage.project.slug) for e in entrants])
            for q in questions
        ],
    )


def draw(cell: Cell | None, project: str) -> SafeString:
    if cell is None or not (cell.runs or cell.waiting):
        return format_html('<span class="cell" title="{}">·</span>', "not run, or not shown to you")
    counts = {
        "correct": cell.correct,
        "incorrect": cell.answered - cell.correct - cell.undecided,
        "undecided": cell.undecided,
        "unanswered": cell.unanswered,
        "failed": cell.failed,
        "pending": cell.waiting,
    }
    present = [name for name, count in counts.items() if count]
    description = ", ".join(f"{counts[name]} {name}" for name in present)
    if cell.runs + cell.waiting == 1:
        look, label = present[0], MARKS[present[0]]
    else:
        doubts = "".join(MARKS[name] for name in ("undecided", "failed", "pending") if counts[name])
        look = f"correct heat-{ceil(4 * cell.correct / cell.runs)}" if cell.correct else present[0]
        label = f"{cell.correct}/{cell.runs} {doubts}".strip()
    url = reverse("attempt", args=[project, cell.first])
    return format_html(
        '<a class="cell {0}" href="{1}" title="{2}" aria-label="{2}">{3}</a>', look, url, description, label
    )
