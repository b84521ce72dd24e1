"""Runs a model as a verifier over the labelled proofs, so that one can be chosen on evidence."""

import random
import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from evaluations import budgets, calls, consent, stages
from evaluations.models import Budget, Call, LabelledProof, Model, Prompt, Rule, Stage, Trial, TrialVote
from evaluations.progress import Progress, progress_of
from evaluations.proofs import labels, wording
from evaluations.proofs.measures import Case, Measures, measure
from problembook.accounts.models import User
from problembook.bulk import batched
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Project
from questions.answers import Outcome


@transaction.atomic
def start(
    project: Project, *, budget: int, by: User | None, sample: int | None = None, **settings: Any
) -> Trial:
    """`settings` are the trial's fields. Every trial draws the same `sample`, so that they compare."""
    project.lock()
    keys = list(labels.usable(project).values_list("pk", flat=True))
    if not keys:
        raise Refusal("There are no labelled proofs yet. Grade some, or import them.")
    if sample is not None and sample < 1:
        raise Refusal("A trial needs at least one proof.")
    trial = Trial(**settings)
    trial.full_clean(exclude=["stage"])
    models = [trial.model, *filter(None, [trial.meta_judge])]
    for model in models:
        calls.require_callable(model, project)
    number = Trial.objects.filter(stage__project=project).count() + 1
    trial.stage = Stage(project=project, name=f"Verifier trial {number}", state=Stage.State.TRIAL)
    trial.stage.full_clean()
    trial.stage.save()
    trial.save()
    budgets.set_cap(Budget.objects.create(project=project, stage=trial.stage), budget, by=by)
    consent.announce(project, map(consent.address_of, models), by=by)
    keys.sort(key=lambda key: random.Random(key).random())
    for some in batched(keys[:sample], 100):
        proofs = LabelledProof.objects.filter(pk__in=some).select_related("attempt")
        _ask(
            trial,
            trial.model,
            [_opinion_wanted(proof) for proof in proofs for _ in range(trial.verifications)],
        )
    events.record("stage.verifier-tried", trial.stage, by=by)
    return trial


def _opinion_wanted(proof: LabelledProof) -> tuple[TrialVote, str]:
    vote = TrialVote(proof=proof, seal=secrets.token_hex(6))
    return vote, wording.verifier_prompt(
        vote.seal,
        statement=proof.statement,
        reference=proof.reference,
        guide=proof.marking_guide,
        steps=proof.steps,
    )


def _ask(trial: Trial, model: Model, wanted: list[tuple[TrialVote, str]]) -> None:
    usual: dict[str, Any] = {
        "project": trial.stage.project,
        "stage": trial.stage,
        "configuration": model.configuration(),
    }
    for vote, prompt in wanted:
        question = vote.proof.attempt.question_id if vote.proof.attempt else None  # For its authors' consent.
        vote.trial = trial
        vote.call = calls.new_call(
            Call.Purpose.VERIFY, model, Prompt.of(prompt), question_id=question, **usual
        )
    calls.enqueue([vote.call for vote, _ in wanted])
    TrialVote.objects.bulk_create(vote for vote, _ in wanted)


def read_replies() -> int:
    return calls.read_ended(Call.Purpose.VERIFY, _read)


def _read(call: Call) -> None:
    """A failed call says nothing about the verifier, so its vote stays open. A cut-off reply is invalid."""
    if call.response is None:
        return
    vote, reply = TrialVote.objects.select_related("trial").get(call=call.first_id), call.finished_text or ""
    if vote.is_meta:
        vote.outcome, vote.reason, vote.match = (
            Outcome.UNDECIDED,
            reply[-2000:],
            wording.read_match(vote.seal, reply),
        )
    else:
        vote.outcome, vote.reason, vote.first_wrong_step = wording.read_opinion(vote.seal, reply)
    vote.save()
    if vote.trial.meta_judge and not vote.is_meta:
        _compare_reasons(vote.trial, vote.proof)


