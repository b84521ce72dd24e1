from typing import Any

from django import template
from django.template import Context

from problembook.operations import health

register = template.Library()


@register.inclusion_tag("evaluations/worker_banner.html", takes_context=True)
def worker_banner(context: Context) -> dict[str, Any]:
    """For administrators and organisers always, and for other members while the project's calls wait."""
    request = context.get("request")  # The page for a server error has none.
    member = getattr(request, "member", None)
    is_administrator = getattr(getattr(request, "user", None), "is_administrator", False)
    if not (is_administrator or member) or health.worker_state() != health.DOWN:
        return {}
    is_concerned = member and (member.organises or member.project.calls.all().moving().exists())
    return {"shown": is_administrator or is_concerned, "is_administrator": is_administrator}
