"""How far a project's graders of proofs agree."""

from dataclasses import dataclass
from statistics import fmean

from evaluations import verdicts
from evaluations.models import Grader, Marking, Vote
from evaluations.proofs.measures import Rate, kappa
from evaluations.proofs.wording import Opinion, decision, leading_opinion
from problembook.projects.models import Project
from questions.answers import Outcome


@dataclass(frozen=True)
class Agreement:
    name: str
    verdicts: Rate
    kappa: float | None
    first_step: Rate
    points_apart: float | None = None


def agreement(project: Project) -> list[Agreement]:
    """Between each proof's first two graders, and between people and the verifier models."""
    independent: dict[int, list[Marking]] = {}
    for marking in Marking.objects.filter(attempt__question__project=project, settles=False).defer("comment"):
        independent.setdefault(marking.attempt_id, []).append(marking)
    pairs = [(own[0], own[1]) for own in independent.values() if len(own) > 1]
    between_people = _agreement(
        "Two graders",
        [(a.passes, b.passes) for a, b in pairs],
        [(a.first_wrong_step, b.first_wrong_step) for a, b in pairs],
        fmean(abs(a.points - b.points) for a, b in pairs) if pairs else None,
    )
    return [each for each in (between_people, _with_verifiers(project)) if each.verdicts.of]


def _agreement(
    name: str,
    passes: list[tuple[bool, bool]],
    steps: list[tuple[int | None, int | None]],
    points_apart: float | None = None,
) -> Agreement:
    same_step = Rate.among(a == b for a, b in steps if a and b)
    return Agreement(name, Rate.among(a == b for a, b in passes), kappa(passes), same_step, points_apart)


def _with_verifiers(project: Project) -> Agreement:
    labelled = project.labelled_proofs.exclude(attempt=None).exclude(correct=None)
    labels = {
        (question, key): (bool(correct), step)
        for question, key, correct, step in labelled.values_list(
            "attempt__question", "attempt__answer_key", "correct", "first_wrong_step"
        )
    }
    votes = Vote.objects.filter(group__in=verdicts.current_groups(project).filter(grader=Grader.PERSON))
    opinions: dict[tuple[int, str], list[Opinion]] = {}
    for question, key, outcome, step in votes.values_list(
        "group__question", "group__key", "outcome", "first_wrong_step"
    ):
        opinions.setdefault((question, key), []).append(Opinion(outcome, "", step))
    passes, steps = [], []
    for place in labels.keys() & opinions.keys():
        outcome = decision([opinion.outcome for opinion in opinions[place]], project.lineup.rule)
        if outcome != Outcome.UNDECIDED:
            passes.append((labels[place][0], outcome == Outcome.CORRECT))
            steps.append((labels[place][1], leading_opinion(opinions[place], outcome).first_wrong_step))
    return _agreement("People and the verifier models", passes, steps)
