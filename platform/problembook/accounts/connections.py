"""Signing in with ORCID or OpenID Connect, and connecting either to an account."""

import logging
from contextlib import suppress
from typing import Any

from allauth.account.internal.flows.reauthentication import STATE_SESSION_KEY as SUSPENDED_REQUEST
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.utils import get_request_param
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST

from problembook.accounts.access import confirmed_view, signed_in
from problembook.accounts.models import User, validate_orcid
from problembook.accounts.providers import providers
from problembook.errors import Refusal
from problembook.middleware import from_script
from problembook.projects import events

logger = logging.getLogger(__name__)


class ConnectionAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "email_taken": "An account has this address already. Sign in to it, and connect %s on its page."
    }

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        user: User = super().populate_user(request, sociallogin, data)
        parts = filter(None, (data.get("first_name"), data.get("last_name")))
        user.name = data.get("name") or " ".join(parts)
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        sociallogin.email_addresses = []  # An account has one address: the one on the sign-up form.

    def get_signup_form_initial_data(self, sociallogin: SocialLogin) -> dict[str, str]:
        return {"name": sociallogin.user.name, "email": sociallogin.user.email}

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        if exception := details.get("exception"):
            logger.error("Signing in with %s failed (%s).", provider.name, type(exception).__name__)
        context = {"message": f"Signing in with {provider.name} was cancelled, or did not work. Try again."}
        raise ImmediateHttpResponse(render(request, "refused.html", context, status=401))


def fill_in_orcid(account: SocialAccount) -> None:
    if providers()[account.provider]["settings"].get("is_orcid"):
        with suppress(ValidationError):
            validate_orcid(account.uid)
            User.objects.filter(pk=account.user_id).update(orcid=account.uid)


def connections_of(user: User) -> list[dict[str, Any]]:
    """Each provider, with the person's account there if it is connected."""
    accounts = {account.provider: account for account in SocialAccount.objects.filter(user=user)}
    return [
        {"id": key, "name": each["name"], "account": accounts.get(key)} for key, each in providers().items()
    ]


def _allauth_view(name: str, request: HttpRequest, provider_id: str) -> HttpResponse:
    """Imported here, so that a site with no provider never loads the protocol."""
    if provider_id not in providers():
        raise Http404
    view = import_string(f"allauth.socialaccount.providers.openid_connect.views.{name}")
    try:
        response: HttpResponse = view(request, provider_id)
    except OSError as error:
        logger.error("%s gave no OpenID configuration (%s).", provider_id, type(error).__name__)
        raise Refusal(f"{provider_id} cannot be reached just now. Try again later.") from None
    return response


@login_not_required
@require_POST
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    connecting = get_request_param(request, "process") == "connect"
    return (confirmed_view(_leave_for) if connecting else _leave_for)(request, provider_id)


def _leave_for(request: HttpRequest, provider_id: str) -> HttpResponse:
    response = _allauth_view("login", request, provider_id)
    if response.status_code != 302 or from_script(request):
        return response
    # The content security policy lets no form lead to another site, not even by a redirect.
    return render(request, "socialaccount/leaving.html", {"url": response["Location"]})


@login_not_required
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _allauth_view("callback", request, provider_id)


def sign_in_again(request: HttpRequest) -> HttpResponse:
    """How someone with neither a password nor a code confirms who they are."""
    posted = request.session.pop(SUSPENDED_REQUEST, None)  # It cannot outlive the session.
    context = {
        "connections": [each for each in connections_of(signed_in(request)) if each["account"]],
        "next": reverse("site:account") if posted else request.GET.get("next", ""),
    }
    return render(request, "socialaccount/again.html", context)


@require_POST
@confirmed_view
def disconnect(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    account = get_object_or_404(SocialAccount, user=user, pk=pk)
    others = SocialAccount.objects.filter(user=user, provider__in=providers()).exclude(pk=pk)
    if not (user.has_usable_password() or others.exists()):
        raise Refusal("This is your only way to sign in. Set a password first.")
    account.delete()
    events.record("account.disconnected", user, by=user, provider=account.provider)
    return redirect("site:account")
