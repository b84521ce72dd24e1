from typing import Any

from django import template
from django.utils.safestring import SafeString

from problembook.projects.models import Member
from problembook.templatetags.pages import line, markup
from questions.answers import answer_markup
from questions.models import Text

register = template.Library()


@register.filter
def answer(text: str, macros: str = "") -> SafeString:
    return markup(answer_markup(text), macros)


@register.filter
def heading(text: Text) -> str:
    return line(text.heading, text.preamble)


@register.inclusion_tag("questions/own.html", takes_context=True)
def own_questions(context: template.RequestContext) -> dict[str, Any]:
    member: Member = context["request"].member
    own = member.project.questions.filter(authors=member.user).with_text()
    return {"request": context["request"], "questions": own}
