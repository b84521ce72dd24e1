"""Narrows a list of questions, for the page and the API alike."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Case, Q, QuerySet, When

from questions.models import Kind, Question, State, reveals_to, shown


def tags_by_question(questions: QuerySet[Question]) -> dict[int, list[str]]:
    return dict(questions.prefetch_related(None).values_list("pk", shown("tags")))


class QuestionFilter(filters.FilterSet):  # type: ignore[misc]
    search = filters.CharFilter(label="Search", method="matching")
    state = filters.ChoiceFilter(label="State", choices=State.choices, empty_label="any")
    kind = filters.ChoiceFilter(label="Kind", choices=Kind.choices, empty_label="any", method="of_kind")
    tag = filters.CharFilter(label="Subject", method="tagged")
    mine = filters.BooleanFilter(label="Only mine", method="authored", widget=forms.CheckboxInput)

    def matching(self, questions: QuerySet[Question], name: str, words: str) -> Any:
        questions = questions.alias(
            title=Case(When(reveals_to(self.request.member), then=shown("title"))),
            statement=shown("statement"),
        )
        for word in words.split()[:10]:
            questions = questions.filter(
                Q(label__icontains=word) | Q(title__icontains=word) | Q(statement__icontains=word)
            )
        return questions

    def of_kind(self, questions: QuerySet[Question], name: str, kind: str) -> Any:
        return questions.alias(kind=shown("kind")).filter(kind=kind)

    def tagged(self, questions: QuerySet[Question], name: str, tag: str) -> Any:
        wanted = tag.casefold()
        tagged = [
            pk for pk, tags in tags_by_question(questions).items() if wanted in ",".join(tags).casefold()
        ]
        return questions.filter(pk__in=tagged)

    def authored(self, questions: QuerySet[Question], name: str, only_mine: bool) -> Any:
        return questions.filter(authors=self.request.user) if only_mine else questions
