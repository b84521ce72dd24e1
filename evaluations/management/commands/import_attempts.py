from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from evaluations.attempt_files import read_attempts
from evaluations.finishing import finish_grading
from evaluations.importing import import_attempts
from problembook.commands import SiteCommand, project_named, read_file


class Command(SiteCommand):
    help = "Read and grade attempts from JSON Lines, CSV or an Inspect log. All are imported, or none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument(
            "--stage", default="", metavar="NAME", help="for rows that name none, and Inspect logs"
        )
        parser.add_argument("--model", default="", metavar="NAME", help="for rows that name none")
        parser.add_argument(
            "--run", default=1, type=int, metavar="N", help="with --model, for rows that give none"
        )
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rest, and name those")

    def handle(self, *, file: Path, project: str, stage: str, skip_bad_rows: bool, **options: Any) -> None:
        target = project_named(project)
        parsed = read_attempts(
            file.name, read_file(file), stage=stage, model=options["model"], run=options["run"]
        )
        report = import_attempts(target, parsed, by=None, skip_bad_rows=skip_bad_rows)
        finish_grading(target, self.say, own_proofs=False)
        for row in report.bad_rows:
            self.say(f"Skipped {row.place}: {row.message}")
        self.say(report.summary())
