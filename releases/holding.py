"""The private split. Whatever a release has held back stays so, until one that shows it is published."""

import random
from collections.abc import Collection, Iterable

from django.utils import timezone

from problembook.errors import Refusal
from problembook.projects.models import Project
from questions.models import Question, QuestionQuerySet
from releases.models import Hold


def held(project: Project) -> QuestionQuerySet:
    """In whatever state they are now."""
    return project.questions.filter(hold__isnull=False, published_at=None)


def hold(questions: Iterable[Question]) -> None:
    Hold.objects.bulk_create(
        [Hold(question=question, renewed_at=timezone.now()) for question in questions],
        update_conflicts=True,
        update_fields=["renewed_at"],
        unique_fields=["question"],
    )


def private_split(
    project: Project,
    questions: list[Question],
    *,
    hold_back: Collection[str],
    disclose: Collection[str],
    size: int | None,
) -> set[Question]:
    """Those held before and those named, filled up at random to `size`."""
    if both := sorted(set(hold_back) & set(disclose)):
        raise Refusal(f"These cannot be both held back and disclosed: {', '.join(both)}.")
    disclosed = set(disclose)
    labels = {*held(project).values_list("label", flat=True), *hold_back} - disclosed
    split = {question for question in questions if question.label in labels}
    if published := sorted(question.label for question in split if question.published_at):
        raise Refusal(f"These are published already, so they cannot be held back: {', '.join(published)}.")
    if size is None:
        size = len(split)
    if size < 0:
        raise Refusal("The size of the private split cannot be negative.")
    if size < len(split):
        raise Refusal(
            f"More than {size} are held back already. To make the split smaller, disclose some of them: "
            f"{', '.join(sorted(question.label for question in split))}."
        )
    others = [q for q in questions if q not in split and not q.published_at and q.label not in disclosed]
    if size > len(split) + len(others) or size == len(questions):
        raise Refusal(
            "That holds back too many: at least one question must be left, and published ones stay so."
        )
    return split | set(random.sample(others, size - len(split)))
