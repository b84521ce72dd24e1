import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.core import context
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from problembook.accounts.models import User
from problembook.limits import MINUTE, TooManyRequests
from problembook.projects.invitations import remembered_invitation

RECENTLY = LOCKED_OUT = 5 * MINUTE


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return remembered_invitation(request.session) is not None

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if "logged_" not in template:  # The header already says who is signed in.
            super().add_message(request, level, template, *args, **kwargs)

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        if code in ("too_many_login_attempts", "rate_limited"):  # allauth would show these with status 200.
            raise TooManyRequests(LOCKED_OUT)
        error: ValidationError = super().validation_error(code, *args)
        return error

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Having just signed in counts, which is all that someone without a password can do."""
        if settings.DEMO:  # Its accounts have no passwords.
            return False
        proofs = get_authentication_records(context.request, context.request.user)
        if any(time.time() - proof["at"] < RECENTLY for proof in proofs):
            return False
        return bool(super().is_reauthentication_required(app=app, **kwargs))

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        again = {"id": "again", "description": "Sign in again", "url": reverse("site:sign-in-again")}
        return super().get_reauthentication_methods(user) or [again]

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("site:account")
