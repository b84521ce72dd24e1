from typing import Any

from django import template
from django.template import Context

from problembook.operations import health

register = template.Library()


@register.inclusion_tag("evaluations/worker_banner.html", takes_context=True)
def worker_banner(context: Context) -> dict[str, Any]:
    """For administrators and organisers always, and for other members while the project's calls wait."""
    request = context["request"]
    member, is_administrator = (
        getattr(request, "member", None),
        getattr(request.user, "is_administrator", False),
    )
    if not (is_administrator or member) or health.worker_state() != health.DOWN:
        return {}
    in_charge = is_administrator or (member and member.organises)
    return {
        "shown": in_charge or (member and member.project.calls.all().moving().exists()),
        "is_administrator": is_administrator,
    }
