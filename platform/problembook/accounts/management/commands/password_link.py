from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from problembook.accounts import two_factor
from problembook.accounts.models import User
from problembook.accounts.passwords import password_link_path
from problembook.commands import SiteCommand
from problembook.projects import events


class Command(SiteCommand):
    help = "Print a link with which someone sets a new password. It works once, for three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument(
            "--reset-two-factor", action="store_true", help="also turn off their two-factor sign-in"
        )

    def handle(self, *, email: str, reset_two_factor: bool, **options: Any) -> None:
        user = User.objects.filter(email__iexact=email, is_active=True).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        if reset_two_factor:
            two_factor.reset(user, by=None)
            self.say(f"{user} can now sign in without a code, and was signed out everywhere.")
        events.record("account.password-link-made", user, by=None)
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + password_link_path(user))
