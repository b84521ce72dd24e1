"""People grade proofs: each on their own first, and a third settles it where two differ."""

from collections.abc import Sequence
from statistics import fmean

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Count, Exists, F, Max, Min, OuterRef, Q, QuerySet, Subquery

from evaluations import verdicts
from evaluations.models import AnswerGroup, Attempt, Grader, LabelledProof, Marking, Verdict
from evaluations.models.attempts import AttemptQuerySet
from evaluations.proofs.label_files import PASS_MARK
from evaluations.proofs.steps import steps_of
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member
from questions.answers import Outcome
from questions.models import IN_PLAY, Kind, Question

WIDE_GAP = 2  # Points between two graders that call for settling, even if both pass or both fail the proof.


def steps_in(attempt: Attempt) -> list[str]:
    return steps_of(attempt.response.text if attempt.response else "")


def markings_of(attempt: Attempt) -> list[Marking]:
    """Those of the same words too, should two runs have written them."""
    same = Attempt.objects.filter(
        question=attempt.question_id, statement_hash=attempt.statement_hash, answer_key=attempt.answer_key
    )
    return list(Marking.objects.filter(Q(attempt=attempt) | Q(attempt__in=same)).select_related("grader"))


def gradable_questions(member: Member) -> QuerySet[Question]:
    visible = Question.objects.visible_to(member).filter(revision__kind=Kind.PROOF)
    return visible if member.reviews else visible.editable_by(member)


def gradable_proofs(member: Member) -> AttemptQuerySet:
    return Attempt.objects.gradable().filter(
        question__in=gradable_questions(member), revision__kind=Kind.PROOF
    )


def differ(markings: Sequence[Marking]) -> bool:
    points = [marking.points for marking in markings]
    return (
        len({marking.passes for marking in markings}) > 1
        or max(points, default=0) - min(points, default=0) >= WIDE_GAP
    )


def may_settle(member: Member, markings: Sequence[Marking]) -> bool:
    own = [marking for marking in markings if not marking.settles]
    is_party = any(marking.grader_id == member.user_id for marking in own)
    return len(own) > 1 and (member.organises or (member.reviews and not is_party))


def shown_to(member: Member, markings: list[Marking]) -> list[Marking]:
    """Others' grades stay hidden until one has given one's own, or has a difference to settle."""
    has_graded = any(marking.grader_id == member.user_id for marking in markings)
    return markings if has_graded or (may_settle(member, markings) and differ(markings)) else []


def is_blind(member: Member, attempt: Attempt) -> bool:
    """Whether the member may yet grade it on their own, and so must not see people's grades."""
    return (
        attempt.held_to.is_prose_proof
        and not attempt.is_stale
        and not shown_to(member, markings_of(attempt))
        and gradable_proofs(member).filter(pk=attempt.pk).exists()
    )


def verdicts_shown_to(member: Member, attempt: Attempt) -> list[Verdict]:
    """Oldest first."""
    given = attempt.verdicts.select_related("decided_by")
    is_secret = is_blind(member, attempt) and markings_of(attempt)
    return list(given.exclude(grader=Grader.PERSON) if is_secret else given)


@transaction.atomic
def mark(
    attempt: Attempt,
    *,
    by: Member,
    points: int,
    fatal_steps: Sequence[int] = (),
    recoverable_steps: Sequence[int] = (),
    comment: str = "",
    settles: bool = False,
) -> Marking:
    if not gradable_proofs(by).filter(pk=attempt.pk).exists():
        raise PermissionDenied(
            "Proofs in prose are graded by reviewers, organisers and the question's authors."
        )
    group, earlier = verdicts.locked_group(attempt), markings_of(attempt)
    if settles and not may_settle(by, earlier):
        raise Refusal("Two grades are settled by an organiser, or by a reviewer who gave neither.")
    own = next((each for each in earlier if (each.grader_id, each.settles) == (by.user_id, settles)), None)
    if own and not settles and len(earlier) > 1:
        raise Refusal("Someone else has graded it since, so your grade stays as you gave it.")
    _validate(points, fatal_steps, recoverable_steps, steps=len(steps_in(attempt)))
    if own:
        own.delete()
    marking = attempt.markings.create(
        grader=by.user,
        settles=settles,
        points=points,
        fatal_steps=sorted(set(fatal_steps)),
        recoverable_steps=sorted(set(recoverable_steps) - set(fatal_steps)),
        comment=comment,
    )
    apply_markings(group, attempt)
    events.record("verdict.proof-graded", group, by=by.user, settles=settles)
    return marking


