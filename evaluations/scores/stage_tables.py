"""The tables of one stage."""

from collections.abc import Callable
from typing import NamedTuple

from evaluations.scores import caveats
from evaluations.scores.leaderboard import Comparison, Leaderboard, Range, Score, frontier
from evaluations.scores.sheet import Entry, Scoresheet
from evaluations.scores.values import NOTHING, count, counted, measure, percent, range_column, text_column
from problembook.money import DOLLAR
from problembook.tables import Column, Table, Value

_USUAL_KS = (1, 2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, 200, 500)


class Outlay(NamedTuple):
    name: str
    heading: str
    pattern: str
    of: Callable[[Entry], float | None]


def _dollars(entry: Entry) -> float | None:
    cost = entry.total.mean("cost", "priced")
    return None if cost is None else cost / DOLLAR


OUTLAYS = {
    "cost": Outlay("cost", "US dollars per attempt", "{:.3g}", _dollars),
    "tokens": Outlay(
        "output tokens",
        "Output tokens per attempt",
        "{:,.0f}",
        lambda e: e.total.mean("output_tokens", "metered"),
    ),
    "size": Outlay("model size", "Billions of parameters", "{:g}", lambda entry: entry.parameters),
}


def leaderboard(sheet: Scoresheet, board: Leaderboard) -> Table:
    scores: dict[str, Callable[[Score], Range | None]] = {
        "Accuracy": lambda score: score.accuracy,
        "95% interval": lambda score: score.interval,
    }
    if board.k > 1:
        scores[f"pass@{board.k}"] = lambda score: _pass_at(score, board.k)
        scores["Majority vote"] = lambda score: score.majority
    scores["When answered"] = lambda score: score.when_answered
    rows = [
        [
            Value(score.entry.label + (" (with tools)" if board.round.tools else "")),
            _ranks(board.ranks(score)),
            count(len(score.shares), entry=score.entry.id, times="0+"),
            *(percent(figure(score), entry=score.entry.id) for figure in scores.values()),
        ]
        for score in board.scores
    ]
    columns = [text_column("Model"), Column("Rank", ["Best rank", "Worst rank"]), Column("Questions")]
    notes = [
        "Scores are per cent, and unanswered attempts count as not correct.",
        *["A score is a range where attempts failed or are undecided."] * bool(board.round.total.open),
        *caveats.of_rows(board),
        *caveats.of_stage(sheet, board.round),
    ]
    return Table(
        "leaderboard", f"{board.round.name}: leaderboard", [*columns, *map(range_column, scores)], rows, notes
    )


def _pass_at(score: Score, k: int) -> Range | None:
    return score.pass_curve[k - 1] if k <= len(score.pass_curve) else None


def _ranks(ranks: tuple[int, int] | None) -> Value:
    return Value("–".join(map(str, dict.fromkeys(ranks))), ranks) if ranks else Value(NOTHING, [None, None])


def conclusion(pair: Comparison) -> str:
    if not pair.questions:
        return "they share no question"
    said = f"{pair.winner.entry.label} is ahead" if pair.winner else "they cannot be told apart"
    on_all = pair.questions == len(pair.first.shares) == len(pair.second.shares)
    return said if on_all else f"{said} on the {counted(pair.questions, 'question')} that both attempted"


def comparisons(sheet: Scoresheet, board: Leaderboard) -> Table:
    rows = []
    for pair in board.comparisons:
        both = {"entry": pair.first.entry.id, "other": pair.second.entry.id}
        said = conclusion(pair)
        rows.append(
            [
                Value(pair.first.entry.label),
                Value(pair.second.entry.label),
                Value(said if pair.winner else said.capitalize()),
                count(pair.questions, **both),
                percent(pair.lead if pair.questions else None, **both),
                Value("< 0.001" if pair.p < 0.001 else f"{pair.p:.3f}", [pair.p], both)
                if pair.questions
                else Value(NOTHING, [None]),
            ]
        )
    columns = [
        *map(text_column, ("Model", "Against", "Conclusion")),
        Column("Questions"),
        range_column("Lead"),
    ]
    note = (
        "Accuracy is compared question by question, at the 5% level for each pair. Failed and undecided "
        "attempts count against whichever model leads."
    )
    return Table(
        "comparisons", f"{board.round.name}: paired comparisons", [*columns, Column("p")], rows, [note]
    )


