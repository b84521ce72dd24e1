"""What a reader of the numbers must be told."""

from collections.abc import Iterable

from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Round, Scoresheet
from evaluations.scores.values import counted

# What is counted, and what is said of one and of several.
_COUNTED = {
    "reused": ("attempt", "was|were", "reused from screening, which selects for wrong answers"),
    "carried_over": ("attempt", "was|were", "left standing by an organiser after a typo was mended"),
    "imported": ("attempt", "was|were", "made elsewhere and imported"),
    "contaminated": ("attempt", "was|were", "made after publication, and so may be contaminated"),
    "undecided": ("undecided answer", "is|are", "counted as neither right nor wrong"),
    "failed": ("failed attempt", "is|are", "counted as neither right nor wrong"),
    "cheating": ("formal proof", "is|are", "counted as incorrect for cheating"),
    "timed_out": ("formal proof", "is|are", "undecided because the checker ran out of time"),
    "not_checked": ("formal proof", "is|are", "waiting for a checker to be installed"),
    "by_models": ("verdict", "was|were", "given by models"),
    "by_people": ("verdict", "was|were", "given by people"),
}


def _sentence(number: int, noun: str, verbs: str, rest: str) -> str:
    return f"{counted(number, noun)} {verbs.split('|')[number != 1]} {rest}."


def _listed(names: Iterable[str]) -> str:
    *others, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def of_stage(sheet: Scoresheet, stage: Round) -> list[str]:
    adopted = _listed(sheet.questions[key].label for key in stage.asked if sheet.questions[key].adopted)
    corrected = _listed(sheet.questions[key].label for key in stage.corrected)
    missing = len(stage.asked) * stage.runs * len(stage.entries) - stage.total.runs
    screened = _listed(entry.label for entry in stage.entries if entry.screened)
    judged = _listed(entry.label for entry in stage.entries if entry.judged_itself)
    asked = counted(len(stage.asked), "question")
    notes = {
        f"This stage ran only on the {asked} that earlier stages left unsolved.": stage.only_unsolved,
        f"This stage ran on the revisions of release {stage.release}, outside the funnel.": stage.release,
        f"It is graded by that release's references, since corrected for {corrected}.": corrected,
        f"Solvers had tools: {stage.tools}.": stage.tools,
        f"The models' own answer was adopted as the reference for {adopted}.": adopted,
        **{_sentence(stage.total[name], *words): stage.total[name] for name, words in _COUNTED.items()},
        _sentence(missing, "attempt", "is|are", "missing: not made, or made on an earlier statement"): missing
        > 0,
        f"These questions were screened by {screened}, which selects for wrong answers.": screened,
        f"Some answers of {judged} were judged by the model that gave them.": judged,
        "Simulated models took part.": any(entry.simulated for entry in stage.entries),
    }
    return [note for note, applies in notes.items() if applies]


def of_rows(board: Leaderboard) -> list[str]:
    """Why a leaderboard's rows may not be comparable."""
    entries = [score.entry for score in board.scores]
    unranked = _listed(
        f"{score.entry.label} attempted {len(score.shares):,}"
        for score in board.scores
        if not board.is_ranked(score)
    )
    known = [entry for entry in entries if entry.max_tokens]
    variants = {
        "effort": len({entry.effort for entry in known}),
        "token limit": len({entry.max_tokens for entry in known}),
        "number of runs": len({max(cell.runs for cell in entry.cells.values()) for entry in entries}),
    }
    differing = [name for name, count in variants.items() if count > 1]
    unknown = _listed(entry.label for entry in entries if not entry.max_tokens)
    everything = counted(len(board.round.attempted), "question")
    notes = {
        f"Only a model that attempted all {everything} is ranked; {unranked}.": unranked,
        f"The rows differ in {' and in '.join(differing)}.": differing,
        f"The settings of {unknown if known else 'these models'} are not on record.": unknown
        and len(entries) > 1,
    }
    return [note for note, applies in notes.items() if applies]
