from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from problembook.commands import SiteCommand
from problembook.projects.invitations import first_organiser_invitation
from problembook.serving import WebServer


class Command(SiteCommand):
    help = "Serve the site, with a worker beside it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the local network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="where workers are run on their own")
        parser.add_argument(
            "--no-first-link", action="store_true", help="keep the first organiser's link out of a log"
        )

    def handle(self, *, host: str, port: int, no_worker: bool, no_first_link: bool, **options: Any) -> None:
        server = WebServer(host, port)
        self.say(f"Problembook is at {server.url}/ and keeps its data in {settings.DATA}")
        if not no_first_link and (invitation := first_organiser_invitation()):
            self.say(
                f"Create the first organiser with this one-time link:\n\n  {server.url}{invitation.path}\n"
            )
        server.run(with_worker=not no_worker)