def _by_model(board: Leaderboard, column: Callable[[str], Column]) -> list[Column]:
    return [column(score.entry.label) for score in board.scores]


def histogram(sheet: Scoresheet, board: Leaderboard) -> Table:
    counted = {score.entry.id: score.entry.histogram(board.round.runs) for score in board.scores}
    rows = [
        [
            Value(str(times), [times]),
            *(count(own[times], entry=key, times=times) for key, own in counted.items()),
        ]
        for times in range(board.round.runs + 1)
    ]
    title = f"{board.round.name}: questions solved x times of {board.round.runs}"
    notes = ["Failed and undecided runs are not counted as correct."] * bool(board.round.total.open)
    return Table("histogram", title, [text_column("Correct runs"), *_by_model(board, Column)], rows, notes)


def pass_at_k(sheet: Scoresheet, board: Leaderboard) -> Table:
    most = max((len(score.pass_curve) for score in board.scores), default=1)
    rows = [
        [Value(str(k), [k]), *(percent(_pass_at(score, k), entry=score.entry.id) for score in board.scores)]
        for k in sorted({most, *(k for k in _USUAL_KS if k < most)})
    ]
    note = "The chance, in per cent, that at least one of k runs is correct, estimated without bias."
    columns = [text_column("k"), *_by_model(board, range_column)]
    return Table("pass-at-k", f"{board.round.name}: pass@k", columns, rows, [note])


def subjects(sheet: Scoresheet, board: Leaderboard) -> Table:
    def accuracy(score: Score, subject: str, questions: set[int]) -> Value:
        return percent(score.accuracy_on(questions), entry=score.entry.id, subject=subject)

    asked = set(board.round.asked)
    rows = [
        [
            Value(subject),
            count(len(questions & asked), stage=board.round.id, step="asked", subject=subject),
            *(accuracy(score, subject, questions) for score in board.scores),
        ]
        for subject, questions in sheet.subjects.items()
        if questions & asked
    ]
    columns = [text_column("Subject"), Column("Questions"), *_by_model(board, range_column)]
    note = "In per cent. A question counts under each of its subjects."
    return Table("subjects", f"{board.round.name}: accuracy by subject", columns, rows, [note])


def outlay_points(board: Leaderboard, outlay: Outlay) -> dict[int, tuple[float, float]]:
    """Outlay and accuracy of the ranked models for which both are known."""
    known = ((score, outlay.of(score.entry)) for score in board.ranked)
    return {score.entry.id: (spent, score.accuracy.low) for score, spent in known if spent is not None}


def efficiency(sheet: Scoresheet, board: Leaderboard) -> Table:
    best: dict[int, list[str]] = {score.entry.id: [] for score in board.ranked}
    for name, outlay in OUTLAYS.items():
        points = outlay_points(board, outlay)
        for key in (key for key, point in points.items() if point in frontier(points.values())):
            best[key].append(name)
    rows = [
        [
            Value(score.entry.label),
            Value(", ".join(best[score.entry.id]) or NOTHING, [", ".join(best[score.entry.id])]),
            percent(score.accuracy, entry=score.entry.id),
            *(measure(each.of(score.entry), each.pattern, entry=score.entry.id) for each in OUTLAYS.values()),
        ]
        for score in board.ranked
    ]
    columns = [text_column("Model"), text_column("On the frontier of"), range_column("Accuracy")]
    note = "A model is on a frontier if no other does as well for less. Judges' calls are not counted."
    title = f"{board.round.name}: score against cost, tokens and size"
    return Table(
        "efficiency", title, [*columns, *(Column(each.heading) for each in OUTLAYS.values())], rows, [note]
    )
