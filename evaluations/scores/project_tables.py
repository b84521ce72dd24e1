"""The tables that span a project's stages. Stages stand side by side, and are never pooled."""

from collections.abc import Iterable

from evaluations.scores import caveats
from evaluations.scores.leaderboard import Score, compare
from evaluations.scores.sheet import Entry, Round, Scoresheet, Tally
from evaluations.scores.stage_tables import conclusion
from evaluations.scores.values import NOTHING, count, counted, measure, text_column
from problembook.tables import Column, Table, Value

OUTCOMES = ("answered", "correct", "undecided", "failed")


def settings(sheet: Scoresheet) -> Table:
    texts = map(text_column, ("Stage", "Model", "Provider", "Model id", "Weights", "Effort", "Tools"))
    rows = [
        [
            *(Value(text or NOTHING, [text]) for text in _described(stage, entry)),
            measure(entry.max_tokens, "{:,}"),
            measure(entry.parameters, "{:g}"),
            measure(stage.runs, "{}"),
        ]
        for stage, entry in sheet.entries.values()
    ]
    numbers = map(Column, ("Token limit", "Size (billions)", "Runs"))
    return Table("settings", "Model settings", [*texts, *numbers], rows)


def _described(stage: Round, entry: Entry) -> list[str]:
    effort = entry.effort or ("default" if entry.max_tokens else "")
    return [stage.name, entry.label, entry.provider, entry.model_id, entry.weights, effort, stage.tools]


def totals(sheet: Scoresheet) -> Table:
    headings = ("Questions", "Runs", *map(str.capitalize, OUTCOMES), "Solved", "Solved at least twice")
    rows = [
        [
            Value(stage.name),
            Value(entry.label),
            count(len(entry.attempted), entry=entry.id, times="0+"),
            count(entry.total.runs, entry=entry.id, standing="ended"),
            *(count(entry.total[name], entry=entry.id, standing=name) for name in OUTCOMES),
            *(count(len(entry.solves(n)), entry=entry.id, times=f"{n}+", standing="correct") for n in (1, 2)),
        ]
        for stage, entry in sheet.entries.values()
    ]
    notes = [
        f"{stage.name}: {' '.join(own)}" for stage in sheet.rounds if (own := caveats.of_stage(sheet, stage))
    ]
    columns = [text_column("Stage"), text_column("Model"), *map(Column, headings)]
    return Table("totals", "Runs and solved questions, by stage and model", columns, rows, notes)


def funnel(sheet: Scoresheet) -> Table:
    headings = ("Questions", "Solved in it", "First solved in it", "Solved so far", "Solved at least twice")
    rows = [
        [
            Value(step.round.name),
            count(len(step.round.asked), stage=step.round.id, step="asked"),
            count(len(step.round.correct), stage=step.round.id, standing="correct"),
            count(len(step.first_solved), stage=step.round.id, step="first", standing="correct"),
            count(
                len(sheet.questions) - len(step.unsolved),
                stage=step.round.id,
                step="solved",
                standing="correct",
            ),
            count(len(step.solved_twice), stage=step.round.id, step="twice", standing="correct"),
            count(len(step.unsolved), stage=step.round.id, step="unsolved"),
            count(len(step.unresolved), stage=step.round.id, step="unresolved"),
            count(len(step.unattempted), stage=step.round.id, step="unattempted"),
        ]
        for step in sheet.funnel
    ]
    note = (
        "A question is solved if any attempt of any model so far is correct, so this is no model's score. "
        "Unresolved questions are unsolved ones that have failed or undecided attempts. Those not attempted "
        "have no attempt on their present statement."
    )
    rest = ("Unsolved after", "Of these, unresolved", "Of these, not attempted")
    columns = [text_column("Stage"), *map(Column, (*headings, *rest))]
    return Table("funnel", "Unsolved after each stage", columns, rows, [note])


def questions(sheet: Scoresheet, shown: Iterable[int] | None = None) -> Table:
    standing = dict.fromkeys(sheet.questions, "not attempted")
    if sheet.steps:
        last = sheet.steps[-1]
        standing |= dict.fromkeys(last.unsolved - last.unattempted, "unsolved")
        standing |= dict.fromkeys(last.unresolved, "unresolved")
    standing |= {key: step.round.name for step in sheet.funnel for key in step.first_solved}
    rows = [
        [
            Value(sheet.questions[key].label, behind={"question": sheet.questions[key].number}),
            Value(standing[key]),
            *(
                _correct_of_runs(
                    entry.attempted.get(key), entry=entry.id, question=sheet.questions[key].number
                )
                for _, entry in sheet.entries.values()
            ),
        ]
        for key in (sheet.questions if shown is None else shown)
    ]
    names = [f"{entry.label}, {stage.name}" for stage, entry in sheet.entries.values()]
    columns = [Column(name, [f"{name}: {part}" for part in ("correct", "open", "runs")]) for name in names]
    note = "Correct runs out of all runs. A question mark stands for failed or undecided ones."
    title = "Each question, and the stage that first solved it"
    return Table(
        "questions", title, [text_column("Question"), text_column("First solved in"), *columns], rows, [note]
    )


def _correct_of_runs(cell: Tally | None, **behind: object) -> Value:
    if cell is None:
        return Value(NOTHING, [None] * 3)
    text = f"{cell['correct']}/{cell.runs}{'?' if cell.open else ''}"
    return Value(text, [cell["correct"], cell.open, cell.runs], behind)


def cross(sheet: Scoresheet, first: int, second: int) -> Table:
    """Any two entries, of one stage or of two."""
    (stage, ours), (other_stage, theirs) = sheet.entries[first], sheet.entries[second]
    common = ours.attempted.keys() & theirs.attempted.keys()
    names = [
        entry.label if stage is other_stage else f"{entry.label} ({own.name})"
        for own, entry in (sheet.entries[first], sheet.entries[second])
    ]
    sides = [{"1+": common & entry.solves(), "0": common - entry.solves()} for entry in (ours, theirs)]
    words = {"1+": "solved", "0": "did not solve"}
    rows = [
        [
            Value(f"{names[0]} {words[times]}"),
            *(
                count(len(own & other), entry=first, times=times, other=second, other_times=other_times)
                for other_times, other in sides[1].items()
            ),
        ]
        for times, own in sides[0].items()
    ]
    doubtful = sum(
        any(entry.cells[key].open and not entry.cells[key]["correct"] for entry in (ours, theirs))
        for key in common
    )
    notes = {
        f"Both attempted {counted(len(common), 'question')}.": True,
        f"On {doubtful:,} of these, a model that did not solve it has failed or undecided runs.": doubtful,
        "The two ran in different stages, whose settings and numbers of runs may differ.": stage
        is not other_stage,
        f"In accuracy, {conclusion(compare(Score(ours), Score(theirs)))}.": common,
    }
    columns = [text_column("Questions"), *(Column(f"{names[1]} {verb}") for verb in words.values())]
    title = f"{names[0]} against {names[1]}"
    return Table("cross", title, columns, rows, [note for note, applies in notes.items() if applies])
