"""Passes on what the rules cannot decide: to a checker, to people's marks, or to models."""

from django.db import transaction
from django.db.models import QuerySet

from evaluations import checking, judging
from evaluations.models import AnswerGroup, Call, Check, Stage
from evaluations.models.checks import MISSING
from evaluations.proofs.marking import apply_markings
from evaluations.verdicts import queue
from problembook.errors import Refusal
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Kind


def refer(group: AnswerGroup) -> None:
    if group.revision.is_formal:
        checking.ask_checker(group)
    elif not (group.revision.is_prose_proof and apply_markings(group, group.example)):
        judging.ask_models(group)


def _never_decided(groups: QuerySet[AnswerGroup]) -> list[AnswerGroup]:
    open_groups = groups.filter(outcome="", example__outcome=Outcome.UNDECIDED).select_related(
        "revision", "question__project"
    )
    return [group for group in open_groups if judging.panel_for(group)]


@transaction.atomic
def ask_again(member: Member) -> int:
    """Puts what waits for a person, and has no verdict at all, to today's judges, verifiers and checkers."""
    groups = _never_decided(queue(member.project))
    for group in groups:
        judging.ask_models(group)
    asked = len(groups) + checking.check_again(
        Check.objects.filter(revision__question__project=member.project)
    )
    if not asked:
        raise Refusal("There is nobody to ask. Choose a judge model, or for proofs a verifier model.")
    return asked


def unverified(project: Project) -> QuerySet[AnswerGroup]:
    """Proofs in prose that arrived before there were verifiers, and that nobody has graded."""
    return queue(project).filter(
        revision__kind=Kind.PROOF, outcome="", example__outcome=Outcome.UNDECIDED, votes=None
    )


@transaction.atomic
def ask_verifiers(project: Project) -> int:
    project.lock()
    if not project.lineup.verifier_models.exists():
        raise Refusal("Choose a verifier model first.")
    groups = _never_decided(unverified(project))
    for group in groups:
        judging.ask_models(group)
    return len(groups)


def ask_again_for(stage: Stage, *, possibly_billed: bool) -> None:
    """Asks about a stage's answers that no judge has seen and, on a person's word, whose judge broke off."""
    checking.check_again(stage.checks.filter(result=MISSING))
    for group in _never_decided(queue(stage.project).filter(example__stage=stage)):
        asked = Call.objects.tries_of(group.votes.values("call"))
        if not asked or (possibly_billed and any(call.possibly_billed for call in asked)):
            judging.ask_models(group)
