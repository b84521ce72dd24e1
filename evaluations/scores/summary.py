"""A scoresheet as the plain data that the API and `results --json` give."""

from typing import Any

from evaluations.scores import caveats
from evaluations.scores.leaderboard import Leaderboard, Score
from evaluations.scores.sheet import COUNTS, Entry, Scoresheet, Step


def summary(sheet: Scoresheet) -> dict[str, Any]:
    stages = sheet.once("summary", lambda: [_stage(sheet, step) for step in sheet.steps])
    return {"questions": len(sheet.questions), "stages": stages}


def _stage(sheet: Scoresheet, step: Step) -> dict[str, Any]:
    stage, board = step.round, Leaderboard(step.round)
    scores = {score.entry.id: _scores(sheet, board, score) for score in board.scores}
    return {
        "id": stage.id,
        "name": stage.name,
        "questions": len(stage.asked),
        "tools": stage.tools,
        "solved": len(stage.correct),
        "solved_twice_so_far": len(step.solved_twice),
        "unsolved_after": len(step.unsolved),
        "unresolved_after": len(step.unresolved),
        "unattempted_after": len(step.unattempted),
        "notes": caveats.of_stage(sheet, stage) + caveats.of_rows(board),
        "models": [_model(entry, stage.runs) | {"scores": scores.get(entry.id)} for entry in stage.entries],
    }


def _model(entry: Entry, runs: int) -> dict[str, Any]:
    return {
        **{
            name: getattr(entry, name)
            for name in ("id", "name", "settings", "simulated", "weights", "parameters")
        },
        "runs": entry.total.runs,
        **{name: entry.total[name] for name in COUNTS},
        "solved": len(entry.solves()),
        "solved_twice": len(entry.solves(2)),
        "mean_points": None if (points := entry.total.mean("points", "marked")) is None else points / 100,
        "parts_correct": entry.total["parts_correct"],
        "histogram": entry.histogram(runs),
    }


def _scores(sheet: Scoresheet, board: Leaderboard, score: Score) -> dict[str, Any]:
    return {
        "questions": len(score.shares),
        "ranks": board.ranks(score),
        "accuracy": score.accuracy,
        "interval": score.interval,
        "when_answered": score.when_answered,
        "majority_vote": score.majority,
        "pass_at_k": score.pass_curve,
        "by_subject": {
            name: own for name, keys in sheet.subjects.items() if (own := score.accuracy_on(keys))
        },
    }
