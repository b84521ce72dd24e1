from allauth.account.adapter import get_adapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST

from problembook.accounts import connections, deletion, two_factor
from problembook.accounts.access import administrator_view, confirmed_view, signed_in
from problembook.accounts.forms import DeletionForm, ProfileForm, TokenForm
from problembook.accounts.models import User
from problembook.accounts.passwords import password_link_path
from problembook.accounts.tokens import issue_token, revoke_token
from problembook.errors import Refusal
from problembook.pages import absolute_url, bound, cleaned, page_of, submitted
from problembook.projects import events


def account(request: HttpRequest) -> HttpResponse:
    form = bound(ProfileForm, request, instance=User.objects.get(pk=signed_in(request).pk))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("site:account")
    context = {
        "form": form,
        "token_form": TokenForm(prefix="token"),
        "connections": connections.connections_of(signed_in(request)),
        "has_two_factor": Authenticator.objects.filter(user=request.user).exists(),
    }
    return render(request, "accounts/account.html", context)


@confirmed_view
def personal_data(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = bound(DeletionForm, request, user=user)
    if submitted(form, lambda _: deletion.delete_account(user)):
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("account_login")
    return render(request, "accounts/data.html", {"form": form, "obstacles": deletion.obstacles(user)})


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    # `confirmed_view` would resume the request through htmx, which would take the file for a page.
    if get_adapter().is_reauthentication_required(app=""):
        return redirect("site:personal-data")
    events.record("account.data-downloaded", user, by=user)
    return JsonResponse(
        import_string(settings.PERSONAL_DATA)(user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="problembook-data.json"'},
    )


@require_POST
@confirmed_view
def token_create(request: HttpRequest) -> HttpResponse:
    secret = issue_token(user=signed_in(request), **cleaned(TokenForm(request.POST, prefix="token")))
    return render(request, "accounts/token.html", {"secret": secret})


@require_POST
def token_revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(get_object_or_404(signed_in(request).tokens, pk=pk))
    return redirect("site:account")


@administrator_view
def accounts(request: HttpRequest) -> HttpResponse:
    protected = Exists(Authenticator.objects.filter(user=OuterRef("pk")))
    people = User.objects.filter(is_active=True).annotate(has_two_factor=protected)
    return render(request, "accounts/accounts.html", {"page": page_of(people, request)})


@require_POST
@administrator_view
@confirmed_view
def toggle_administrator(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk, is_active=True)
    if user == request.user:
        raise Refusal("Ask another administrator, so that the site always keeps one.")
    user.is_administrator = not user.is_administrator
    user.save(update_fields=["is_administrator"])
    events.record("account.role-changed", user, by=signed_in(request), administrator=user.is_administrator)
    return redirect("site:accounts")


@require_POST
@administrator_view
@confirmed_view
def password_link(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk, is_active=True)
    events.record("account.password-link-made", user, by=signed_in(request))
    link = absolute_url(request, password_link_path(user))
    return render(request, "accounts/password_link.html", {"person": user, "link": link})


@require_POST
@administrator_view
@confirmed_view
def two_factor_reset(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    two_factor.reset(user, by=signed_in(request))
    messages.success(request, f"{user} can now sign in without a code, and was signed out everywhere.")
    return redirect("site:accounts")


@login_not_required
@require_POST
def demo_sign_in(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    auth.login(request, get_object_or_404(User, email=f"{role}@demo.invalid"))
    return redirect("home")
