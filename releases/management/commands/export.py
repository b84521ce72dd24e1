from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from evaluations.finishing import finish_grading
from problembook.commands import SiteCommand, project_named
from releases import delivery
from releases.exports import FORMATS, LABELLED_PROOFS, Export, exported
from releases.management.commands.release import add_split_arguments, split_named
from releases.sources import Live


class Command(SiteCommand):
    help = "Write the accepted questions as they stand, or a release."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--format", required=True, choices=FORMATS)
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="- for standard output")
        parser.add_argument(
            "--with-answers", action="store_true", help="include answers, solutions and references"
        )
        add_split_arguments(parser, "its public split, as it was frozen")

    def handle(
        self, *, out: Path, with_answers: bool, release: str | None, private: bool, **options: Any
    ) -> None:
        project = project_named(options["project"])
        source = split_named(project, release, private) or Live(project)
        export = Export(source, options["format"], with_answers)
        delivery.check_destination(export, out)
        finish_grading(project, self.say)
        with exported(export, by=None) as path:
            delivery.deliver(export, path, out)
        if export.format_name != LABELLED_PROOFS:
            self.say(
                f"{'Released' if release else 'Accepted'} questions written: {source.questions.count()}."
            )
        if not with_answers and export.format_name != "results":
            self.say("The answers and solutions were left out. --with-answers includes them.")
