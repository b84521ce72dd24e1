from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from problembook.commands import SiteCommand, project_named, read_file
from problembook.tabular import json_line
from questions.files import read_goal_folder, read_questions
from questions.importing import import_questions, plan_import, with_prefix


class Command(SiteCommand):
    help = "Read questions from JSON Lines, JSON, CSV, TSV, XLSX, Parquet, LaTeX or a folder of goals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--accept", action="store_true", help="skip screening and review")
        parser.add_argument("--skip-bad-rows", action="store_true", help="import the rest, and name those")
        parser.add_argument("--id-prefix", default="", metavar="TEXT", help="put before each id")
        parser.add_argument("--preview", action="store_true", help="show what was read, and save nothing")

    def handle(self, *, file: Path, project: str, accept: bool, skip_bad_rows: bool, **options: Any) -> None:
        target = project_named(project)
        read = read_goal_folder(file) if file.is_dir() else read_questions(file.name, read_file(file))
        parsed = with_prefix(read, options["id_prefix"])
        if options["preview"]:
            plan = plan_import(target, parsed)
            for question in plan.new:
                self.stdout.write(json_line({"id": question.label, **question.working_copy.content}))
        else:
            plan = import_questions(target, parsed, by=None, accept=accept, skip_bad_rows=skip_bad_rows)
        for row in plan.bad_rows:
            self.say(f"Bad row, {row.place}: {row.message}")
        if parsed.ignored_columns:
            self.say(f"Ignored: {', '.join(parsed.ignored_columns)}")
        self.say(plan.summary(accepted=accept, saved=not options["preview"]))
