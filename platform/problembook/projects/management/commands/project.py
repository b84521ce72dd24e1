from typing import Any

from django.core.management import CommandParser

from problembook.commands import SiteCommand
from problembook.projects.membership import create_project
from problembook.projects.models import Project


class Command(SiteCommand):
    help = "Create or list projects."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="create a project")
        create.add_argument("slug", help="its short name: letters, digits, hyphens and underscores")
        create.add_argument("--name", help="its full name")
        actions.add_parser("list", help="print each project's short name")

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "list":
            for project in Project.objects.all():
                self.stdout.write(project.slug)
            return
        project = create_project(
            Project(slug=options["slug"], name=options["name"] or options["slug"]), by=None
        )
        self.say(f"Created the project {project.slug}.")
