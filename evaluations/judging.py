"""Models take what the rules cannot decide, once per distinct answer: judges an answer, verifiers a proof."""

import secrets
from typing import Any

from evaluations import calls
from evaluations.models import AnswerGroup, Call, Grader, Model, Prompt, Vote
from evaluations.proofs.steps import steps_of
from evaluations.proofs.wording import (
    VERIFIER_VERSION,
    Opinion,
    decision,
    leading_opinion,
    read_opinion,
    verifier_prompt,
)
from evaluations.verdicts import leave_open, settle
from evaluations.wording import JUDGE_VERSION, JUDGED_CHARACTERS, judge_prompt
from problembook.projects.models import Project
from questions.answers import Outcome
from questions.models import Kind, Revision

_NO_JUDGE = "The rules cannot decide this, and no judge model was asked."
_NO_VERIFIER = "It arrived while no verifier model was chosen. See Grading → Proofs."


def panel_for(group: AnswerGroup) -> list[Model]:
    """A model for each vote."""
    question, revision = group.question, group.revision
    if revision.is_formal or not (question.is_in_play or question.is_draft):
        return []
    lineup = question.project.lineup
    if revision.is_prose_proof:
        return list(lineup.verifier_models.all()) * lineup.verifications
    return list(lineup.judge_models.all()) * lineup.votes


def ask_models(group: AnswerGroup) -> None:
    """Their calls are paid from the same budgets as the attempt that first gave this answer."""
    question, attempt, panel = group.question, group.example, panel_for(group)
    group.votes.all().delete()
    if not panel:
        leave_open(group, _NO_VERIFIER if group.revision.is_prose_proof else _NO_JUDGE)
        return
    group.state, group.why_open = AnswerGroup.State.JUDGING, ""
    group.save(update_fields=["state", "why_open"])
    links: dict[str, Any] = {
        "project": question.project,
        "question": question,
        "stage_id": attempt.stage_id,
        "payer_id": attempt.calls.values_list("payer", flat=True).last() if question.is_draft else None,
    }
    settings = {model: model.configuration() for model in panel}
    votes = [Vote(group=group, seal=secrets.token_hex(6)) for _ in panel]
    for vote, model in zip(votes, panel, strict=True):
        prompt = Prompt.of(_prompt(group, vote.seal))
        vote.call = calls.new_call(Call.Purpose.JUDGE, model, prompt, configuration=settings[model], **links)
    calls.enqueue([vote.call for vote in votes])
    Vote.objects.bulk_create(votes)


def _prompt(group: AnswerGroup, seal: str) -> str:
    revision, response = group.revision, group.example.response.text if group.example.response else ""
    asked = {"statement": revision.posed, "reference": revision.reference}
    if revision.is_prose_proof:
        return verifier_prompt(seal, **asked, guide=revision.marking_guide, steps=steps_of(response))
    # The whole ending, and not only the answer found in it, which the response may have gone on to retract.
    return judge_prompt(
        seal, **asked, allowances=_allowances(revision), candidate=response[-JUDGED_CHARACTERS:]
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
    unread = Opinion(Outcome.UNDECIDED, call.trouble, None)
    vote.outcome, vote.reason, vote.first_wrong_step = (
        unread if text is None else read_opinion(vote.seal, text)
    )
    vote.save()
    group = vote.group
    group.question.lock()
    group.refresh_from_db(fields=["state"])
    votes = list(group.votes.select_related("call__model"))
    if group.state != AnswerGroup.State.JUDGING or not all(each.outcome for each in votes):
        return
    if group.revision.is_prose_proof:
        _count_verifiers(group, votes, group.question.project.lineup.rule)
    else:
        _count_judges(group, votes)


def recount_verifications(project: Project, rule: str) -> None:
    """From the stored votes, so that no result mixes two rules. People's grades and appeals stand."""
    verified = AnswerGroup.objects.filter(pk__in=Vote.objects.values("group"), revision__kind=Kind.PROOF)
    for question in project.questions.filter(pk__in=verified.values("question")).order_by("pk"):
        question.lock()
        counted = verified.filter(question=question).exclude(grader=Grader.PERSON).exclude(votes__outcome="")
        for group in counted.prefetch_related("votes"):
            _count_verifiers(group, list(group.votes.all()), rule)
            if group.appeal:
                leave_open(group, group.why_open)


def _count_judges(group: AnswerGroup, votes: list[Vote]) -> None:
    opinions = "\n\n".join(f"{each.call.model}: {each.outcome}. {each.reason}".strip() for each in votes)
    if {each.outcome for each in votes} in ({Outcome.CORRECT}, {Outcome.INCORRECT}):
        settle(group, votes[0].outcome, opinions, grader=Grader.JUDGE, version=JUDGE_VERSION)
    else:
        leave_open(group, f"The judges did not settle it.\n\n{opinions}")


def _count_verifiers(group: AnswerGroup, votes: list[Vote], rule: str) -> None:
    outcomes = [vote.outcome for vote in votes]
    outcome = decision(outcomes, rule)
    right, wrong = outcomes.count(Outcome.CORRECT), outcomes.count(Outcome.INCORRECT)
    count = f"Of {len(votes)} verifications, {right} accept it and {wrong} reject it ({rule} rule)."
    if outcome == Outcome.UNDECIDED:
        if group.outcome:  # It was settled under the other rule.
            settle(group, outcome, count, grader=Grader.JUDGE, version=VERIFIER_VERSION)
        leave_open(group, f"The verifiers did not settle it. {count}")
        return
    leading = leading_opinion((Opinion(v.outcome, v.reason, v.first_wrong_step) for v in votes), outcome)
    step = f" The first wrong step is {leading.first_wrong_step}." if leading.first_wrong_step else ""
    settle(
        group, outcome, f"{count}{step}\n\n{leading.reason}", grader=Grader.JUDGE, version=VERIFIER_VERSION
    )
