"""Freezes a working copy as a revision."""

import hashlib
import json
import re

from django.db import transaction

from problembook.errors import Refusal
from problembook.markup.preambles import as_shown, definitions_used, expand_macros
from problembook.projects import events
from problembook.projects.models import Member
from questions.models import Question, Revision, State, Text
from questions.similarity import sketch
from questions.states import Move, move, require_author


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+|\S", text)


def public_text(text: Text) -> dict[str, str]:
    """Comments, and macros that the statement does not use, are left out: they could give the answer away."""
    statement = as_shown(text.statement)
    return {"statement": statement, "macros": definitions_used(statement, text.preamble)}


def posed(text: Text) -> str:
    return "{macros}\n\n{statement}".format_map(public_text(text)).strip()


def reference(text: Text) -> str:
    return expand_macros(text.answer, text.preamble)


def statement_hash(text: Text) -> str:
    """White space aside, so that adding a blank line buys no fresh screening."""
    return fingerprint(tokens(posed(text)))


def reference_hash(text: Text) -> str:
    return fingerprint(reference(text), text.answer_type, text.variables, text.tolerance, text.also_accept)


def build_revision(question: Question, text: Text, *, number: int) -> Revision:
    return Revision(
        question=question,
        number=number,
        project_macros=text.shared_macros,
        posed=posed(text),
        reference=reference(text),
        statement_hash=statement_hash(text),
        reference_hash=reference_hash(text),
        **text.content,
    )


@transaction.atomic
def commit(question: Question, *, by: Member, note: str = "") -> Revision:
    """Makes the working copy the current revision, unless it is that already."""
    require_author(question, by)
    question.lock()
    copy, before = question.working_copy, question.revision
    if before and not copy.has_changes and before.preamble == copy.preamble:
        return before
    if not copy.statement or not copy.answer:
        raise Refusal("Write a statement and a reference answer first.")
    copy.clean()
    question.revision = revision = build_revision(question, copy, number=before.number + 1 if before else 1)
    revision.note, revision.created_by = note, by.user
    revision.save()
    question.sketch = sketch(revision.statement)
    question.save(update_fields=["revision", "sketch"])
    if before:
        events.record(
            "question.revised",
            question,
            by=by.user,
            revision=revision.number,
            note=note,
            statement_changed=revision.statement_hash != before.statement_hash,
            reference_changed=revision.reference_hash != before.reference_hash,
        )
    return revision


@transaction.atomic
def commit_draft(question: Question, *, by: Member) -> Revision:
    question.lock()
    if not question.is_draft:
        raise Refusal(f"{question} has been submitted already.")
    return commit(question, by=by)


@transaction.atomic
def revise(question: Question, *, by: Member, note: str = "") -> Revision:
    """Commits a change to a submitted question. If it had been decided on, it goes back for a decision."""
    question.lock()
    before = question.revision_id
    revision = commit(question, by=by, note=note)
    if revision.pk == before:
        raise Refusal("Nothing has changed since the last revision.")
    if question.state in (State.CHANGES_REQUESTED, State.ACCEPTED):
        move(question, Move.RESUBMIT, by=by)
    return revision
