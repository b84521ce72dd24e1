"""Stores verdicts, and lets people decide, overrule and appeal."""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q, QuerySet

from evaluations import calls
from evaluations.models import AnswerGroup, Attempt, Call, Grader, NewVerdicts, Verdict
from problembook.accounts.models import User
from problembook.bulk import save_all
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Question, Revision
from questions.states import require_author

_GRADING_FIELDS = (
    *("status", "silence", "needs_grading", "answer", "answer_key", "verdict", "outcome", "grader"),
    *("check_result", "parts_correct", "parts_undecided"),
)


def give_verdicts(verdicts: Mapping[Attempt, Verdict], gave_up: Collection[Attempt] = ()) -> None:
    """An attempt that gave up stays unanswered, unless someone finds it correct after all."""
    for attempt, verdict in verdicts.items():
        verdict.attempt_id = attempt.pk
    Verdict.objects.bulk_create([verdict for verdict in verdicts.values() if verdict.pk is None])
    for attempt, verdict in verdicts.items():
        attempt.verdict_id, attempt.needs_grading, attempt.check_result = (
            verdict.pk,
            False,
            verdict.check_result,
        )
        if attempt in gave_up and verdict.outcome != Outcome.CORRECT:
            attempt.status, attempt.silence, attempt.outcome = (
                Attempt.Status.UNANSWERED,
                Attempt.Silence.GAVE_UP,
                "",
            )
        else:
            attempt.status, attempt.silence, attempt.outcome = Attempt.Status.ANSWERED, "", verdict.outcome
        attempt.grader = verdict.grader if attempt.outcome in (Outcome.CORRECT, Outcome.INCORRECT) else ""
    save_all(Attempt, verdicts.keys(), _GRADING_FIELDS)
    touched = {attempt.question_id for attempt in verdicts}
    NewVerdicts.objects.bulk_create((NewVerdicts(question_id=pk) for pk in touched), ignore_conflicts=True)


def group_of(attempt: Attempt, revision: Revision) -> AnswerGroup:
    return AnswerGroup.objects.get_or_create(
        question_id=attempt.question_id,
        statement_hash=attempt.statement_hash,
        reference_hash=revision.reference_hash,
        key=attempt.answer_key,
        defaults={"revision": revision, "example": attempt},
    )[0]


def group_if_any(attempt: Attempt) -> AnswerGroup | None:
    return attempt.question.answer_groups.filter(
        statement_hash=attempt.statement_hash,
        reference_hash=attempt.held_to.reference_hash,
        key=attempt.answer_key,
    ).first()


def verdict_from(group: AnswerGroup) -> Verdict:
    shared = (
        "outcome",
        "reason",
        "grader",
        "grader_version",
        "reference_hash",
        "decided_by_id",
        "check_result",
    )
    return Verdict(**{name: getattr(group, name) for name in shared})


def settle(
    group: AnswerGroup,
    outcome: str,
    reason: str,
    *,
    grader: Grader,
    version: str = "",
    by: User | None = None,
) -> None:
    """The caller holds the question's lock."""
    group.state, group.why_open = AnswerGroup.State.DECIDED, ""
    group.outcome, group.reason = outcome, reason
    group.grader, group.grader_version, group.decided_by = grader, version, by
    group.save()
    attempts = group.attempts.filter(needs_grading=False)
    overrules = by or (grader == Grader.CHECKER and outcome != Outcome.UNDECIDED)
    own_to_give = Q(outcome=Outcome.UNDECIDED) | Q(grader=grader)
    covered = list(attempts if overrules else attempts.filter(own_to_give))
    gave_up = {attempt for attempt in covered if attempt.silence}
    give_verdicts({attempt: verdict_from(group) for attempt in covered}, gave_up)


def leave_open(group: AnswerGroup, why: str) -> None:
    group.state, group.why_open = AnswerGroup.State.NEEDS_PERSON, why
    group.save(update_fields=["state", "why_open"])


