"""Puts what allauth does to an account on record, and clears up after a deletion."""

from typing import Any

from allauth.account import signals as account
from allauth.account.internal.flows.login import record_authentication
from allauth.mfa import signals as mfa
from allauth.mfa.models import Authenticator
from allauth.socialaccount import signals as social
from allauth.socialaccount.models import SocialLogin
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from problembook.accounts.connections import fill_in_orcid
from problembook.accounts.models import User
from problembook.accounts.sessions import end_sessions
from problembook.operations import database
from problembook.projects import events
from problembook.projects.models import Event

_KINDS = {
    account.user_signed_up: "account.created",
    account.password_set: "account.password-set",
    account.password_changed: "account.password-changed",
    account.password_reset: "account.password-reset",
    mfa.authenticator_reset: "account.recovery-codes-replaced",
}


@receiver(list(_KINDS))
def record_change(signal: Signal, user: User, **_: Any) -> None:
    events.record(_KINDS[signal], user, by=user)


@receiver(account.user_signed_up)
def count_as_confirmed(request: HttpRequest, user: User, **_: Any) -> None:
    """allauth does not count a password that was chosen just now as one that was given."""
    if user.has_usable_password():
        record_authentication(request, user, "password")


@receiver(account.user_logged_in)
def record_sign_in(user: User, sociallogin: SocialLogin | None = None, **_: Any) -> None:
    how = {"provider": sociallogin.account.provider} if sociallogin else {}
    events.record("account.signed-in", user, by=user, **how)
    if sociallogin:
        fill_in_orcid(sociallogin.account)


@receiver(social.social_account_added)
def record_connection(sociallogin: SocialLogin, **_: Any) -> None:
    user = sociallogin.user
    events.record("account.connected", user, by=user, provider=sociallogin.account.provider)
    fill_in_orcid(sociallogin.account)


@receiver(mfa.authenticator_added)
def record_two_factor_on(request: HttpRequest, user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        events.record("account.two-factor-turned-on", user, by=user)
        end_sessions(user, sparing=request.session.session_key)  # They never gave a code.


@receiver(mfa.authenticator_removed)
def record_two_factor_off(user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        events.record("account.two-factor-turned-off", user, by=user)


@receiver(mfa.authenticator_used)
def record_recovery(user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.RECOVERY_CODES:
        events.record("account.recovery-code-used", user, by=user)


@receiver(mfa.authentication_failed)
def record_wrong_code(user: User, **_: Any) -> None:
    """Whoever typed it may well know the password."""
    events.record("account.wrong-code-given", user, by=None)


@events.reacts_to("account.deleted", "question.deleted")
def leave_no_copy(subject: object, event: Event) -> None:
    transaction.on_commit(database.erase_traces, robust=True)
