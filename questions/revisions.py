"""Freezes a working copy as a revision."""

import hashlib
import json
import re
from typing import Any

from django.db import transaction

from problembook.errors import Refusal
from problembook.markup.preambles import as_shown, definitions_used, expand_macros
from problembook.projects import events
from problembook.projects.models import Member
from questions.models import Kind, Question, Revision, State, Text
from questions.similarity import sketch
from questions.states import Move, move, require_author

HEADER_SHOWN = 30_000


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+|\S", text)


def public_text(text: Text) -> dict[str, Any]:
    """Comments, and macros that the statement does not use, are left out: they could give the answer away."""
    statement = as_shown(text.statement)
    parts = list(map(as_shown, text.subquestions)) if text.is_prose_proof else []
    return {
        "kind": text.kind,
        "statement": statement,
        "macros": definitions_used("\n".join([statement, *parts]), text.preamble),
        **{
            name: getattr(text, name) if text.is_formal else ""
            for name in ("header", "formal_statement", "time_limit")
        },
        "subquestions": parts,
    }


def shown_header(text: Text) -> str:
    """A set-up can run to megabytes, and what a goal needs usually comes last."""
    header = text.header
    return header if len(header) <= HEADER_SHOWN else "…\n" + header[-HEADER_SHOWN:].partition("\n")[2]


def posed(text: Text) -> str:
    public = public_text(text)
    pieces = [public["macros"], public["statement"]]
    pieces += [f"Part {number}: {part}" for number, part in enumerate(public["subquestions"], 1)]
    if text.is_formal:
        code = {"Header": shown_header(text), "Formal statement": text.formal_statement}
        pieces += [f"{name}:\n\n````\n{source}\n````" for name, source in code.items() if source]
    return "\n\n".join(pieces).strip()


def reference(text: Text) -> str:
    if text.is_formal:
        return text.answer
    written = f"{text.answer}\n\n{text.solution}".strip() if text.is_prose_proof else text.answer
    return expand_macros(written, text.preamble)


def statement_hash(text: Text) -> str:
    """White space aside, so that adding a blank line buys no fresh screening. In code it can matter."""
    exact = [text.header, text.formal_statement] if text.is_formal else []
    return fingerprint(tokens(posed(text)), *([] if text.kind == Kind.ANSWER else [text.kind, *exact]))


def reference_hash(text: Text) -> str:
    """Of all that a verdict depends on. A checker has no use for the author's proof."""
    if text.is_formal:
        return fingerprint(text.kind, text.time_limit)
    if text.is_prose_proof:
        return fingerprint(text.kind, reference(text), text.marking_guide, text.subanswers)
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
    if not copy.statement or not copy.has_reference:
        wanted = "a reference answer" if copy.kind == Kind.ANSWER else "your proof"
        raise Refusal(f"Write a statement and {wanted} first.")
    if copy.gap:
        raise Refusal(copy.gap)
    copy.clean()
    question.revision = revision = build_revision(question, copy, number=before.number + 1 if before else 1)
    revision.note, revision.created_by = note, by.user
    revision.save()
    question.sketch = sketch(revision.gist)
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
