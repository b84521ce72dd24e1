from typing import Any

from django.core.management import CommandParser

from evaluations import catalogue, lineups
from evaluations.finishing import mention_unverified
from evaluations.models import Rule
from problembook.commands import SiteCommand, dollars_argument, project_named
from problembook.money import format_dollars


class Command(SiteCommand):
    help = "Show or choose which models screen, judge and review, and the project's budget."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument(
            "--budget", type=dollars_argument, metavar="USD", help="the cap on all the project's calls"
        )
        for duty in lineups.DUTIES:
            parser.add_argument(f"--{duty.replace('_', '-')}", metavar="A,B")
        parser.add_argument(
            "--wrong-needed", type=int, metavar="N", help="wrong screening answers needed to submit"
        )
        parser.add_argument("--votes", type=int, metavar="N", help="votes per judge")
        parser.add_argument("--verifications", type=int, metavar="N", help="of each proof, by each verifier")
        parser.add_argument("--rule", choices=Rule.values, help="how verifications decide")

    def handle(self, **options: Any) -> None:
        project = project_named(options["project"])
        choices = {
            name: options[name]
            for name in ("budget", "wrong_needed", "votes", "verifications", "rule")
            if options[name] is not None
        }
        for duty in lineups.DUTIES:
            if options[duty] is not None:
                choices[duty] = catalogue.models_named(options[duty].split(","))
        lineup = lineups.set_lineup(project, choices, by=None) if choices else project.lineup
        self.stdout.write(f"budget: {'none' if lineup.budget is None else format_dollars(lineup.budget)}")
        for duty in lineups.DUTIES:
            self.stdout.write(
                f"{duty.replace('_', ' ')}: {', '.join(map(str, getattr(lineup, duty).all())) or 'none'}"
            )
        self.stdout.write(f"verifications: {lineup.verifications}, {lineup.rule}")
        mention_unverified(lineup.project, self.say)
