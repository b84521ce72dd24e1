"""The author's own check: a script whose output is graded against the reference."""

from django.conf import settings
from django.db import transaction

from evaluations import sandbox
from problembook.errors import Refusal
from problembook.projects.models import Member
from questions.answers import Outcome, grade_answer
from questions.models import Kind, Question, Revision
from questions.revisions import commit_draft, fingerprint
from reviews import findings
from reviews.models import Finding, ScriptRun

DISAGREES, FAILS = "script-disagrees", "script-fails"


def queue_script(revision: Revision) -> None:
    if revision.script and revision.kind == Kind.ANSWER:
        ScriptRun.objects.get_or_create(revision=revision)


@transaction.atomic
def run_again(question: Question, *, by: Member) -> None:
    revision = commit_draft(question, by=by) if question.is_draft else question.current
    if not revision.script:
        raise Refusal("This question has no script.")
    ScriptRun.objects.update_or_create(revision=revision, defaults={"waiting": True})


def run_next_script() -> int:
    run = ScriptRun.objects.filter(waiting=True).select_related("revision__question").order_by("pk").first()
    if run is None:
        return 0
    run.output, run.outcome, run.reason = _check(run.revision)
    with transaction.atomic():
        ScriptRun.objects.filter(pk=run.pk).update(
            waiting=False, output=run.output, outcome=run.outcome, reason=run.reason
        )
        _update_findings(run)
    return 1


def _check(revision: Revision) -> tuple[str, str, str]:
    command = settings.SCRIPT_LANGUAGES.get(revision.script_language or "python")
    if command is None:
        return "", "", f"It did not run: this site has not enabled {revision.script_language}."
    try:
        result = sandbox.run(command, revision.script)
    except sandbox.NoSandbox as why:
        return "", "", f"It did not run. {why}"
    if result.problem or not result.output:
        return result.output, "", result.problem or "It printed nothing."
    grade = grade_answer(
        revision.reference, result.output.splitlines()[-1], revision.options, question=revision.statement
    )
    return result.output, grade.outcome, grade.reason


def _update_findings(run: ScriptRun) -> None:
    revision, question = run.revision, run.revision.question
    if run.outcome == Outcome.CORRECT:
        for finding in question.findings.all().unsettled().filter(kind__in=(DISAGREES, FAILS)):
            findings.set_status(finding, Finding.Status.RESOLVED, by=revision.created_by, settled_in=revision)
        return
    if run.outcome == Outcome.INCORRECT:
        kind, severity, message = (
            DISAGREES,
            "major",
            "The author's script prints an answer that is not the reference.",
        )
    else:
        kind, severity, message = FAILS, "minor", "The author's script does not confirm the reference."
    digest = fingerprint(kind, revision.reference_hash, revision.script)
    findings.add(question, digest, revision=revision, kind=kind, severity=severity, message=message)
