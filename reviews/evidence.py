"""Findings that come from the attempts themselves, and go when the attempts stop bearing them out."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.defaultfilters import pluralize

from evaluations.models import Attempt, Call, NewVerdicts
from problembook.projects.models import Project
from questions.answers import Outcome, answer_markup
from questions.models import Kind, Question, Revision
from questions.revisions import fingerprint
from reviews import findings
from reviews.agreement import Given, Rival, slip, strongest_rival
from reviews.models import Finding

AGREE, REPEATS = "models-agree-on-other-answer", "model-repeats-other-answer"
TOO_EASY, UNSOLVED = "became-too-easy", "still-unsolved"
KINDS = (AGREE, REPEATS, TOO_EASY, UNSOLVED)

EASY_SHARE = 0.8
FEWEST_TO_BE_EASY = 5
QUESTIONS_PER_ROUND = 50


def examine_quiet_questions() -> int:
    """A question is left until its attempts have come in, and not examined anew after each."""
    busy = Call.objects.filter(question=OuterRef("question"), purpose=Call.Purpose.ATTEMPT).moving()
    return _examine_all(NewVerdicts.objects.filter(~Exists(busy))[:QUESTIONS_PER_ROUND])


def examine_project(project: Project) -> int:
    return _examine_all(NewVerdicts.objects.filter(question__project=project))


def _examine_all(waiting: QuerySet[NewVerdicts]) -> int:
    questions = [each.question for each in waiting.select_related("question")]
    for question in questions:
        examine(question)
    return len(questions)


@transaction.atomic
def examine(question: Question) -> None:
    question.lock()
    NewVerdicts.objects.filter(question=question).delete()
    revision = question.current
    doubts = {fingerprint(*_asked(revision), d.kind, d.digest): d for d in _doubts(question)}
    for outdated in question.findings.all().unsettled().filter(kind__in=KINDS).exclude(digest__in=doubts):
        was = outdated.revision
        if was and _asked(was) != _asked(revision):
            findings.set_status(
                outdated, Finding.Status.RESOLVED, by=revision.created_by, settled_in=revision
            )
        else:
            outdated.delete()
    for digest, doubt in doubts.items():
        details = {name: getattr(doubt, name) for name in ("kind", "severity", "message", "rival_answer")}
        finding = findings.add(question, digest, revision=revision, **details)
        question.findings.filter(digest=digest).update(message=doubt.message)
        if finding.settled_in and _asked(finding.settled_in) != _asked(revision):  # It was put back.
            findings.set_status(finding, Finding.Status.OPEN, by=None, settled_in=None)


def _asked(revision: Revision) -> tuple[str, str]:
    return revision.statement_hash, revision.reference_hash


def _doubts(question: Question) -> Iterator[Finding]:
    counted = question.attempts.fresh().filter(Q(slot__isnull=False) | Q(origin=Attempt.Origin.SCREENING))
    attempts = list(
        counted.select_related("model").only(
            "question", "stage", "model", "status", "answer", "answer_key", "outcome"
        )
    )
    answers = [
        Given(str(a.model), a.answer_key, a.answer, a.outcome)
        for a in attempts
        if a.outcome and question.current.kind == Kind.ANSWER
    ]
    if rival := strongest_rival(answers):
        yield _about_rival(question, rival, len(answers))
    staged = [attempt for attempt in attempts if attempt.stage_id]
    correct = sum(attempt.outcome == Outcome.CORRECT for attempt in staged)
    if correct >= max(FEWEST_TO_BE_EASY, EASY_SHARE * len(staged)):
        yield Finding(
            kind=TOO_EASY,
            severity="minor",
            message=f"{correct} of {len(staged)} attempts in stages are correct.",
        )
    settled = all(
        attempt.status in Attempt.FINISHED and attempt.outcome != Outcome.UNDECIDED for attempt in staged
    )
    last_stage = question.project.stages.of_solvers().values_list("pk", flat=True).last()
    if (
        settled
        and any(a.stage_id == last_stage for a in staged)
        and not any(a.outcome == Outcome.CORRECT for a in attempts)
    ):
        tries = f"{len(staged)} attempt{pluralize(staged)}"
        message = f"Still unsolved after the last stage, in {tries}: please recheck."
        yield Finding(kind=UNSOLVED, severity="minor", message=message)


def _about_rival(question: Question, rival: Rival, answers: int) -> Finding:
    revision, value = question.current, answer_markup(rival.answer[:1000])
    several = len(rival.models) > 1
    who = f"{', '.join(rival.models)} {'agree on' if several else 'keeps giving'}"
    message = f"{who} {value}, in {rival.times} of the {answers} answers."
    if how := slip(revision.reference, rival.answer, revision.options):
        message += f" It differs from the reference {how}."
    kind, severity = (AGREE, "major") if several else (REPEATS, "minor")
    return Finding(
        kind=kind,
        severity=severity,
        message=f"{message} Is the reference right?",
        digest=rival.key,
        rival_answer=rival.answer,
    )
