"""The pages of allauth that the site uses."""

from collections.abc import Callable
from typing import Any

from allauth.account import views
from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path
from django.utils.module_loading import import_string
from django.views.generic import RedirectView

from problembook.accounts import connections, passwords


def on_first_use(name: str) -> Callable[..., Any]:
    """A view of allauth's that is slow to import, and that most processes never need."""
    return lambda request: import_string(f"allauth.{name}")(request)


to_account = RedirectView.as_view(pattern_name="site:account")

urlpatterns = [
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("signup/", views.signup, name="account_signup"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/set/", views.password_set, name="account_set_password"),
    path("password/forgotten/", passwords.forgotten, name="account_reset_password"),
    path("password/sent/", views.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/done/",
        views.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("confirm/", views.reauthenticate, name="account_reauthenticate"),
    path("confirm/code/", on_first_use("mfa.base.views.reauthenticate"), name="mfa_reauthenticate"),
    path("code/", login_not_required(on_first_use("mfa.base.views.authenticate")), name="mfa_authenticate"),
    path("two-factor/", to_account, name="mfa_index"),
    path("two-factor/on/", on_first_use("mfa.totp.views.activate_totp"), name="mfa_activate_totp"),
    path("two-factor/off/", on_first_use("mfa.totp.views.deactivate_totp"), name="mfa_deactivate_totp"),
    path(
        "two-factor/codes/",
        on_first_use("mfa.recovery_codes.views.view_recovery_codes"),
        name="mfa_view_recovery_codes",
    ),
    path(
        "two-factor/codes/new/",
        on_first_use("mfa.recovery_codes.views.generate_recovery_codes"),
        name="mfa_generate_recovery_codes",
    ),
    path("with/", to_account, name="socialaccount_connections"),
    path(
        "with/signup/",
        login_not_required(on_first_use("socialaccount.views.signup")),
        name="socialaccount_signup",
    ),
    path("with/<str:provider_id>/start/", connections.start, name="openid_connect_login"),
    path("with/<str:provider_id>/callback/", connections.callback, name="openid_connect_callback"),
]
