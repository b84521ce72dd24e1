from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import reauthentication_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from problembook.accounts.models import User


def signed_in(request: HttpRequest | Request) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise PermissionDenied("Only the site's administrators can do that.")


def confirmed_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """First asks for the password or a code, unless one was given in the last few minutes."""
    checked: Callable[..., HttpResponse] = reauthentication_required(view)
    return checked


def administrator_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        require_administrator(signed_in(request))
        return view(request, **kwargs)

    return checked
