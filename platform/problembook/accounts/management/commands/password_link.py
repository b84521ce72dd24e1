from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from problembook.accounts.models import User
from problembook.accounts.passwords import password_link_path
from problembook.commands import SiteCommand


class Command(SiteCommand):
    help = "Print a link with which someone sets a new password. It works once, for three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **options: Any) -> None:
        user = User.objects.filter(email__iexact=email).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + password_link_path(user))
