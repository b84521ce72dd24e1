"""Tags and filters that every template has."""

from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from problembook.markup import rendering
from problembook.money import format_dollars

register = template.Library()


@register.filter
def markup(text: str, macros: str = "") -> SafeString:
    return mark_safe(rendering(text, macros).html)


@register.filter
def line(text: str, macros: str = "") -> str:
    """A title, which skips the renderer unless it has LaTeX in it."""
    return markup(text, macros) if "$" in text or "\\" in text else text


@register.filter
def dollars(amount: int | None) -> str:
    return "–" if amount is None else format_dollars(amount)


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds // 60:.0f} min {seconds % 60 // 1:.0f} s"


@register.simple_tag(takes_context=True)
def project_url(context: RequestContext, name: str, *args: Any) -> str:
    """Like `url`, for a page of the current project."""
    return reverse(name, args=[context["request"].member.project.slug, *args])


@register.simple_block_tag(takes_context=True)
def post_form(context: RequestContext, content: str, action: str = "", **attributes: str) -> SafeString:
    """A POST form sent through htmx. Underscores in attribute names become hyphens."""
    request = context["request"]
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" hx-target="body" hx-sync="this:drop"{1}>'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{2}">{3}</form>',
        action or request.get_full_path(),
        format_html_join("", ' {}="{}"', ((k.replace("_", "-"), v) for k, v in attributes.items() if v)),
        get_token(request),
        content,
    )


@register.simple_tag(takes_context=True)
def post_button(
    context: RequestContext, label: str, name: str, *args: Any, look: str = "", confirm: str = ""
) -> SafeString:
    """A button that posts to a view: of the current project, if that view belongs to projects."""
    action = reverse(name, args=args) if name.startswith("site:") else project_url(context, name, *args)
    button = format_html('<button class="{}">{}</button>', look, label)
    return post_form(context, button, action, hx_confirm=confirm, **{"class": "inline"})


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, label: str, name: str, exact: bool = False) -> SafeString:
    """A link that is marked as current on its own page and, unless `exact`, on those below it."""
    url, path = project_url(context, name), context["request"].path
    here = path == url or (path.startswith(url) and not exact)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if here else "false", label)
