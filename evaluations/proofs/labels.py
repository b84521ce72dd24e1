"""A project's labelled proofs: importing them, and writing them out as a dataset."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from evaluations.models import LabelledProof
from evaluations.proofs.label_files import LabelRow
from problembook.accounts.models import User
from problembook.projects import events
from problembook.projects.models import Project
from problembook.tabular import BadRow, Parsed
from questions.importing import ImportReport, refuse_bad_rows
from questions.revisions import fingerprint


def usable(project: Project) -> QuerySet[LabelledProof]:
    from_here = Q(attempt__question__in=project.questions.in_play())
    return project.labelled_proofs.filter(Q(attempt=None) | from_here).exclude(correct=None)


@transaction.atomic
def import_labels(
    project: Project,
    parsed: Parsed[LabelRow],
    *,
    by: User | None,
    skip_bad_rows: bool = False,
    labelled_by: str = "",
) -> ImportReport:
    """All of them or none. A row with no id is recognised by its text."""
    project.lock()
    imported = project.labelled_proofs.filter(attempt=None).values_list("label", "steps", "correct")
    known = {label: fingerprint(steps, correct) for label, steps, correct in imported.iterator(200)}
    report, new = ImportReport(bad_rows=list(parsed.bad_rows)), []
    for row in parsed.rows:
        facts = asdict(row) | {"label": row.label or fingerprint(row.statement, row.steps)[:12]}
        facts["labelled_by"], place = row.labelled_by or labelled_by[:200], facts.pop("place")
        digest = fingerprint(row.steps, row.correct)
        if facts["label"] not in known:
            known[facts["label"]] = digest
            new.append(LabelledProof(project=project, **facts))
        elif known[facts["label"]] == digest:
            report.known += 1
        else:
            report.bad_rows.append(BadRow(place, "Another proof or label already has this id."))
    if report.bad_rows and not skip_bad_rows:
        raise refuse_bad_rows(report.bad_rows)
    report.imported = len(LabelledProof.objects.bulk_create(new, batch_size=200))
    events.record("project.labelled-proofs-imported", project, by=by, size=report.imported)
    return report


def summary(report: ImportReport) -> str:
    skipped = f" Skipped: {len(report.bad_rows)}." if report.bad_rows else ""
    return f"Labelled proofs imported: {report.imported}. Already there: {report.known}.{skipped}"


def rows(project: Project) -> Iterator[dict[str, Any]]:
    """In the fields that `import_labels` reads. Graders are not named."""
    for proof in usable(project).iterator(100):
        yield {
            "id": proof.label,
            "statement": proof.statement,
            "proof": "\n\n".join(proof.steps),
            "label": "correct" if proof.correct else "incorrect",
            "model": proof.written_by,
            **{name: getattr(proof, name) for name in _AS_STORED},
        }


_AS_STORED = (
    "steps",
    "points",
    "first_wrong_step",
    "recoverable_steps",
    "comment",
    "reference",
    "marking_guide",
    "labelled_by",
)
