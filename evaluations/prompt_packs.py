"""Hands out a stage's missing runs, with no answers, to be run elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from evaluations import consent
from evaluations.models import Attempt, Stage
from evaluations.slots import Run, missing_runs
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Event
from problembook.tabular import json_line


@dataclass(frozen=True)
class PromptPack:
    stage: Stage
    runs: list[Run]
    withheld: int  # Questions left out, because an author has not agreed.

    def lines(self) -> Iterator[str]:
        """JSON Lines that `import-attempts` takes back once each has a `response`."""
        for run in self.runs:
            yield json_line({"stage": self.stage.name, **address_of(run), "prompt": run.prompt.text}) + "\n"


def address_of(run: Run) -> dict[str, str | int]:
    """The fields by which a response finds its way back to its run."""
    return {
        "question": run.question.label,
        "model": run.entrant.model.name,
        "run": run.number,
        "statement_hash": run.revision.statement_hash,
    }


def open_runs(stage: Stage) -> PromptPack:
    """The runs that have no response and that no worker is seeing to."""
    runs = missing_runs(stage, counting=(Attempt.Status.CANCELLED, *Attempt.BROKEN))
    withheld = consent.withheld((run.question.pk for run in runs), consent.ELSEWHERE)
    return PromptPack(stage, [run for run in runs if run.question.pk not in withheld], len(withheld))


def hand_out(stage: Stage, *, by: User | None) -> PromptPack:
    consent.announce(stage.project, [consent.ELSEWHERE], by=by)
    pack = open_runs(stage)
    if pack.withheld and not pack.runs:
        raise Refusal(
            "No author has agreed yet to their questions being run elsewhere. They are being asked."
        )
    if not pack.runs:
        raise Refusal(
            "Every run of this stage has a response, or is queued here. Cancel the stage to hand those out."
        )
    record_sending(stage, pack.runs, by=by)
    return pack


def record_sending(stage: Stage, runs: list[Run], *, by: User | None) -> None:
    Event.objects.bulk_create(
        Event(
            project=stage.project,
            kind="question.handed-out",
            subject=events.subject_key(question),
            actor=by,
            details={"note": f"To be run elsewhere, for {stage}."},
        )
        for question in {run.question for run in runs}
    )
