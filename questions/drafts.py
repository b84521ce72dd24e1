"""Starting a question, and saving work on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max, ProtectedError

from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.models import Question, WorkingCopy
from questions.revisions import fingerprint, revise
from questions.similarity import sketch
from questions.states import require_author


@dataclass(frozen=True)
class Merge:
    """The fields in which the stored text is not what an editor sent."""

    theirs: list[str]  # Changed by someone else alone, so the editor should show the new text.
    conflicts: list[str]  # Changed on both sides, and so not saved.


def free_numbers(project: Project) -> Iterator[int]:
    """Call this in a transaction, which then holds the project's lock."""
    project.lock()
    return count((project.questions.aggregate(last=Max("number"))["last"] or 0) + 1)


def free_label(number: int, taken: set[str]) -> str:
    return next(label for n in count(number) if (label := f"Q{n:03}") not in taken)


@transaction.atomic
def start_draft(*, by: Member, **content: Any) -> Question:
    questions = by.project.questions
    number = next(free_numbers(by.project))
    label = free_label(number, set(questions.values_list("label", flat=True)))
    question = questions.create(number=number, label=label, sketch=sketch(WorkingCopy(**content).gist))
    question.authors.add(by.user)
    WorkingCopy.objects.create(question=question, **content)
    events.record("question.started", question, by=by.user)
    return question


def stamp(value: object) -> str:
    """By which an editor says what a field held when it was opened."""
    return fingerprint(value)[:12]


@transaction.atomic
def save_typed(
    question: Question, typed: Mapping[str, Any], *, by: Member, opened: Mapping[str, str], tab: str
) -> Merge:
    """Saves each field that nobody else has changed since this browser tab saw it."""
    question.lock()
    copy = question.working_copy
    differing = [name for name, value in typed.items() if value != getattr(copy, name)]
    moved = [
        name
        for name in differing
        if stamp(getattr(copy, name)) != opened.get(name) and copy.tabs.get(name) != tab
    ]
    theirs = [name for name in moved if stamp(typed[name]) == opened.get(name)]
    save(question, {name: typed[name] for name in differing if name not in moved}, by=by, tab=tab)
    return Merge(theirs, [name for name in moved if name not in theirs])


@transaction.atomic
def save(question: Question, changes: Mapping[str, Any], *, by: Member, tab: str = "") -> WorkingCopy:
    require_author(question, by)
    question.lock()
    copy = question.working_copy
    changed = [name for name, value in changes.items() if value != getattr(copy, name)]
    for name in changed:
        setattr(copy, name, changes[name])
        copy.tabs[name] = tab
    if changed:
        copy.version += 1
        copy.save()
    if {"kind", "statement", "formal_statement"} & set(changed) and question.is_draft:
        question.sketch = sketch(copy.gist)
        question.save(update_fields=["sketch"])
    return copy


@transaction.atomic
def amend(
    question: Question, changes: Mapping[str, Any], *, by: Member, version: int | None = None, note: str = ""
) -> None:
    """Saves a change and, unless the question is a draft, makes it a revision at once."""
    require_author(question, by)
    question.lock()
    if not question.is_draft and question.working_copy.has_changes:
        raise Refusal("The editor holds changes that are in no revision yet. Save or discard those first.")
    if version not in (None, question.working_copy.version):
        raise Refusal("Someone has changed this question since you read it.")
    copy = save(question, changes, by=by)
    if not question.is_draft and copy.has_changes:
        revise(question, by=by, note=note)


def discard_changes(question: Question, *, by: Member) -> None:
    if question.is_draft:
        raise Refusal("A draft has no submitted revision to go back to.")
    save(question, question.current.content, by=by)


@transaction.atomic
def delete_draft(question: Question, *, by: Member) -> None:
    require_author(question, by)
    question.lock()
    if not question.is_draft:
        raise Refusal("Only a draft can be deleted. Withdraw this question instead.")
    events.record("question.deleted", question, by=by.user)
    try:
        question.delete()
    except ProtectedError:
        raise Refusal("This draft has been sent to models, so it stays on record.") from None


@transaction.atomic
def add_author(question: Question, *, author: Member, by: Member) -> None:
    require_author(question, by)
    question.authors.add(author.user)
    question.readers.filter(user=author.user_id).delete()
    events.record("question.author-added", question, by=by.user, author=author.user_id)
