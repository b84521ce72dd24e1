from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from problembook.commands import SiteCommand
from problembook.projects.models import Project
from problembook.serving import WebServer
from reviews.sample_workshop import create_sample_workshop


class Command(SiteCommand):
    help = "Open a sample workshop with simulated models, in a data folder of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, port: int, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Start the demo with `problembook demo`, which gives it a folder of its own.")
        server = WebServer("127.0.0.1", port)
        if not Project.objects.exists():
            create_sample_workshop()
        self.say(f"The sample workshop is at {server.url}/\nTo start it afresh, delete {settings.DATA}")
        server.run()
