"""Judge models take what the rules cannot decide, once per distinct answer. They must be unanimous."""

import secrets

from django.db import transaction

from evaluations import calls
from evaluations.models import AnswerGroup, Call, Grader, Prompt, Stage, Vote
from evaluations.verdicts import queue, settle
from evaluations.wording import JUDGE_VERSION, JUDGED_CHARACTERS, judge_prompt, read_vote
from problembook.errors import Refusal
from problembook.projects.models import Member
from questions.answers import Outcome
from questions.models import Revision, State


def ask_judges(group: AnswerGroup) -> None:
    """The judges' calls are paid from the same budgets as the attempt that first gave this answer."""
    question, attempt = group.question, group.example
    lineup = question.project.lineup
    judges = list(lineup.judge_models.all()) if question.is_in_play or question.state == State.DRAFT else []
    group.votes.all().delete()
    group.state = AnswerGroup.State.JUDGING if judges else AnswerGroup.State.NEEDS_PERSON
    group.why_open = "" if judges else "The rules cannot decide this, and no judge model was asked."
    group.save(update_fields=["state", "why_open"])
    payer = attempt.calls.values_list("payer", flat=True).last() if judges and question.is_draft else None
    for model in judges * lineup.votes:
        seal = secrets.token_hex(6)
        call = calls.new_call(
            Call.Purpose.JUDGE,
            model,
            Prompt.of(_prompt(group, seal)),
            project=question.project,
            question=question,
            stage_id=attempt.stage_id,
            payer_id=payer,
        )
        group.votes.create(call=calls.enqueue([call])[0], seal=seal)


def _prompt(group: AnswerGroup, seal: str) -> str:
    revision, attempt = group.revision, group.example
    # The whole ending, and not only the answer found in it, which the response may have gone on to retract.
    candidate = attempt.response.text[-JUDGED_CHARACTERS:] if attempt.response else ""
    return judge_prompt(
        seal,
        statement=revision.posed,
        reference=revision.reference,
        allowances=_allowances(revision),
        candidate=candidate,
    )


def _allowances(revision: Revision) -> str:
    lines = [f"Also correct: {answer}" for answer in revision.also_accept]
    if revision.tolerance:
        lines.append(f"Tolerance: {revision.tolerance}")
    if revision.variables:
        lines.append(f"The answers need agree only for: {revision.variables}")
    if revision.answer_type not in ("", "judge"):
        lines.append(f"The answer is to be read as: {revision.get_answer_type_display()}")
    return "\n".join(lines)


def count_votes() -> int:
    return calls.read_ended(Call.Purpose.JUDGE, _count)


def _count(call: Call) -> None:
    vote = Vote.objects.filter(call=call.first_id).first()
    if vote is None:  # The group was put to the judges again.
        return
    text = call.finished_text
    vote.outcome, vote.reason = (
        (Outcome.UNDECIDED, call.trouble) if text is None else read_vote(vote.seal, text)
    )
    vote.save()
    group = vote.group
    group.question.lock()
    group.refresh_from_db(fields=["state"])
    votes = list(group.votes.select_related("call__model"))
    outcomes = {each.outcome for each in votes}
    if group.state != AnswerGroup.State.JUDGING or "" in outcomes:
        return
    opinions = "\n\n".join(f"{each.call.model}: {each.outcome}. {each.reason}".strip() for each in votes)
    if outcomes in ({Outcome.CORRECT}, {Outcome.INCORRECT}):
        settle(group, vote.outcome, opinions, grader=Grader.JUDGE, version=JUDGE_VERSION)
    else:
        group.state, group.why_open = (
            AnswerGroup.State.NEEDS_PERSON,
            f"The judges did not settle it.\n\n{opinions}",
        )
        group.save(update_fields=["state", "why_open"])


@transaction.atomic
def ask_again(member: Member) -> int:
    """Puts the answers that wait for a person, and have no verdict at all, to today's judges."""
    if not member.project.lineup.judge_models.exists():
        raise Refusal("Choose a judge model first.")
    groups = list(queue(member.project).filter(outcome="", example__outcome=Outcome.UNDECIDED))
    for group in groups:
        ask_judges(group)
    return len(groups)


def ask_again_for(stage: Stage, *, possibly_billed: bool) -> None:
    """Asks about a stage's answers that no judge has seen and, on a person's word, whose judge broke off."""
    if not stage.project.lineup.judge_models.exists():
        return
    for group in queue(stage.project).filter(
        outcome="", example__stage=stage, example__outcome=Outcome.UNDECIDED
    ):
        asked = Call.objects.tries_of(group.votes.values("call"))
        if not asked or (possibly_billed and any(call.possibly_billed for call in asked)):
            ask_judges(group)
