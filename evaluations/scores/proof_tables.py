"""A stage's tables about proofs. They have no rows if it has no such question."""

from evaluations.scores.leaderboard import Leaderboard, Range
from evaluations.scores.sheet import Entry, Scoresheet, Tally
from evaluations.scores.values import count, measure, percent, range_column, text_column
from problembook.tables import Column, Table, Value

_CHECKS = {
    "correct_by_checker": "Proved",
    "check_failed": "Failed",
    "cheating": "Cheating",
    "timed_out": "Timed out",
    "checker_error": "Checker error",
    "not_checked": "No checker",
}
_GRADES = {
    "by_people": "Graded by people",
    "correct_by_people": "Correct, by people",
    "by_models": "Graded by models",
    "correct_by_models": "Correct, by models",
    "undecided": "Undecided",
}


def checked(sheet: Scoresheet, board: Leaderboard) -> Table:
    entries = [score.entry for score in board.scores if any(board.round.total[name] for name in _CHECKS)]
    rows = [
        [Value(entry.label), *(count(entry.total[name], entry=entry.id, standing=name) for name in _CHECKS)]
        for entry in entries
    ]
    note = "Failed and cheating proofs are incorrect. The last three kinds are undecided."
    columns = [text_column("Model"), *map(Column, _CHECKS.values())]
    return Table("checks", f"{board.round.name}: machine-checked proofs", columns, rows, [note])


def in_prose(sheet: Scoresheet, board: Leaderboard) -> Table:
    proofs = {key: item for key, item in sheet.questions.items() if item.kind == "proof"}
    only_proofs = {"subject": "Kind: proof"} if len(proofs) < len(sheet.questions) else {}

    def row(entry: Entry) -> list[Value]:
        cells = {key: cell for key, cell in entry.attempted.items() if key in proofs}
        total, behind = Tally.of(cells.values()), {"entry": entry.id, **only_proofs}
        asked = sum(cell.runs * proofs[key].parts for key, cell in cells.items())
        open_parts = total["parts_undecided"] + sum(
            cell["failed"] * proofs[key].parts for key, cell in cells.items()
        )
        parts = (
            Range(total["parts_correct"] / asked, (total["parts_correct"] + open_parts) / asked)
            if asked
            else None
        )
        points = total.mean("points", "marked")
        return [
            Value(entry.label),
            *(count(total[name], standing=name, **behind) for name in _GRADES),
            measure(None if points is None else points / 100, "{:.1f}", standing="by_people", **behind),
            percent(parts, **behind),
        ]

    rows = [row(score.entry) for score in board.scores if proofs.keys() & score.shares.keys()]
    columns = [
        text_column("Model"),
        *map(Column, (*_GRADES.values(), "Mean points")),
        range_column("Subquestions"),
    ]
    note = (
        "A person's grade replaces the verifier models'. Points, out of 7, come from people alone, and so "
        "cover only the proofs that they graded. Subquestions are graded by rules, and given in per cent."
    )
    return Table("proofs", f"{board.round.name}: proofs in prose", columns, rows, [note])
