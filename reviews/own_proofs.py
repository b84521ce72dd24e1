"""An author's own formal proof is checked, and is a finding if it does not hold."""

from django.db import transaction

from evaluations import checking
from evaluations.models.checks import MISSING
from problembook.errors import Refusal
from problembook.projects.models import Member
from questions.models import Question
from questions.revisions import commit_draft, fingerprint
from reviews import findings
from reviews.models import Finding

KIND = "own-proof-fails"


@transaction.atomic
def check_draft(question: Question, *, by: Member) -> None:
    revision = commit_draft(question, by=by)
    if not revision.is_formal:
        raise Refusal("Only a formal proof can be checked by machine.")
    checking.check_own_proofs([revision])
    checking.check_again(revision.checks.filter(group=None))


def update_findings(question: Question) -> None:
    """A draft's author sees the result in the editor instead."""
    revision = question.current
    check = checking.own_proof(revision) if revision.is_formal else None
    if check is None or check.is_waiting or check.result == MISSING or question.is_draft:
        return
    if check.is_proved:
        for finding in question.findings.all().unsettled().filter(kind=KIND):
            findings.set_status(finding, Finding.Status.RESOLVED, by=revision.created_by, settled_in=revision)
        return
    message = f"The author's own proof is not accepted: {check}.\n\n`````\n{check.message}\n`````"
    digest = fingerprint(KIND, revision.statement_hash, revision.answer)
    findings.add(question, digest, revision=revision, kind=KIND, severity="major", message=message)
