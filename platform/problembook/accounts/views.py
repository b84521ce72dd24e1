from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from problembook.accounts.access import administrator_view, signed_in
from problembook.accounts.forms import ProfileForm, TokenForm
from problembook.accounts.models import User
from problembook.accounts.passwords import password_link_path
from problembook.accounts.tokens import issue_token
from problembook.errors import Refusal
from problembook.pages import absolute_url, bound, cleaned, page_of
from problembook.projects import events


def account(request: HttpRequest) -> HttpResponse:
    form = bound(ProfileForm, request, instance=User.objects.get(pk=signed_in(request).pk))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("site:account")
    return render(request, "accounts/account.html", {"form": form, "token_form": TokenForm(prefix="token")})


@require_POST
def token_create(request: HttpRequest) -> HttpResponse:
    secret = issue_token(user=signed_in(request), **cleaned(TokenForm(request.POST, prefix="token")))
    return render(request, "accounts/token.html", {"secret": secret})


@require_POST
def token_revoke(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=pk).delete()
    return redirect("site:account")


@administrator_view
def accounts(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/accounts.html", {"page": page_of(User.objects.all(), request)})


@require_POST
@administrator_view
def toggle_administrator(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    if user == request.user:
        raise Refusal("Ask another administrator, so that the site always keeps one.")
    user.is_administrator = not user.is_administrator
    user.save(update_fields=["is_administrator"])
    events.record("account.role-changed", user, by=signed_in(request), administrator=user.is_administrator)
    return redirect("site:accounts")


@require_POST
@administrator_view
def password_link(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    events.record("account.password-link-made", user, by=signed_in(request))
    link = absolute_url(request, password_link_path(user))
    return render(request, "accounts/password_link.html", {"person": user, "link": link})


@login_not_required
@require_POST
def demo_sign_in(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    auth.login(request, get_object_or_404(User, email=f"{role}@demo.invalid"))
    return redirect("home")
