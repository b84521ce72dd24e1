"""Gives attempts their verdicts. Every verdict is written while its question's row is locked."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from evaluations.checking import proof_given
from evaluations.models import AnswerGroup, Attempt, Grader, Verdict
from evaluations.models.attempts import AttemptQuerySet
from evaluations.proofs.parts import grade_parts
from evaluations.referrals import refer
from evaluations.verdicts import give_verdicts, group_of, verdict_from
from problembook.bulk import batched
from problembook.markup.preambles import expand_macros
from problembook.projects.models import Project
from questions.answers import GRADER_VERSION, Grade, Outcome, grade
from questions.models import Kind, Question, Revision
from questions.revisions import fingerprint

GROUP_SIZE = 200


@dataclass(frozen=True)
class Graded:
    """What the rules make of an attempt, not yet stored."""

    attempt: Attempt
    grade: Grade
    against: Revision
    current: Revision


def apply_rules(attempts: QuerySet[Attempt]) -> list[Graded]:
    rows = list(attempts.select_related("response").defer("response__reasoning").prefetch_related("verdict"))
    revisions = Revision.objects.defer("solution", "references", "header")
    current = revisions.filter(
        pk__in=Question.objects.filter(pk__in={row.question_id for row in rows}).values("revision")
    )
    by_question = {revision.question_id: revision for revision in current} if rows else {}
    graded = []
    for attempt in rows:
        now = by_question[attempt.question_id]
        against = attempt.reference_in(now)
        text = attempt.response.text if attempt.response else ""
        graded.append(Graded(attempt, _by_rules(attempt, against, text), against, now))
    return graded


def _by_rules(attempt: Attempt, against: Revision, response: str) -> Grade:
    """No rule decides a proof. It only gets a key, so that equal ones are judged once."""
    if against.kind == Kind.ANSWER:
        return grade(against.reference, response, against.options, question=against.statement)
    if against.is_formal:
        return Grade(
            Outcome.UNDECIDED, "It waits for its checker.", "", False, fingerprint(proof_given(attempt))
        )
    parts = [part.outcome for part in graded_parts(against, response)]
    attempt.parts_correct, attempt.parts_undecided = (
        parts.count(Outcome.CORRECT),
        parts.count(Outcome.UNDECIDED),
    )
    return Grade(Outcome.UNDECIDED, "It waits for a verifier or a person.", "", False, fingerprint(response))


def graded_parts(revision: Revision, response: str) -> list[Grade]:
    return grade_parts([expand_macros(answer, revision.preamble) for answer in revision.subanswers], response)


def grade_waiting_attempts() -> int:
    return grade_attempts(Attempt.objects.filter(needs_grading=True)[:GROUP_SIZE])


def grade_now(project: Project) -> None:
    own = project.questions.filter(pk=OuterRef("question"))  # A join would sort all attempts for each group.
    waiting = Attempt.objects.filter(Exists(own), needs_grading=True)
    while grade_attempts(waiting[:GROUP_SIZE]):
        pass


def grade_attempts(attempts: QuerySet[Attempt]) -> int:
    """The rules run before the transaction, so that a slow answer keeps no writer waiting."""
    graded = apply_rules(attempts)
    if graded:
        _store(graded)
    return len(graded)


@transaction.atomic
def _store(graded: list[Graded]) -> None:
    questions = Question.objects.filter(pk__in={each.attempt.question_id for each in graded}).order_by("pk")
    current = set(questions.select_for_update(no_key=True).values_list("revision", flat=True))
    waiting = Attempt.objects.filter(pk__in=[each.attempt.pk for each in graded], needs_grading=True)
    still_waiting = set(waiting.values_list("pk", flat=True))
    graded = [each for each in graded if each.current.pk in current and each.attempt.pk in still_waiting]
    known = AnswerGroup.objects.filter(question__in=questions, key__in={each.grade.key for each in graded})
    groups = {(g.question_id, g.statement_hash, g.reference_hash, g.key): g for g in known}
    verdicts = {}
    for each in graded:
        attempt, against = each.attempt, each.against
        attempt.answer, attempt.answer_key = each.grade.answer, each.grade.key
        place = (attempt.question_id, attempt.statement_hash, against.reference_hash, each.grade.key)
        undecided = _verdict(each, groups.get(place)).outcome == Outcome.UNDECIDED
        if (undecided or against.is_formal) and (attempt.pinned or against is each.current):
            if place not in groups:
                groups[place] = group_of(attempt, against)
                refer(groups[place])
            elif attempt.pinned:  # The group's first example may be stale by now, and so out of the queue.
                AnswerGroup.objects.filter(pk=groups[place].pk).update(example=attempt)
        verdicts[attempt] = _verdict(each, groups.get(place))
    give_verdicts(verdicts, gave_up={each.attempt for each in graded if each.grade.gave_up})


def _verdict(graded: Graded, group: AnswerGroup | None) -> Verdict:
    """In order: a person, a checker, an imported verdict, the rules, and models where those cannot tell.

    No file can speak for a checker.
    """
    result, before = graded.grade, None if graded.against.is_formal else graded.attempt.verdict
    if group and (
        group.grader == Grader.PERSON
        or (group.grader == Grader.CHECKER and group.outcome != Outcome.UNDECIDED)
    ):
        return verdict_from(group)
    if before and before.grader == Grader.IMPORTED and before.reference_hash == graded.against.reference_hash:
        return before
    if group and group.outcome and result.outcome == Outcome.UNDECIDED:
        return verdict_from(group)
    return Verdict(
        outcome=result.outcome,
        reason=result.reason,
        grader=Grader.RULE,
        grader_version=GRADER_VERSION,
        reference_hash=graded.against.reference_hash,
    )


def mark_for_regrading(attempts: AttemptQuerySet) -> int:
    """Until the worker gets to them they are undecided, so that no result rests on an old verdict."""
    attempts.filter(status=Attempt.Status.ANSWERED).update(outcome=Outcome.UNDECIDED, grader="")
    return attempts.gradable().update(needs_grading=True)


def graded_by_older_rules(project: Project) -> AttemptQuerySet:
    attempts = Attempt.objects.not_stale().filter(question__project=project, verdict__grader=Grader.RULE)
    return attempts.exclude(verdict__grader_version=GRADER_VERSION).filter(needs_grading=False)


def preview_regrading(attempts: AttemptQuerySet) -> Iterator[Graded]:
    """The attempts on which today's rules disagree with the verdict that stands."""
    for some in batched(list(attempts.values_list("pk", flat=True)), GROUP_SIZE):
        for each in apply_rules(Attempt.objects.filter(pk__in=some)):
            if each.attempt.verdict and each.grade.outcome != each.attempt.verdict.outcome:
                yield each
