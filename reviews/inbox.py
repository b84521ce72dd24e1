"""What needs one member. Tasks are derived, so each leaves the inbox when it is done."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from evaluations import verdicts
from evaluations.models import AnswerGroup
from problembook.projects.models import Member
from questions.models import Question, State
from reviews.filters import awaits_author, awaits_peer
from reviews.models import Notice


@dataclass
class Inbox:
    member: Member

    @property
    def own(self) -> QuerySet[Question]:
        return self.member.project.questions.filter(awaits_author(self.member)).select_related("revision")

    @property
    def to_review(self) -> QuerySet[Question]:
        return self.member.project.questions.filter(awaits_peer(self.member)).select_related("revision")

    @property
    def notices(self) -> QuerySet[Notice]:
        return self.member.user.notices.filter(project=self.member.project_id, unread=True).select_related(
            "question"
        )

    @cached_property
    def to_decide(self) -> int:
        return (
            self.member.project.questions.filter(state=State.SUBMITTED).count()
            if self.member.organises
            else 0
        )

    @cached_property
    def to_grade(self) -> int:
        waiting = AnswerGroup.objects.filter(state=AnswerGroup.State.NEEDS_PERSON)
        # Every page shows this, and the first query takes a tenth as long to compose as the second.
        return verdicts.queue_for(self.member).count() if self.member.reviews and waiting.exists() else 0

    @cached_property
    def count(self) -> int:
        """The number of lines in it."""
        tasks = self.member.project.questions.filter(awaits_author(self.member) | awaits_peer(self.member))
        return tasks.count() + self.notices.count() + bool(self.to_decide) + bool(self.to_grade)