def may_decide(member: Member, attempt: Attempt) -> bool:
    """Nobody else can read a draft, so its authors decide there what no rule or judge has."""
    question, verdict = attempt.question, attempt.verdict
    left_open = attempt.outcome == Outcome.UNDECIDED or (
        verdict is not None and verdict.grader == Grader.PERSON
    )
    return member.reviews or (left_open and question.is_draft and question.is_editable_by(member))


def locked_group(attempt: Attempt) -> AnswerGroup:
    attempt.question.lock()
    question = attempt.question
    attempt.refresh_from_db(fields=_GRADING_FIELDS)
    if attempt.is_stale:
        raise Refusal("The statement has changed since this attempt, so its verdict no longer counts.")
    if attempt.needs_grading or not attempt.is_gradable:
        raise Refusal("This attempt has no graded answer.")
    group = group_of(attempt, attempt.held_to)
    group.question = question
    return group


@transaction.atomic
def decide(
    attempt: Attempt, *, outcome: str, reason: str, by: Member, seen: int | None = None
) -> AnswerGroup:
    """One decision covers every equal answer. `seen` is the verdict that stood when the page was opened."""
    group = locked_group(attempt)
    if not may_decide(by, attempt):
        raise PermissionDenied("Only organisers and reviewers can overrule a verdict. Authors can appeal.")
    if attempt.points is not None or attempt.markings.exists():
        raise Refusal("People have graded this proof with points. Grade or settle it on its own page.")
    if outcome == Outcome.CORRECT and group.revision.is_formal:
        raise Refusal(
            "Only its checker can accept a formal proof. Have it checked again, with more time if need be."
        )
    if seen not in (None, attempt.verdict_id):
        raise Refusal(
            f"Since you opened this page it was graded {attempt.verdict}. Reload it and look again."
        )
    appealed = bool(group.appeal) and group.state == AnswerGroup.State.NEEDS_PERSON
    group.decided_by_author = group.question.authors.filter(pk=by.user_id).exists()
    settle(group, outcome, reason, grader=Grader.PERSON, by=by.user)
    calls.cancel(Call.objects.filter(vote__group=group))
    events.record("verdict.decided", group, by=by.user, outcome=outcome)
    if appealed or group.decided_by_author:
        kind = "question.appeal-decided" if appealed else "question.own-verdict-given"
        events.record(kind, group.question, by=by.user, note=f"{outcome.capitalize()}. {reason}".strip())
    return group


@transaction.atomic
def appeal(attempt: Attempt, *, reason: str, by: Member) -> None:
    """The verdict stands until a person has looked."""
    require_author(attempt.question, by)
    group = locked_group(attempt)
    group.state, group.appeal = AnswerGroup.State.NEEDS_PERSON, f"The author appeals: {reason}"
    group.save()
    events.record("question.verdict-appealed", group.question, by=by.user, note=reason)


def ask_for_second_opinions(question: Question) -> None:
    """What authors decided in private would otherwise settle equal answers in every stage."""
    own = question.answer_groups.filter(decided_by_author=True)
    own.update(
        state=AnswerGroup.State.NEEDS_PERSON,
        why_open="The question's author decided this while screening. Do you agree?",
    )


def current_groups(project: Project) -> QuerySet[AnswerGroup]:
    """Those of questions in play, whose statement and reference still stand or are a release's."""
    unchanged = Q(
        statement_hash=F("question__revision__statement_hash"),
        reference_hash=F("question__revision__reference_hash"),
    )
    return AnswerGroup.objects.filter(
        unchanged | Q(example__pinned=True), question__in=project.questions.in_play()
    )


def queue(project: Project) -> QuerySet[AnswerGroup]:
    return current_groups(project).filter(state=AnswerGroup.State.NEEDS_PERSON)


def queue_for(member: Member) -> QuerySet[AnswerGroup]:
    """Without the questions that the member has yet to try blind."""
    return queue(member.project).filter(question__in=Question.objects.visible_to(member))
