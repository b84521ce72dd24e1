from collections import Counter
from typing import Any

from django.core.management import CommandError, CommandParser

from evaluations.models import Call
from evaluations.runner.worker import work_until
from problembook.commands import SiteCommand, project_named
from reviews import ai_review
from reviews.models import Review


class Command(SiteCommand):
    help = "Have the review models read each question that lacks a review, within the project's budget."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")

    def handle(self, **options: Any) -> None:
        project = project_named(options["project"])
        ai_review.review_on_demand(project)
        reviews = Review.objects.filter(question__project=project)
        asked = list(reviews.filter(state=Review.State.WAITING).values_list("pk", flat=True))
        moving = project.calls.filter(purpose=Call.Purpose.REVIEW).moving()
        work_until(lambda: not moving.exists(), self.say, purposes=[Call.Purpose.REVIEW])
        states = Counter(reviews.filter(pk__in=asked).values_list("state", flat=True))
        self.say(f"Reviews done: {states[Review.State.DONE]} of {len(asked)}.")
        if unfinished := reviews.filter(pk__in=asked).exclude(state=Review.State.DONE).last():
            cause = unfinished.error or unfinished.model.paused_because or unfinished.call.trouble
            raise CommandError(f"Not every review was done; the same command tries again. {cause}")
