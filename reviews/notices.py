"""Tells people what has happened: by mail if the site has it, with links and never a question's content."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from problembook.accounts.models import User
from problembook.projects.models import Project
from questions.models import Question
from reviews.models import Notice

logger = logging.getLogger(__name__)

DIGEST_HOUR = 7
RETRY_AFTER = timedelta(minutes=10)


def tell(
    people: Iterable[User],
    project: Project,
    text: str,
    question: Question | None = None,
    *,
    unread: bool = False,
) -> None:
    """`unread` puts it in the inbox too, for news that is not a task there already."""
    due = ((person, _mail_time(person)) for person in set(people))
    Notice.objects.bulk_create(
        Notice(user=person, project=project, question=question, text=text, unread=unread, mail_at=mail_at)
        for person, mail_at in due
        if unread or mail_at
    )


def tell_authors(question: Question, text: str, *, unread: bool = False) -> None:
    tell(
        question.authors.filter(memberships__project=question.project_id),
        question.project,
        text,
        question,
        unread=unread,
    )


def _mail_time(person: User) -> datetime | None:
    if not settings.SENDS_MAIL or person.mail == User.Mail.NEVER:
        return None
    now = timezone.localtime()
    morning = now.replace(hour=DIGEST_HOUR, minute=0, second=0, microsecond=0)
    return now if person.mail == User.Mail.AT_ONCE else morning + timedelta(days=morning <= now)


def send_due_mail() -> int:
    due = list(
        Notice.objects.filter(mail_at__lte=timezone.now())
        .select_related("user", "project", "question")
        .order_by("user", "id")
    )
    for person, group in groupby(due, key=lambda notice: notice.user):
        own = list(group)
        lines = dict.fromkeys(
            f"{notice.project}. {notice}\n{settings.SITE_URL}{_path(notice)}" for notice in own
        )
        footer = f"Choose how often you get mail: {settings.SITE_URL}{reverse('site:account')}"
        try:
            send_mail("Problembook: something needs you", "\n\n".join([*lines, footer]), None, [person.email])
            again = None
        except OSError as error:
            logger.error("Mail could not be sent (%s). Trying again in ten minutes.", type(error).__name__)
            again = timezone.now() + RETRY_AFTER
        Notice.objects.filter(pk__in=[notice.pk for notice in own]).update(mail_at=again)
    return len(due)


def _path(notice: Notice) -> str:
    slug = notice.project.slug
    return (
        reverse("question", args=[slug, notice.question.number])
        if notice.question
        else reverse("inbox", args=[slug])
    )
