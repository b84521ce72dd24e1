from typing import Any

from django.conf import settings
from django.core.management import CommandError

from problembook.commands import SiteCommand
from problembook.projects.invitations import first_organiser_invitation


class Command(SiteCommand):
    help = "Print the one-time link that creates the first organiser. Earlier ones stop working."

    def handle(self, **options: Any) -> None:
        if not (invitation := first_organiser_invitation()):
            raise CommandError("The site has an administrator. For a lost password, use `password-link`.")
        self.stdout.write(settings.SITE_URL + invitation.path)
