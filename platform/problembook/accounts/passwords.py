"""A forgotten password is replaced through a link, which comes by mail or from an administrator."""

import logging
from typing import Any

from allauth.account import views
from allauth.account.forms import ResetPasswordForm, UserTokenForm, default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.core import context
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.limits import guarded
from problembook.projects import events

logger = logging.getLogger(__name__)


def password_link_path(user: User) -> str:
    """Works once, for three days."""
    arguments = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=arguments)


def mail_password_link(user: User) -> None:
    """Someone who has only ever signed in elsewhere gets no link: their mailbox was never a way in."""
    link = settings.SITE_URL + password_link_path(user) if user.has_usable_password() else ""
    text = render_to_string("account/password_mail.txt", {"link": link, "site": settings.SITE_URL})
    try:
        send_mail("Problembook: your password", text, None, [user.email])
    except OSError as error:
        logger.error("A password link could not be mailed (%s).", type(error).__name__)
        raise Refusal("The mail could not be sent. Try later, or ask an administrator for a link.") from None
    if link:
        events.record("account.password-link-mailed", user, by=None)


class ForgottenForm(ResetPasswordForm):  # type: ignore[misc]
    """Answers alike whether or not the address has an account."""

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest, **kwargs: Any) -> None:
        if user := User.objects.filter(email__iexact=self.cleaned_data["email"], is_active=True).first():
            mail_password_link(user)


class LinkForm(UserTokenForm):  # type: ignore[misc]
    def is_valid(self) -> bool:
        check = super().is_valid
        return bool(guarded(context.request, "password-link", self.data["key"], lambda _: check()))


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    return views.password_reset(request) if settings.SENDS_MAIL else render(request, "account/forgotten.html")
