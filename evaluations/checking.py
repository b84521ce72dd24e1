"""Asks for machine checks, and acts on their results. `runner.checks` runs them."""

from django.db.models import Q, QuerySet

from evaluations import tools, verdicts
from evaluations.checkers import Result, proof_in
from evaluations.models import AnswerGroup, Attempt, Check, Grader
from evaluations.models.checks import MISSING
from problembook.projects import events
from problembook.projects.models import Project
from questions.answers import Outcome
from questions.models import Revision


def proof_of(response: str) -> str:
    """Files of answers often hold the bare proof. Only the checker decides, so trying it can do no harm."""
    return proof_in(response) or response.strip()


def proof_given(attempt: Attempt) -> str:
    """A solver whose try was proved may well end without repeating it."""
    response = attempt.response.text if attempt.response else ""
    if attempt.origin == Attempt.Origin.STAGE and not proof_in(response):
        proved = Check.objects.filter(call__attempt=attempt, result=Result.PROVED).last()
        if proved:
            return proved.source
    return proof_of(response)


def ask_checker(group: AnswerGroup) -> None:
    attempt, revision = group.example, group.revision
    group.state, group.why_open = AnswerGroup.State.JUDGING, ""
    group.save(update_fields=["state", "why_open"])
    source = proof_given(attempt)
    group.checks.create(revision=revision, stage_id=attempt.stage_id, language=revision.kind, source=source)


def own_proof(revision: Revision | None) -> Check | None:
    return Check.objects.filter(revision=revision, group=None, call=None).first() if revision else None


def check_own_proofs(revisions: QuerySet[Revision] | list[Revision]) -> None:
    wanted = (
        Check(revision=each, language=each.kind, source=proof_of(each.answer))
        for each in revisions
        if each.is_formal and each.answer
    )
    Check.objects.bulk_create(wanted, ignore_conflicts=True, batch_size=200)


def check_again(checks: QuerySet[Check]) -> int:
    """Those that ended with no verdict, and that still matter."""
    inconclusive = checks.filter(
        state=Check.State.DONE, call=None, result__in=(MISSING, "timed-out", "checker-error")
    )
    still_open = AnswerGroup.objects.filter(
        pk__in=inconclusive.values("group"), state=AnswerGroup.State.NEEDS_PERSON
    )
    groups = list(still_open.exclude(grader=Grader.PERSON).values_list("pk", flat=True))
    again = inconclusive.filter(Q(group=None) | Q(group__in=groups)).update(
        state=Check.State.WAITING, result=""
    )
    AnswerGroup.objects.filter(pk__in=groups).update(state=AnswerGroup.State.JUDGING, why_open="")
    return again


def unfinished(project: Project) -> QuerySet[Check]:
    return Check.objects.filter(state__in=Check.UNFINISHED, revision__question__project=project)


def act_on(check: Check) -> None:
    """Call this in the transaction that saves the result."""
    if check.call:
        tools.answer_solver(check, check.call)
    elif check.group:
        _give_verdict(check, check.group)
    else:
        events.record(
            "question.proof-checked",
            check.revision.question,
            by=None,
            revision=check.revision.number,
            result=check.result,
        )


def _give_verdict(check: Check, group: AnswerGroup) -> None:
    group.question.lock()
    group.refresh_from_db()
    if group.grader == Grader.PERSON:
        return
    outcome = (
        Outcome.CORRECT if check.is_proved else Outcome.INCORRECT if check.is_refuted else Outcome.UNDECIDED
    )
    group.check_result = check.result
    reason = f"{check.report}\n\n{_advice(check, group.example)}".strip()
    verdicts.settle(group, outcome, reason, grader=Grader.CHECKER, version=check.version)
    if outcome == Outcome.UNDECIDED:
        verdicts.leave_open(group, reason)


def _advice(check: Check, attempt: Attempt) -> str:
    if check.result == Result.TIMED_OUT:
        return "Raising the question's time limit, in its editor, checks its attempts again."
    if check.is_refuted and attempt.response and not proof_in(attempt.response.text):
        return "The response has no code block, so all of it was read as the proof."
    return ""
