from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from problembook.commands import SiteCommand, project_named
from problembook.downloads import write_lines
from releases import exports


class Command(SiteCommand):
    help = "Write the accepted questions as they stand."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--format", required=True, choices=exports.FORMATS)
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="- for standard output")
        parser.add_argument(
            "--with-answers", action="store_true", help="include answers, solutions and references"
        )

    def handle(self, *, project: str, out: Path, with_answers: bool, **options: Any) -> None:
        export = exports.export(project_named(project), with_answers=with_answers, by=None)
        write_lines(export.lines(), out)
        self.say(f"Accepted questions written: {export.questions.count()}.")
        if not with_answers:
            self.say("The answers and solutions were left out. --with-answers includes them.")
