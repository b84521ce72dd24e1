"""Starting a question, and saving work on it."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max, ProtectedError

from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.models import Question, WorkingCopy
from questions.revisions import revise
from questions.states import require_author


class EditConflict(Refusal):
    def __init__(self, theirs: WorkingCopy) -> None:
        super().__init__(f"{theirs.saved_by or 'Someone'} has changed this question since you opened it.")
        self.theirs = theirs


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
    question = questions.create(number=number, label=label)
    question.authors.add(by.user)
    WorkingCopy.objects.create(question=question, saved_by=by.user, **content)
    events.record("question.started", question, by=by.user)
    return question


@transaction.atomic
def save(
    question: Question, changes: Mapping[str, Any], *, by: Member, version: int | None = None, tab: str = ""
) -> WorkingCopy:
    """`version` is the one that the editor opened. A tab may go on saving until another one has."""
    require_author(question, by)
    question.lock()
    copy = question.working_copy
    if copy.content | dict(changes) == copy.content:
        return copy
    if version not in (None, copy.version) and not (tab and tab == copy.saved_from):
        raise EditConflict(copy)
    for name, value in changes.items():
        setattr(copy, name, value)
    copy.version, copy.saved_by, copy.saved_from = copy.version + 1, by.user, tab
    copy.save()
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
    copy = save(question, changes, by=by, version=version)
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
    events.record("question.author-added", question, by=by.user, note=author.user.name)
