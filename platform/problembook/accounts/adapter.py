from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from problembook.projects.invitations import remembered_invitation


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return remembered_invitation(request.session) is not None

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if "logged_" not in template:  # The header already says who is signed in.
            super().add_message(request, level, template, *args, **kwargs)
