"""Makes a release from a project as it stands."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import astuple
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from evaluations import checking, exporting
from evaluations.grading import grade_now
from evaluations.models import Attempt
from evaluations.results import read_scoresheet
from evaluations.scores import freezing
from evaluations.tallies import standing_attempts
from problembook.accounts.models import User
from problembook.bulk import batched
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Project
from questions.models import QuestionQuerySet, State
from releases import errata, holding
from releases.exports import Export
from releases.models import Release, ReleasedAttempt, ReleasedQuestion
from releases.rows import credits_of
from releases.sources import Split, solver_template

SETTINGS = ("version", "title", "description", "licence", "with_answers", "embargo")


def inherited(project: Project) -> dict[str, str]:
    """What a release takes over from the last, so that citation and licence change only on request."""
    last = project.releases.values("title", "description", "licence").last()
    return {name: str(value) for name, value in last.items()} if last else {"title": project.name}


def freeze(project: Project, choices: Mapping[str, Any], *, by: User | None) -> Release:
    """`choices` holds `SETTINGS`, `hold_back_at_random`, and ids to `leave_out`, `hold_back`, `disclose`."""
    grade_now(project)
    release = _freeze(project, choices, by)
    Export(Split(release), "jsonl", release.with_answers).stored()
    return release


@transaction.atomic
def _freeze(project: Project, choices: Mapping[str, Any], by: User | None) -> Release:
    project.lock()
    given = {name: choices[name] for name in SETTINGS if choices.get(name) is not None}
    release = Release(project=project, prompt=solver_template(project), **inherited(project) | given)
    release.full_clean()
    if release.embargo and release.embargo <= timezone.now():
        raise Refusal("The embargo lies in the past. Give a later date, or none.")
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
    named = {name: choices.get(name) or () for name in ("hold_back", "disclose")}
    _require_known([*named["hold_back"], *named["disclose"]], [question.label for question in locked])
    held_back = holding.private_split(project, locked, **named, size=choices.get("hold_back_at_random"))
    holding.hold(held_back)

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
    # The differences are published, so they may name only what the public has seen.
    if earlier := Release.objects.public().filter(project=project).last():
        release.previous, release.differences = earlier.version, errata.differences(earlier, release)
        release.save(update_fields=["previous", "differences"])
    events.record("release.frozen", release, by=by, version=release.version, size=len(items))
    return release


def _chosen(project: Project, leave_out: Collection[str]) -> QuestionQuerySet:
    accepted = project.questions.filter(state=State.ACCEPTED)
    _require_known(leave_out, project.questions.in_play().values_list("label", flat=True))
    if forgotten := [label for label in _waiting(project) if label not in leave_out]:
        raise Refusal(
            f"These published questions wait to be accepted again: {', '.join(forgotten)}. "
            "Accept them, or leave them out, which the release then lists as a removal."
        )
    questions = accepted.exclude(label__in=leave_out)
    if not questions.exists():
        raise Refusal("A release holds accepted questions, and there are none.")
    return questions


def _waiting(project: Project) -> list[str]:
    """A correction sends a question back to review, which must not make it drop out unnoticed."""
    last = project.releases.exclude(public_from=None).last()
    shown = Split(last).questions if last else project.questions.none()
    return list(shown.in_play().exclude(state=State.ACCEPTED).values_list("label", flat=True))


def _require_known(labels: Collection[str], known: Collection[str]) -> None:
    if unknown := sorted(set(labels) - set(known)):
        raise Refusal(
            f"These are not the ids of accepted questions in the release: {', '.join(unknown[:20])}."
        )


def _freeze_attempts(items: list[ReleasedQuestion], described: Iterator[exporting.Described]) -> None:
    item_of = {item.question_id: item.pk for item in items}
    for some in batched(described, 2000):
        ReleasedAttempt.objects.bulk_create(
            ReleasedAttempt(
                item_id=item_of[each.question],
                facts=each.facts,
                response_id=each.response,
                prompt_id=each.prompt,
            )
            for each in some
        )
