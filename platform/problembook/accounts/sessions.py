from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from problembook.accounts.models import User


def end_sessions(user: User, *, sparing: str | None = None) -> None:
    """Django keeps no index of sessions by person, so each one is read."""
    sessions = Session.objects.exclude(pk=sparing).iterator()
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()
