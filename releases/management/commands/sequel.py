from typing import Any

from django.core.management import CommandParser

from problembook.commands import SiteCommand, project_named
from releases.sequels import start_sequel, untried


class Command(SiteCommand):
    help = "Start a project from an earlier one's settings and unsolved questions, with their authors."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the new project's short name")
        parser.add_argument("--project", required=True, metavar="SLUG", help="the earlier project")
        parser.add_argument("--name", help="the new project's full name")

    def handle(self, *, slug: str, project: str, name: str | None, **options: Any) -> None:
        earlier = project_named(project)
        started = start_sequel(earlier, name=name or slug, slug=slug, by=None)
        self.say(f"Created the project {started.slug}. Questions brought along: {started.questions.count()}.")
        if count := untried(earlier).count():
            self.say(f"No stage has attempted {count} of them as they stand, so those may not be hard.")
