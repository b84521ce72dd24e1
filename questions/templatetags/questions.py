from typing import Any

from django import template
from django.utils.safestring import SafeString

from problembook.accounts.models import User
from problembook.projects.models import Member
from problembook.templatetags.pages import line, markup
from questions import names
from questions.answers import answer_markup
from questions.headings import opening_words
from questions.models import Question, reveals_to
from questions.revisions import shown_header

register = template.Library()


register.filter(shown_header)


@register.filter
def answer(text: str, macros: str = "") -> SafeString:
    return markup(answer_markup(text), macros)


@register.simple_tag(takes_context=True)
def heading(context: template.RequestContext, question: Question) -> str:
    """A title can give the answer away, so whoever may not see that gets the opening words."""
    request, text = context["request"], question.text
    if not hasattr(request, "unrevealed"):  # Once for a whole list.
        request.unrevealed = set(
            request.member.project.questions.exclude(reveals_to(request.member)).values_list("pk", flat=True)
        )
    return line(
        opening_words(text.statement) if question.pk in request.unrevealed else text.heading, text.preamble
    )


@register.simple_tag(takes_context=True)
def name(context: template.RequestContext, person: User, question: Question) -> str:
    return names.name_of(person, question, context["request"].member)


@register.simple_tag(takes_context=True)
def byline(context: template.RequestContext, question: Question) -> str:
    """Its authors and its subjects."""
    parts = (names.byline(question, context["request"].member), question.text.tags)
    return " · ".join(", ".join(part) for part in parts if part)


@register.inclusion_tag("questions/own.html", takes_context=True)
def own_questions(context: template.RequestContext) -> dict[str, Any]:
    member: Member = context["request"].member
    own = member.project.questions.filter(authors=member.user).with_text()
    return {"request": context["request"], "questions": own}
