"""Which charts a scoresheet gives. Each function returns None if there is nothing to draw."""

from math import nan

from evaluations.scores import charts
from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Entry, Scoresheet, Tally
from evaluations.scores.stage_tables import Outlay, outlay_points


def _look(entry: Entry) -> charts.Look:
    return charts.Look(entry.label, entry.order)


def funnel(sheet: Scoresheet) -> charts.Chart | None:
    bars = [
        charts.Bar(f"After {s.round.name}", len(s.unsolved), len(s.unresolved), len(s.unattempted))
        for s in sheet.funnel
    ]
    start = charts.Bar("At the start", len(sheet.questions))
    return charts.Funnel("Unsolved questions after each stage", (start, *bars)) if bars else None


def heat_map(sheet: Scoresheet) -> charts.Chart | None:
    def share(cell: Tally | None) -> float:
        return nan if cell is None or cell.open == cell.runs else 100 * cell["correct"] / cell.runs

    entries = {
        (entry.label, stage.name): {key: share(cell) for key, cell in entry.attempted.items()}
        for stage, entry in sheet.entries.values()
        if entry.attempted
    }
    if not entries:
        return None
    first = {key: place for place, step in enumerate(sheet.steps) for key in step.first_solved}
    order = sorted(
        sheet.questions,
        key=lambda key: (
            first.get(key, len(sheet.steps)),
            -sum(own[key] for own in entries.values() if own.get(key, 0) > 0),
        ),
    )
    return charts.HeatMap(
        "The share of correct runs, by question and model",
        tuple(entries),
        tuple(sheet.questions[key].label for key in order),
        tuple(tuple(own.get(key, nan) for key in order) for own in entries.values()),
    )


def pass_at_k(board: Leaderboard) -> charts.Chart | None:
    lines = tuple((_look(score.entry), tuple(score.pass_curve)) for score in board.ranked)
    several = any(len(curve) > 1 for _, curve in lines)
    return charts.Curves(f"{board.round.name}: pass@k", lines) if several else None


def histogram(board: Leaderboard) -> charts.Chart | None:
    counts = tuple((_look(score.entry), score.entry.histogram(board.round.runs)) for score in board.ranked)
    title = f"{board.round.name}: questions by their number of correct runs"
    return charts.Histogram(title, counts) if counts and board.round.runs > 1 else None


def against(board: Leaderboard, outlay: Outlay) -> charts.Chart | None:
    known = outlay_points(board, outlay)
    points = tuple(
        charts.Point(_look(score.entry), *known[score.entry.id], score.interval)
        for score in board.ranked
        if score.entry.id in known
    )
    title = f"{board.round.name}: accuracy against {outlay.name}"
    return charts.Frontier(title, outlay.heading, points) if points else None
