import json
from typing import Any

from django.core.management import CommandParser

from evaluations.finishing import finish_grading
from evaluations.results import results_of
from evaluations.scores.summary import summary
from evaluations.scores.values import percent
from problembook.commands import SiteCommand, project_named
from releases.management.commands.release import add_split_arguments, split_named
from releases.reruns import with_reruns

COLUMNS = ("runs", "answered", "correct", "undecided", "failed", "solved")


class Command(SiteCommand):
    help = "Print what was solved, per stage and model."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--json", action="store_true")
        parser.add_argument(
            "--accepted", action="store_true", help="count accepted questions only, as exports do"
        )
        add_split_arguments(parser, "its public split: the frozen results, and the stages run on it since")

    def handle(self, **options: Any) -> None:
        project = project_named(options["project"])
        split = split_named(project, options["release"], options["private"])
        finish_grading(project, self.say)
        if split:
            sheet = with_reruns(split)
            which = (
                f"the {'private' if split.held_back else 'public'} split of release {split.release.version}"
            )
        else:
            sheet = results_of(project, accepted_only=options["accepted"])
            which = "the accepted ones" if options["accepted"] else "submitted or accepted; see --accepted"
        results = summary(sheet)
        if options["json"]:
            self.stdout.write(json.dumps(results, indent=2))
            return
        self.stdout.write(f"Questions: {results['questions']} ({which})")
        for stage in results["stages"]:
            self.stdout.write(_table(stage))


def _row(model: dict[str, Any]) -> list[str]:
    scores = model["scores"] or {}
    return [
        model["name"] + " (simulated)" * model["simulated"],
        *(str(model[column]) for column in COLUMNS),
        *(percent(scores.get(name)).text for name in ("accuracy", "interval")),
    ]


def _table(stage: dict[str, Any]) -> str:
    rows = [["model", *COLUMNS, "accuracy", "95%"], *map(_row, stage["models"])]
    width = max(len(row[0]) for row in rows)
    lines = [row[0].ljust(width) + "".join(cell.rjust(11) for cell in row[1:]) for row in rows]
    after = (
        f"Unsolved after this stage: {stage['unsolved_after']} "
        f"({stage['unresolved_after']} unresolved, {stage['unattempted_after']} not attempted)"
    )
    return "\n".join(["", stage["name"], *lines, after, *stage["notes"]])