def _compare_reasons(trial: Trial, proof: LabelledProof) -> None:
    votes = list(trial.votes.filter(proof=proof))
    if trial.meta_judge is None or any(vote.is_meta or not vote.outcome for vote in votes):
        return
    case = _case(proof, votes)
    if case.has_reasons and case.is_right(trial.rule):
        vote = TrialVote(proof=proof, seal=secrets.token_hex(6), is_meta=True)
        opinion = wording.leading_opinion(case.opinions, case.label)
        prompt = wording.meta_prompt(
            vote.seal, statement=proof.statement, steps=proof.steps, label=proof.reasons, opinion=opinion
        )
        _ask(trial, trial.meta_judge, [(vote, prompt)])


def _case(proof: LabelledProof, votes: Iterable[TrialVote]) -> Case:
    opinions = [vote.opinion for vote in votes if not vote.is_meta]
    match = next((vote.match for vote in votes if vote.is_meta), None)
    return Case(bool(proof.correct), proof.first_wrong_step, bool(proof.reasons), opinions, match)


@transaction.atomic
def resume(
    trial: Trial, *, by: User | None, budget: int | None = None, possibly_billed: bool = False
) -> None:
    """Asks again where a call failed. `possibly_billed` is a person's word to risk paying twice."""
    trial.stage.lock()
    if budget is not None:
        budgets.set_cap(trial.stage.budget, budget, by=by)
    latest = {
        call.first_id: call for call in Call.objects.tries_of(trial.votes.filter(outcome="").values("call"))
    }
    Call.objects.bulk_create(
        calls.retry_of(call)
        for call in latest.values()
        if call.state in (Call.State.FAILED, Call.State.INTERRUPTED)
        and (possibly_billed or not call.possibly_billed)
    )
    stages.set_paused(trial.stage, False, by=by)


@dataclass(frozen=True)
class Outcomes:
    trial: Trial
    cases: dict[LabelledProof, Case]  # Those of which every vote is in.
    open: int

    @property
    def measures(self) -> dict[str, Measures]:
        """By rule, the trial's own first. The same votes serve both; only its own is meta-verified."""
        cases, own = list(self.cases.values()), self.trial.rule
        found = {rule: measure(cases, rule) for rule in sorted(Rule.values, key=lambda rule: rule != own)}
        return {
            rule: each if rule == own and self.trial.meta_judge_id else replace(each, meta=None)
            for rule, each in found.items()
        }

    @property
    def mistakes(self) -> list[tuple[LabelledProof, Case]]:
        return [(proof, case) for proof, case in self.cases.items() if not case.is_right(self.trial.rule)]


def outcomes_of(project: Project, *, only: int | None = None) -> list[Outcomes]:
    """Against the labels as they now stand. The verifiers' words are read only for a single trial."""
    trials = Trial.objects.filter(stage__project=project).select_related(
        "stage__budget", "model", "meta_judge"
    )
    trials = trials.filter(pk=only) if only else trials
    proofs = labels.usable(project).defer("statement", "reference", "marking_guide", "steps").in_bulk()
    votes: dict[int, dict[int, list[TrialVote]]] = defaultdict(lambda: defaultdict(list))
    columns = (
        "trial_id",
        "proof_id",
        "is_meta",
        "outcome",
        "first_wrong_step",
        "match",
        *["reason"] * bool(only),
    )
    for row in TrialVote.objects.filter(trial__in=trials).values(*columns):
        if row["proof_id"] in proofs:
            votes[row["trial_id"]][row["proof_id"]].append(TrialVote(**row))
    found = []
    for trial in trials:
        own = votes[trial.pk]
        cases = {
            proofs[key]: _case(proofs[key], cast) for key, cast in own.items() if all(v.outcome for v in cast)
        }
        found.append(Outcomes(trial, cases, len(own) - len(cases)))
    return found


def progress(stage: Stage) -> Progress:
    """Those who run a trial do not know it as a stage."""
    found = progress_of(stage)
    return replace(found, obstacles=[text.replace("the stage", "the trial") for text in found.obstacles])
