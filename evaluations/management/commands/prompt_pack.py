from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from evaluations import catalogue, prompt_packs, stages
from evaluations.models import Stage
from problembook.commands import SiteCommand, project_named
from problembook.downloads import write_lines


class Command(SiteCommand):
    help = (
        "Write a stage's missing runs as prompts, with no answers. import-attempts takes the responses back."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--stage", required=True, metavar="NAME")
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="- for standard output")
        parser.add_argument(
            "--models", default="", metavar="A,B", help="for a new stage: the models run elsewhere"
        )
        parser.add_argument("--runs", type=int, metavar="N", help="for a new stage")

    def handle(self, *, out: Path, models: str, runs: int, **options: Any) -> None:
        project = project_named(options["project"])
        stage = project.stages.of_solvers().filter(name=options["stage"]).first()
        if stage is None and not models:
            raise CommandError(f"There is no stage {options['stage']!r}. To plan it, name its --models.")
        if stage is None:
            chosen = catalogue.with_external(project, [], models.split(","))
            stage = stages.plan(
                project,
                {"name": options["stage"], "models": chosen, "runs": 1 if runs is None else runs},
                by=None,
            )
        elif _differs(stage, models, runs):
            raise CommandError(
                f"{stage} exists, and has its own models and runs. Leave out --models and --runs."
            )
        pack = prompt_packs.hand_out(stage, by=None)
        write_lines(pack.lines(), out)
        self.say(f"Prompts written: {len(pack.runs)}.")
        if pack.withheld:
            self.say(
                f"Questions left out until their authors agree to their being run elsewhere: {pack.withheld}."
            )


def _differs(stage: Stage, models: str, runs: int | None) -> bool:
    entered = set(stage.entrants.values_list("model__name", flat=True))
    return runs not in (None, stage.runs) or (bool(models) and set(models.split(",")) != entered)
