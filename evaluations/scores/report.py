"""Every table and figure by name: one to download, or all of them for a paper."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from evaluations.scores import charts, figures, project_tables, proof_tables, stage_tables
from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Round, Scoresheet
from problembook.tables import Table

PROJECT_TABLES: dict[str, Callable[[Scoresheet], Table]] = {
    "funnel": project_tables.funnel,
    "totals": project_tables.totals,
    "settings": project_tables.settings,
    "questions": project_tables.questions,
}
STAGE_TABLES: dict[str, Callable[[Scoresheet, Leaderboard], Table]] = {
    "leaderboard": stage_tables.leaderboard,
    "proofs": proof_tables.in_prose,
    "checks": proof_tables.checked,
    "comparisons": stage_tables.comparisons,
    "pass-at-k": stage_tables.pass_at_k,
    "histogram": stage_tables.histogram,
    "subjects": stage_tables.subjects,
    "efficiency": stage_tables.efficiency,
}
PROJECT_FIGURES: dict[str, Callable[[Scoresheet], charts.Chart | None]] = {
    "funnel": figures.funnel,
    "heat-map": figures.heat_map,
}
STAGE_FIGURES: dict[str, Callable[[Leaderboard], charts.Chart | None]] = {
    "pass-at-k": figures.pass_at_k,
    "histogram": figures.histogram,
    **{name: partial(figures.against, outlay=outlay) for name, outlay in stage_tables.OUTLAYS.items()},
}
TABLE_FORMATS = {"csv": "text/csv; charset=utf-8", "tex": "application/x-tex; charset=utf-8"}
FIGURE_FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf"}
_NEED_MANY_RUNS = ("pass-at-k", "histogram")


@dataclass(frozen=True)
class StageReport:
    """The tables and figures that say something about one stage."""

    tables: dict[str, Table]
    figures: dict[str, charts.Chart]


def stage_report(sheet: Scoresheet, stage: Round) -> StageReport:
    return sheet.once(f"report {stage.id}", lambda: _report(sheet, stage))


def _report(sheet: Scoresheet, stage: Round) -> StageReport:
    board = Leaderboard(stage)
    wanted = (name for name in STAGE_TABLES if stage.runs > 1 or name not in _NEED_MANY_RUNS)
    return StageReport(
        {name: table for name in wanted if (table := STAGE_TABLES[name](sheet, board)).rows and board.scores},
        {name: chart for name, make in STAGE_FIGURES.items() if (chart := make(board))},
    )


def table_file(table: Table, file_format: str) -> bytes:
    return (table.csv() if file_format == "csv" else table.latex()).encode()


def main_tables(sheet: Scoresheet) -> list[Table]:
    """What goes with a dataset."""
    boards = [stage_tables.leaderboard(sheet, Leaderboard(stage)) for stage in sheet.rounds]
    overall = [PROJECT_TABLES[name](sheet) for name in ("funnel", "totals", "settings")]
    return [table for table in (*boards, *overall) if table.rows]


def every_file(sheet: Scoresheet) -> Iterator[tuple[str, bytes]]:
    """By path. Each stage has a folder."""
    tables = {name: make(sheet) for name, make in PROJECT_TABLES.items()}
    drawings = {name: chart for name, make in PROJECT_FIGURES.items() if (chart := make(sheet))}
    for place, stage in enumerate(sheet.rounds, 1):
        folder, report = _slug(f"{place} {stage.name}"), stage_report(sheet, stage)
        tables |= {f"{folder}/{name}": table for name, table in report.tables.items()}
        drawings |= {f"{folder}/{name}": chart for name, chart in report.figures.items()}
        for (i, first), (j, second) in combinations(enumerate(stage.entries, 1), 2):
            name = _slug(f"cross {i} {first.name} {j} {second.name}")
            tables[f"{folder}/{name}"] = project_tables.cross(sheet, first.id, second.id)
    for path, table in tables.items():
        yield from ((f"tables/{path}.{suffix}", table_file(table, suffix)) for suffix in TABLE_FORMATS)
    for path, chart in drawings.items():
        yield from ((f"figures/{path}.{suffix}", charts.render(chart, suffix)) for suffix in FIGURE_FORMATS)


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:120]
