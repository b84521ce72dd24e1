"""What a reader of the numbers must be told."""

from collections.abc import Iterable

from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Entry, Round, Scoresheet

_COUNTED = {
    "reused": "Attempts reused from screening, which selects for wrong answers",
    "carried_over": "Attempts that an organiser let stand after a typo was mended",
    "imported": "Attempts made elsewhere",
    "contaminated": "Attempts made after their question was published, and so possibly contaminated",
    "undecided": "Undecided, and counted neither right nor wrong",
    "failed": "Failed, and counted neither right nor wrong",
    "cheating": "Formal proofs that cheated, and count as incorrect",
    "timed_out": "Formal proofs whose check ran out of time, and so are undecided",
    "not_checked": "Formal proofs that wait for their checker to be installed",
    "by_models": "Verdicts given by models",
    "by_people": "Verdicts given by people",
}


def _names(entries: Iterable[Entry]) -> str:
    return ", ".join(entry.label for entry in entries)


def of_stage(sheet: Scoresheet, stage: Round) -> list[str]:
    adopted = ", ".join(sheet.questions[key].label for key in stage.asked if sheet.questions[key].adopted)
    corrected = ", ".join(sheet.questions[key].label for key in stage.corrected)
    missing = len(stage.asked) * stage.runs * len(stage.entries) - stage.total.runs
    screened = _names(entry for entry in stage.entries if entry.screened)
    judged = _names(entry for entry in stage.entries if entry.judged_itself)
    notes = {
        f"Run only on the questions unsolved before it: {len(stage.asked)}.": stage.only_unsolved,
        f"Run on the revisions of release {stage.release}, and left out of the funnel.": stage.release,
        f"Graded against that release's references. Corrected since: {corrected}.": corrected,
        f"Solvers had tools: {stage.tools}.": stage.tools,
        f"References adopted from the models' answer: {adopted}.": adopted,
        **{f"{text}: {stage.total[name]}.": stage.total[name] for name, text in _COUNTED.items()},
        f"Not made yet, or stale: {missing}.": missing > 0,
        f"Screened these questions, which selects for its wrong answers: {screened}.": screened,
        f"Judged some of its own answers: {judged}.": judged,
        "Simulated models took part.": any(entry.simulated for entry in stage.entries),
    }
    return [note for note, applies in notes.items() if applies]


def of_rows(board: Leaderboard) -> list[str]:
    """Why a leaderboard's rows may not be comparable."""
    entries = [score.entry for score in board.scores]
    unranked = _names(score.entry for score in board.scores if not board.is_ranked(score))
    known = [entry for entry in entries if entry.max_tokens]
    variants = {
        "effort": len({entry.effort for entry in known}),
        "token limit": len({entry.max_tokens for entry in known}),
        "number of runs": len({max(cell.runs for cell in entry.cells.values()) for entry in entries}),
    }
    differing = [name for name, count in variants.items() if count > 1]
    unknown = _names(entry for entry in entries if not entry.max_tokens)
    notes = {
        f"The rows differ in their questions. Attempted fewer, and so not ranked: {unranked}.": unranked,
        f"The rows differ in {' and in '.join(differing)}.": differing,
        f"Run with settings that are not on record: {unknown}.": unknown and len(entries) > 1,
    }
    return [note for note, applies in notes.items() if applies]
