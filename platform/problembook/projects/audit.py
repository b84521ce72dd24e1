"""The audit log: events, as far as the reader may know of them, in words."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import django_filters
from django import forms
from django.conf import settings
from django.db.models import BigIntegerField, Case, CharField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Substr
from django.utils.module_loading import import_string
from django.utils.timezone import localtime

from problembook.money import format_dollars
from problembook.projects.models import Event, Member


@dataclass(frozen=True)
class Subjects:
    """Things of one kind that events are about, and how to name one."""

    rows: QuerySet[Any]
    name: Combinable
    secret: bool = False  # Events about any but these rows are left out.

    @property
    def prefix(self) -> str:
        return f"{self.rows.model._meta.model_name}:"

    def naming(self) -> When:
        key = Cast(Substr(OuterRef("subject"), len(self.prefix) + 1), BigIntegerField())
        named = self.rows.filter(pk=key).order_by().values(known_as=self.name)
        return When(subject__startswith=self.prefix, then=Subquery(named))


def log_for(organiser: Member | None) -> QuerySet[Event]:
    """A project's events, or with no organiser the site's own, newest first. `about` names the subject."""
    subjects: list[Subjects] = import_string(settings.AUDIT_SUBJECTS)(organiser)
    log = Event.objects.filter(project=organiser.project_id if organiser else None).annotate(
        about=Case(*(each.naming() for each in subjects), output_field=CharField())
    )
    secret = Q(*(Q(subject__startswith=each.prefix) for each in subjects if each.secret), _connector=Q.OR)
    if secret:
        log = log.filter(~secret | Q(about__isnull=False))
    return log.select_related("actor").order_by("-id")


def _cap(amount: int | None) -> str:
    return "no cap" if amount is None else format_dollars(amount)


# Only these details are ever shown, so a new kind of event gives nothing away.
_DETAILS: dict[str, Callable[[Any], str]] = {
    "role": "as {}".format,
    "administrator": lambda now: "now an administrator" if now else "no longer an administrator",
    "provider": "with {}".format,
    "address": "for {}".format,
    "revision": "revision {}".format,
    "fields": lambda names: ", ".join(names).replace("_", " "),
    "was": lambda was: f"its checksum was {was}" if isinstance(was, str) else f"from {_cap(was)}",
    "cap": lambda amount: f"to {_cap(amount)}",
    "amount": format_dollars,
    "format": "as {}".format,
    "version": "version {}".format,
    "release": lambda version: version and f"release {version}",
    "questions": lambda numbers: f"questions: {len(numbers) if isinstance(numbers, list) else numbers}",
    "numbers": lambda span: f"numbers {span[0]} to {span[1]}",
    "with_answers": lambda given: "with answers" if given else "without answers",
    "attempts": "attempts: {}".format,
    "file": "to {}".format,
    "with_secret": lambda given: "with the site's secret" if given else "without the site's secret",
    "made_at": lambda moment: f"made on {localtime(datetime.fromisoformat(moment)):%Y-%m-%d at %H:%M}",
}
# Where the kind's own words would read badly. {} is the subject.
_HEADLINES = {
    "member.joined": "{} joined",
    "member.removed": "{} removed from the project",
    "member.role-changed": "{} given a new role",
    "member.agreed": "{} agreed to a provider",
    "member.agreed-to-terms": "{} agreed to the terms",
    "account.signed-in": "{} signed in",
    "project.changed": "Settings changed",
    "account.wrong-code-given": "Wrong two-factor code given for the account of {}",
    "invitation.used": "The first organiser's link was used",
    "stage.verifier-tried": "{} started",
    "release.name-removed": "A deleted account's name removed from a release",
    "site.backed-up": "Backup made",
    "site.restored": "Site restored from a backup, which pauses every stage",
    "verdict.decided": "Verdict given on an answer to question {}",
    "verdict.proof-graded": "Proof graded on question {}",
    "budget.credit-granted": "Credit granted",
}
_EXPORTS = {"attempts": "Attempts", "results": "Results", "labelled-proofs": "Labelled proofs"}
_NOUNS = {"finding": "Finding on question", "account": "Account of"}


def in_words(event: Event) -> str:
    """For an event from `log_for`."""
    details, noun = event.details, event.kind.partition(".")[0]
    named = getattr(event, "about", None)
    about = named or details.get("person") or details.get("name")
    if event.kind == "project.exported":
        headline = f"{_EXPORTS.get(details.get('format'), 'Questions')} exported"
    elif event.kind in _HEADLINES:
        headline = _HEADLINES[event.kind].format(about or event.actor)  # A membership may have ended since.
    else:
        subject = f"{_NOUNS.get(noun, noun.capitalize())} {about}" if about else noun.capitalize()
        headline = f"{subject}: {str(event).replace('two factor', 'two-factor sign-in')}"
    parts = [show(details[name]) for name, show in _DETAILS.items() if name in details]
    if named and event.kind != "question.revised":  # A revision's note may date from the draft.
        parts += [details.get("outcome"), details.get("note") and f"“{details['note']}”"]
    said = "; ".join(filter(None, parts))
    return f"{headline} ({said})" if said else headline


def without_actor(event: Event) -> str:
    """Who did it, where no account did."""
    return "someone unknown" if event.kind == "account.wrong-code-given" else "the site or its command line"


TOPICS = {
    "decisions": r"^(verdict|finding)\.|\.(accepted|rejected|changes-requested|appeal-decided"
    r"|own-verdict-given|screening-waived|old-attempts-kept)$",
    "roles": r"^invitation\.|^member\.(joined|removed)$|\.role-changed$",
    "exports": r"^release\.|\.(exported|handed-out|data-downloaded)$",
    "questions": r"^question\.|\.questions-imported$",
    "spending": r"^(stage|budget|model)\.|\.models-chosen$",
    "accounts": r"^account\.",
    "backups": r"^site\.",
}


def _day(lookup: str, label: str) -> Any:
    return django_filters.DateFilter(
        "at", f"date__{lookup}", label=label, widget=forms.DateInput({"type": "date"})
    )


class EventFilter(django_filters.FilterSet):  # type: ignore[misc]
    topic = django_filters.ChoiceFilter(
        choices=[(name, name) for name in TOPICS], method="on_topic", label="Topic", empty_label="everything"
    )
    by = django_filters.CharFilter("actor__name", "icontains", label="By")
    about = django_filters.CharFilter(method="naming", label="About")
    since = _day("gte", "From")
    until = _day("lte", "To")

    class Meta:
        model = Event
        fields = ["kind"]

    def on_topic(self, log: QuerySet[Event], name: str, topic: str) -> QuerySet[Event]:
        return log.filter(kind__regex=TOPICS[topic])

    def naming(self, log: QuerySet[Event], name: str, words: str) -> QuerySet[Event]:
        return log.filter(Q(about__icontains=words) | Q(details__person__icontains=words))
