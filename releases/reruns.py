"""Stages run on a release since it was frozen, split by split, so that they compare with its own results."""

from dataclasses import replace

from evaluations.results import results_of
from evaluations.scores import stage_tables
from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.sheet import Scoresheet
from problembook.tables import Table
from releases.sources import Split


def with_reruns(split: Split) -> Scoresheet:
    """The frozen stages, and then those run on the release, all on this split's questions."""
    frozen = split.scoresheet
    reruns = split.project.stages.begun().filter(release=split.release.version)
    later = [
        stage
        for key in reruns.exclude(pk__in=[stage.id for stage in frozen.rounds]).values_list("pk", flat=True)
        for stage in results_of(split.project, stage=key).on(frozen.questions).rounds
    ]
    return Scoresheet(frozen.questions, [*frozen.rounds, *later])


def leaderboards(split: Split) -> list[Table]:
    """Those of the stages run on the release."""
    sheet, which = with_reruns(split), "private" if split.held_back else "public"
    tables = [
        stage_tables.leaderboard(sheet, Leaderboard(stage))
        for stage in sheet.rounds
        if stage.release == split.release.version and stage.attempted
    ]
    return [replace(table, title=f"{table.title}, on the {which} split") for table in tables]
