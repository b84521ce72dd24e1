"""Everywhere that a question has gone."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from problembook.projects import events
from questions.models import Question


@dataclass(frozen=True)
class Exposure:
    where: str
    what: str
    last: datetime


def exposure(question: Question) -> list[Exposure]:
    sent = question.calls.filter(sent_at__isnull=False).exclude(address="")
    rows = (
        sent.values_list("address", "purpose")
        .annotate(Count("id"), Max("sent_at"))
        .order_by("address", "purpose")
    )
    found = [
        Exposure(address.removeprefix("https://"), f"{purpose} calls: {count}", last)
        for address, purpose, count, last in rows
    ]
    for event in events.history(question).filter(kind="question.handed-out"):
        found.append(Exposure("A prompt pack, or a run by hand", event.details["note"], event.at))
    for event in events.history(question.project).filter(kind="project.exported"):
        if question.number in event.details["questions"] and event.details.get("format") != "results":
            what = "with its answer" if event.details["with_answers"] else "without its answer"
            found.append(Exposure("An export", what, event.at))
    if question.published_at and question.is_published:
        found.append(Exposure("The public", "in a release", question.published_at))
    return list({(each.where, each.what): each for each in found}.values())
