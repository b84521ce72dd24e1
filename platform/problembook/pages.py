"""What the page views of every app share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from problembook.errors import Refusal

PAGE_SIZE = 50

Form = TypeVar("Form", bound=forms.BaseForm)
T = TypeVar("T")


def site_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "demo": settings.DEMO,
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
    }


def bound(form_class: type[Form], request: HttpRequest, **kwargs: Any) -> Form:
    """The form filled from a POST, or blank for a GET."""
    if request.method == "POST":
        return form_class(request.POST, request.FILES, **kwargs)
    return form_class(**kwargs)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a small form that has no page of its own on which to show errors."""
    if not form.is_valid():
        raise ValidationError(
            [f"{field.label}: {error}" for field in form for error in field.errors]
            + [str(error) for error in form.non_field_errors()]
        )
    return form.cleaned_data


def submitted(form: Form, save: Callable[[Form], T]) -> T | None:
    """Saves a valid form in a transaction. What `save` objects to is shown on the form, and undone."""
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            return save(form)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    except ValidationError as error:
        for name, errors in error.update_error_dict({}).items():
            form.add_error(name if name in form.fields else None, ValidationError(errors))
    return None


def page_of(items: QuerySet[Any] | Sequence[Any], request: HttpRequest, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def absolute_url(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
