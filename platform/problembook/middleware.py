"""Forms are sent through htmx, so that a refusal or an expired login leaves what was typed in the page."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied, RequestDataTooBig, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from problembook.errors import Refusal
from problembook.limits import MINUTE, TooManyRequests
from problembook.tabular import UnreadableFile


def from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def notice(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def refused(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if from_script(request):
        return notice(message, status)
    return render(request, "refused.html", {"message": message}, status=status)


def told_to_wait(request: HttpRequest, excess: TooManyRequests) -> HttpResponse:
    response = refused(request, str(excess), 429)
    response["Retry-After"] = excess.seconds
    return response


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if from_script(request):
            return notice("You are signed out. Sign in again in another tab; this page keeps your text.", 401)
        return super().handle_no_permission(request, view_func)


def too_much_text() -> str:
    limit = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20
    return f"That is too much text to send at once: the limit is {limit:g} MiB. Shorten it."


class TooMuchTextMiddleware(MiddlewareMixin):
    """Reads a form before the CSRF check, which would answer with a bare 400. The API reads its own."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        try:
            if not getattr(view, "csrf_exempt", False):
                request.POST  # noqa: B018
        except RequestDataTooBig:
            request.POST = QueryDict()  # Or it would be read again.
            return refused(request, too_much_text(), 413)
        return None


class StayOnPageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        match exception:
            case TooManyRequests():
                return told_to_wait(request, exception)
            case Refusal() | UnreadableFile():
                message, status = str(exception), 409
            case ValidationError():
                message, status = " ".join(exception.messages), 400
            case PermissionDenied():
                message, status = str(exception) or "You may not do that.", 403
            case _:
                return None
        return refused(request, message, status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 429 and "Retry-After" not in response:  # allauth's do not say how long.
            response = told_to_wait(request, TooManyRequests(MINUTE))
        add_never_cache_headers(response)  # Pages hold unpublished mathematics.
        if from_script(request) and isinstance(response, HttpResponseRedirect):
            response.status_code, response["HX-Redirect"] = 200, response.url
        return response
