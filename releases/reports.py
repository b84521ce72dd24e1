"""A reader's report of an error in a published question, which becomes a finding."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.limits import Limit, client_address
from problembook.projects.models import Role
from questions.revisions import fingerprint
from releases.models import Release, ReleasedQuestion
from reviews import findings, notices
from reviews.models import Finding

REPORTS_A_MINUTE = 3  # From one address.
REPORTS_A_DAY = 200  # On one project, from everyone.


def limit_reports(request: HttpRequest, release: Release) -> None:
    Limit(f"report:{client_address(request)}", REPORTS_A_MINUTE).spend()
    reports = Finding.objects.filter(question__project=release.project_id, kind=Finding.READER_REPORT)
    if reports.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        raise Refusal("This benchmark has had very many reports today. Please send yours tomorrow.")


@transaction.atomic
def report_error(item: ReleasedQuestion, *, message: str, contact: str) -> Finding:
    question, project = item.question, item.release.project
    signature = f"A reader of release {item.release.version}{f', {contact}' if contact else ''}."
    digest = fingerprint(Finding.READER_REPORT, message.lower().split())
    if not question.findings.filter(digest=digest).exists():
        organisers = User.objects.filter(memberships__project=project, memberships__role=Role.ORGANISER)
        notices.tell(organisers, project, "A reader has reported an error.", question, unread=True)
    details = {"kind": Finding.READER_REPORT, "severity": "minor", "message": f"{message}\n\n— {signature}"}
    return findings.add(question, digest, revision=item.revision, **details)
