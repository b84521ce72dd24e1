"""Makes a release from a project as it stands."""

import random
from collections.abc import Collection, Iterator, Mapping
from dataclasses import astuple
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import transaction

from evaluations import checking, exporting
from evaluations.grading import grade_now
from evaluations.models import Attempt
from evaluations.results import read_scoresheet
from evaluations.scores import freezing
from evaluations.tallies import standing_attempts
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Project
from questions.models import Question, QuestionQuerySet, State
from releases import errata
from releases.exports import Export
from releases.models import Release, ReleasedAttempt, ReleasedQuestion
from releases.rows import credits_of
from releases.sources import Split, solver_template

SETTINGS = ("version", "title", "description", "licence", "with_answers", "embargo")


def held_back_before(project: Project) -> list[str]:
    """What the latest release held back stays so, unless the organiser says otherwise."""
    earlier = ReleasedQuestion.objects.filter(release=project.releases.last(), held_back=True)
    return list(earlier.filter(question__state=State.ACCEPTED).values_list("question__label", flat=True))


def freeze(project: Project, choices: Mapping[str, Any], *, by: User | None) -> Release:
    """`choices` holds `SETTINGS`, the ids to `leave_out` and `hold_back`, and `hold_back_at_random`."""
    grade_now(project)
    release = _freeze(project, choices, by)
    Export(Split(release), "jsonl", release.with_answers).stored()
    return release


@transaction.atomic
def _freeze(project: Project, choices: Mapping[str, Any], by: User | None) -> Release:
    project.lock()
    given = {name: choices[name] for name in SETTINGS if choices.get(name) not in (None, "")}
    release = Release(project=project, prompt=solver_template(project), **{"title": project.name} | given)
    release.full_clean()
    questions = _chosen(project, choices.get("leave_out") or ())
    # No verdict or revision changes while these are locked, so the attempts agree with the results.
    locked = list(
        questions.select_for_update(no_key=True, of=["self"]).order_by("pk").prefetch_related("authors")
    )
    attempts = standing_attempts(questions)
    checks = checking.unfinished(project).filter(group__question__in=questions)
    if attempts.filter(status=Attempt.Status.PENDING).exists() or checks.exists():
        raise Refusal(
            "A stage is still waiting for attempts or checks on these questions. Let it finish, or cancel it."
        )
    wanted = held_back_before(project) if choices.get("hold_back") is None else choices["hold_back"]
    held_back = _held_back(
        locked, wanted, choices.get("hold_back_at_random") or 0, by_default=choices.get("hold_back") is None
    )

    earlier = project.releases.exclude(public_from=None).last() or project.releases.last()
    release.url = settings.SITE_URL and settings.SITE_URL + release.public_path
    release.scoresheet = freezing.dumps(read_scoresheet(project, questions))
    release.save()
    items = ReleasedQuestion.objects.bulk_create(
        ReleasedQuestion(
            release=release,
            question=question,
            revision_id=question.revision_id,
            held_back=question in held_back,
            authors=list(map(astuple, credits_of(question))),
        )
        for question in sorted(locked, key=lambda question: question.number)
    )
    _freeze_attempts(items, exporting.describe(project, attempts, attempts))
    if earlier:
        release.previous, release.differences = earlier.version, errata.differences(earlier, release)
        release.save(update_fields=["previous", "differences"])
    events.record("release.frozen", release, by=by, version=release.version, size=len(items))
    return release


def _chosen(project: Project, leave_out: Collection[str]) -> QuestionQuerySet:
    accepted = project.questions.filter(state=State.ACCEPTED)
    _require_known(leave_out, accepted.values_list("label", flat=True))
    questions = accepted.exclude(label__in=leave_out)
    if not questions.exists():
        raise Refusal("A release holds accepted questions, and there are none.")
    return questions


def _require_known(labels: Collection[str], known: Collection[str]) -> None:
    if unknown := sorted(set(labels) - set(known)):
        raise Refusal(
            f"These are not the ids of accepted questions in the release: {', '.join(unknown[:20])}."
        )


def _held_back(
    questions: list[Question], labels: Collection[str], at_random: int, *, by_default: bool
) -> set[Question]:
    if not by_default:
        _require_known(labels, [question.label for question in questions])
    named = {question for question in questions if question.label in labels}
    if published := [question.label for question in named if question.published_at]:
        raise Refusal(
            f"These are published already, so they cannot be held back: {', '.join(sorted(published))}."
        )
    others = [question for question in questions if question not in named and not question.published_at]
    if at_random > len(others) or at_random + len(named) == len(questions):
        raise Refusal(
            "That holds back too many: at least one question must be left, and published ones stay so."
        )
    return named | set(random.sample(others, at_random))


def _freeze_attempts(items: list[ReleasedQuestion], described: Iterator[exporting.Described]) -> None:
    item_of = {item.question_id: item.pk for item in items}
    while some := list(islice(described, 2000)):
        ReleasedAttempt.objects.bulk_create(
            ReleasedAttempt(
                item_id=item_of[each.question],
                facts=each.facts,
                response_id=each.response,
                prompt_id=each.prompt,
            )
            for each in some
        )