def _validate(points: int, fatal: Sequence[int], recoverable: Sequence[int], *, steps: int) -> None:
    if any(not 1 <= step <= steps for step in (*fatal, *recoverable)):
        raise ValidationError(f"This proof's steps are numbered from 1 to {steps}.")
    if fatal and points >= PASS_MARK:
        raise ValidationError(f"A proof with a fatal step gets at most {PASS_MARK - 1} points.")


def apply_markings(group: AnswerGroup, attempt: Attempt) -> bool:
    """Whether there are any. They judge the proof itself, so they outlast a change to the reference."""
    markings = markings_of(attempt)
    if not markings:
        return False
    deciding = [marking for marking in markings if marking.settles][-1:] or markings
    passes = {marking.passes for marking in deciding}
    correct = passes.pop() if len(passes) == 1 else None
    outcome = {True: Outcome.CORRECT, False: Outcome.INCORRECT, None: Outcome.UNDECIDED}[correct]
    points = None if correct is None else fmean(marking.points for marking in deciding)
    authors = set(group.question.authors.values_list("pk", flat=True))
    group.decided_by_author = all(marking.grader_id in authors for marking in deciding)
    reason = "Its graders differ." if points is None else f"{points:g} of 7 points."
    verdicts.settle(group, outcome, reason, grader=Grader.PERSON, by=deciding[-1].grader)
    hundredths = None if points is None else round(100 * points)
    Attempt.objects.filter(Q(pk=attempt.pk) | Q(pk__in=group.attempts.values("pk"))).update(points=hundredths)
    if correct is None:
        verdicts.leave_open(group, "Its graders differ, and a third must settle it.")
    _keep_as_label(markings[0].attempt, deciding, correct, points)
    return True


def _keep_as_label(
    attempt: Attempt, deciding: Sequence[Marking], correct: bool | None, points: float | None
) -> None:
    revision, fatal = attempt.held_to, [step for marking in deciding for step in marking.fatal_steps]
    facts = {
        "project_id": attempt.question.project_id,
        "label": f"{attempt.question.label[:170]}/{attempt.pk}",
        "statement": revision.posed,
        "reference": revision.reference,
        "marking_guide": revision.marking_guide,
        "steps": steps_in(attempt),
        "correct": correct,
        "points": points,
        "first_wrong_step": min(fatal, default=None) if correct is False else None,
        "recoverable_steps": sorted({step for marking in deciding for step in marking.recoverable_steps}),
        "comment": "\n\n".join(marking.comment for marking in deciding if marking.comment),
        "written_by": attempt.model.name,
        "labelled_by": "members of the project",
    }
    LabelledProof.objects.update_or_create(attempt=attempt, defaults=facts)


def to_grade(member: Member) -> dict[str, QuerySet[Attempt]]:
    """By what each proof needs next. The order hides which model wrote it."""
    proofs = (
        gradable_proofs(member)
        .not_stale()
        .filter(question__state__in=IN_PLAY, needs_grading=False)
        .order_by("question__number", "answer_key", "pk")
    )
    marks = Marking.objects.filter(attempt=OuterRef("pk"))
    apart = (
        marks.values("attempt")
        .annotate(low=Min("points"), high=Max("points"))
        .filter(Q(high__gte=F("low") + WIDE_GAP) | Q(low__lt=PASS_MARK, high__gte=PASS_MARK))
    )
    ungraded = proofs.filter(~Exists(marks), points=None)
    once = proofs.alias(graders=Subquery(marks.values("attempt").annotate(n=Count("id")).values("n"))).filter(
        graders=1
    )
    return {
        "undecided": ungraded.filter(outcome=Outcome.UNDECIDED),
        "differing": proofs.filter(Exists(apart), ~Exists(marks.filter(settles=True))),
        "once": once.filter(~Exists(marks.filter(grader=member.user_id))),
        "by-models": ungraded.exclude(outcome=Outcome.UNDECIDED),
    }
