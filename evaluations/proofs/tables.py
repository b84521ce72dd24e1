"""Trials and agreement, as tables and as plain data."""

from collections.abc import Sequence
from typing import Any

from evaluations.proofs.agreement import Agreement
from evaluations.proofs.measures import Measures, Rate
from evaluations.proofs.trials import Outcomes
from evaluations.scores.values import NOTHING, measure, text_column
from problembook.money import plain_dollars
from problembook.tables import Column, Table, Value


def _rate_column(heading: str) -> Column:
    return Column(heading, [heading, f"{heading} (95% low)", f"{heading} (95% high)"])


def _rate(rate: Rate) -> Value:
    if rate.share is None or rate.interval is None:
        return Value(NOTHING, [None] * 3)
    figures = [round(100 * share, 4) for share in (rate.share, *rate.interval)]
    return Value("{:.1f} ({:.0f}–{:.0f})".format(*figures), figures)


def _percent(share: float | None) -> Value:
    return measure(None if share is None else round(100 * share, 4), "{:.1f}")


def trials_table(trials: Sequence[Outcomes]) -> Table:
    rows = [
        [
            Value(str(each.trial.model)),
            Value(f"{rule} of {each.trial.verifications}"),
            measure(len(each.cases), "{:,}"),
            _rate(found.tpr),
            _rate(found.tnr),
            _percent(found.balanced_f1),
            _rate(found.first_error),
            _percent(found.meta),
            measure(found.invalid, "{:,}"),
            measure(found.tied, "{:,}"),
        ]
        for each in trials
        for rule, found in list(each.measures.items())[: 1 + (each.trial.verifications > 1)]
    ]
    columns = [
        *map(text_column, ("Verifier", "Rule")),
        Column("Proofs"),
        *map(_rate_column, ("TPR", "TNR")),
        Column("Balanced F1"),
        _rate_column("First error"),
        *map(Column, ("Meta-verification", "Invalid", "Tied")),
    ]
    notes = {
        "Per cent, with 95% intervals. Positive means labelled correct.": True,
        "A proof left undecided, by an invalid reply or a tied vote, counts against its class.": True,
        "A dash marks a figure for which the labels lack a class, a first wrong step or reasons.": True,
        "The rows differ in their proofs.": len({frozenset(each.cases) for each in trials}) > 1,
    }
    return Table(
        "verifiers",
        "Verifiers against labelled proofs",
        columns,
        rows,
        [n for n, holds in notes.items() if holds],
    )


def agreement_table(agreements: Sequence[Agreement]) -> Table:
    rows = [
        [
            Value(each.name),
            measure(each.verdicts.of, "{:,}"),
            _rate(each.verdicts),
            measure(each.kappa, "{:z.2f}"),
            _rate(each.first_step),
            measure(each.points_apart, "{:.1f}"),
        ]
        for each in agreements
    ]
    columns = [
        text_column("Between"),
        Column("Proofs"),
        _rate_column("Same verdict"),
        Column("Cohen's kappa"),
    ]
    more = [_rate_column("Same first fatal step"), Column("Points apart")]
    return Table(
        "agreement", "Agreement on proofs", [*columns, *more], rows, ["Per cent, with 95% intervals."]
    )


def _figures(found: Measures) -> dict[str, Any]:
    return {
        "tpr": found.tpr.share,
        "tnr": found.tnr.share,
        "balanced_f1": found.balanced_f1,
        "first_error_accuracy": found.first_error.share,
        "meta_verification": found.meta,
        "invalid": found.invalid,
        "tied": found.tied,
    }


def trial_data(outcomes: Outcomes) -> dict[str, Any]:
    trial = outcomes.trial
    return {
        "id": trial.pk,
        "model": trial.model.name,
        "verifications": trial.verifications,
        "rule": trial.rule,
        "proofs": len(outcomes.cases),
        "open": outcomes.open,
        "spent": plain_dollars(trial.stage.budget.spent),
        **{rule: _figures(found) for rule, found in outcomes.measures.items()},
    }
