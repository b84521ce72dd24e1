"""Recovery with no mail server: an administrator hands over a link."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from problembook.accounts.models import User


def password_link_path(user: User) -> str:
    """Works once, for three days."""
    arguments = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=arguments)
