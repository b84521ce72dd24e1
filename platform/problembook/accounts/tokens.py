"""Personal API tokens."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, throttling
from rest_framework.request import Request

from problembook.accounts.models import Token, User
from problembook.limits import Limit, client_address, guarded
from problembook.projects import events


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(*, user: User, name: str) -> str:
    """Returns the secret, which cannot be recovered later."""
    secret = f"pb_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    events.record("account.token-made", user, by=user)
    return secret


def revoke_token(token: Token) -> None:
    token.delete()
    events.record("account.token-revoked", token.user, by=token.user)


def _token_for(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        self.request = request
        return super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = guarded(self.request, "token", key, _token_for)
        if token is None:
            raise exceptions.AuthenticationFailed("This token is unknown or was revoked.")
        return token.user, token


class ApiThrottle(throttling.BaseThrottle):
    """Counts by person, however many tokens they hold, and by address where there is no person."""

    def allow_request(self, request: Request, view: Any) -> bool:
        who = request.user.pk or client_address(request)
        Limit(f"api:{who}", settings.API_REQUESTS_PER_MINUTE).spend()
        return True


class TokenSchema(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.TokenAuthentication"
    priority = 1
