"""Threads on a question."""

import re

from django.db import transaction

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects.models import Member
from questions.models import Question
from reviews import notices
from reviews.models import Comment


@transaction.atomic
def comment(question: Question, *, text: str, by: Member, thread: int | None = None) -> Comment:
    opening = question.comments.filter(pk=thread, thread=None).first() if thread else None
    if thread and opening is None:
        raise Refusal("That thread is not on this question.")
    mentioned = _mentioned(text, list(User.objects.filter(memberships__project=by.project)))
    involved = (
        {each.author for each in (opening, *opening.replies.all())}
        if opening
        else set(question.authors.all())
    )
    for people, news in (
        (mentioned, "You were mentioned."),
        (involved - mentioned, "There is a new comment."),
    ):
        members = User.objects.filter(
            pk__in=[person.pk for person in people - {by.user}], memberships__project=by.project
        )
        notices.tell(members, by.project, news, question, unread=True)
    return question.comments.create(thread=opening, author=by.user, text=text)


def _mentioned(text: str, people: list[User]) -> set[User]:
    """An @ and a whole name, or a surname that only one member has."""
    surnames = [person.name.rpartition(" ")[2].casefold() for person in people]
    return {
        person
        for person, surname in zip(people, surnames, strict=True)
        for name in (person.name, surname if surnames.count(surname) == 1 else person.name)
        if re.search(rf"(?<!\w)@{re.escape(name)}(?!\w)", text, re.IGNORECASE)
    }
