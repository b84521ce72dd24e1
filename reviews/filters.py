"""The filters of the question list that need attempts and findings."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from evaluations.results import is_solved
from problembook.projects.models import Member
from questions.filters import QuestionFilter as BasicFilter
from questions.models import IN_PLAY, Question, State, reveals_to
from reviews.models import Finding


def awaits_author(member: Member) -> Q:
    findings = Finding.objects.filter(
        question=OuterRef("pk"), status=Finding.Status.OPEN, for_organisers=False
    ).exclude(kind=Finding.ADOPTED)
    open_doubt = Q(Exists(findings), state__in=(State.SUBMITTED, State.ACCEPTED))
    return Q(pk__in=member.user.questions.values("pk")) & (open_doubt | Q(state=State.CHANGES_REQUESTED))


def awaits_peer(member: Member) -> Q:
    return Q(pk__in=member.user.peer_reviews.filter(advice="").values("question"), state__in=IN_PLAY)


class QuestionFilter(BasicFilter):
    solved = filters.ChoiceFilter(
        label="Solved",
        choices=[("yes", "by some stage"), ("no", "by none")],
        empty_label="any",
        method="by_solved",
    )
    needs_me = filters.BooleanFilter(label="Needs my action", method="needing_me", widget=forms.CheckboxInput)

    def by_solved(self, questions: QuerySet[Question], name: str, choice: str) -> Any:
        return questions.filter(
            reveals_to(self.request.member), is_solved() if choice == "yes" else ~is_solved()
        )

    def needing_me(self, questions: QuerySet[Question], name: str, wanted: bool) -> Any:
        if not wanted:
            return questions
        member: Member = self.request.member
        to_decide = Q(state=State.SUBMITTED) if member.organises else Q()
        return questions.filter(
            awaits_author(member) | awaits_peer(member) | Q(state=State.DRAFT) | to_decide
        )
