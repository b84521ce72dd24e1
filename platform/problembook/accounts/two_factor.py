"""Two-factor sign-in, by an authenticator app or a recovery code."""

from io import BytesIO

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from cryptography.fernet import InvalidToken
from django.db import transaction

from problembook import encryption
from problembook.accounts.models import User
from problembook.accounts.sessions import end_sessions
from problembook.errors import Refusal
from problembook.projects import events


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def build_totp_svg(self, url: str) -> str:
        """On white, or no phone could read it from a dark page."""
        import segno  # Few processes ever draw one.

        svg = BytesIO()
        segno.make_qr(url).save(svg, kind="svg", light="white", omitsize=True)
        return svg.getvalue().decode()

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return encryption.decrypt(encrypted_text)
        except InvalidToken:
            raise Refusal(
                "The site's secret key has changed, so your code cannot be checked. "
                "Ask an administrator to reset your two-factor sign-in."
            ) from None


@transaction.atomic
def reset(user: User, *, by: User | None) -> None:
    """For someone who has lost both their phone and their recovery codes."""
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise Refusal(f"{user} does not use two-factor sign-in.")
    end_sessions(user)  # The lost phone may be signed in.
    events.record("account.two-factor-reset", user, by=by)
