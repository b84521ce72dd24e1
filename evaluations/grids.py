"""The grid of questions by models, in which each cell leads to its attempts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from evaluations.models import Attempt, Entrant, Stage
from evaluations.scores.sheet import Tally
from evaluations.tallies import standing_on_page, tallies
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
    keys = list(shown.values_list("pk", flat=True))
    found = tallies(standing_on_page(keys).filter(slot__stage=stage), with_first=True)
    attempts = reverse("attempts", args=[viewer.project.slug])
    rows = [(q, [draw(found[stage.pk, e.model_id].get(q.pk), attempts) for e in entrants]) for q in questions]
    return Grid(entrants, rows)


def draw(cell: Tally | None, attempts: str) -> SafeString:
    """`attempts` is the address of the project's attempts, since reversing one for each cell is slow."""
    if cell is None or not (cell.runs or cell["waiting"]):
        return format_html('<span class="cell" title="{}">·</span>', "not run, or not shown to you")
    counts = {name: cell["waiting" if name == "pending" else name] for name in MARKS}
    present = [name for name, count in counts.items() if count]
    description = ", ".join(f"{counts[name]} {name}" for name in present)
    if cell.runs + cell["waiting"] == 1:
        look, label = present[0], MARKS[present[0]]
    else:
        doubts = "".join(MARKS[name] for name in ("undecided", "failed", "pending") if counts[name])
        look = f"correct heat-{ceil(4 * cell['correct'] / cell.runs)}" if cell["correct"] else present[0]
        label = f"{cell['correct']}/{cell.runs} {doubts}".strip()
    link = '<a class="cell {0}" href="{1}{2}/" title="{3}" aria-label="{3}">{4}</a>'
    return format_html(link, look, attempts, cell["first"], description, label)


@cache
def _marked(look: str) -> str:
    """Escaped once for each outcome, and not for each of a page's thousand runs."""
    return format_html('class="cell {0}" title="{0}" aria-label="{0}">{1}', look, MARKS.get(look, "!"))


def runs_by_question(
    questions: QuerySet[Question], attempts: QuerySet[Attempt], viewer: Member
) -> list[tuple[Question, dict[str, SafeString]]]:
    """For each question and each stage's model, a mark for every run."""
    address = escape(reverse("attempts", args=[viewer.project.slug]))
    marks: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    rows = attempts.order_by("slot__stage", "model", "slot__run")
    for question, stage, model, pk, status, outcome in rows.values_list(
        "question", "slot__stage__name", "model__name", "pk", "status", "outcome"
    ):
        look = outcome or status
        marks[question][f"{model}, {stage}"].append(f'<a href="{address}{pk}/" {_marked(look)}</a>')
    return [
        (question, {name: mark_safe("".join(own)) for name, own in marks[question.pk].items()})
        for question in questions.select_related("revision").defer("revision__solution", "revision__posed")
    ]
