from django.shortcuts import get_object_or_404

from problembook.projects.models import Member
from questions.models import Question, QuestionQuerySet
from questions.states import require_author


def _fetch(questions: QuestionQuerySet, number: int) -> Question:
    return get_object_or_404(questions.select_related("revision", "working_copy"), number=number)


def listed_question(member: Member, number: int) -> Question:
    """For a page that shows its statement and nothing that reveals its answer."""
    return _fetch(member.project.questions.listed_to(member), number)


def visible_question(member: Member, number: int) -> Question:
    return _fetch(member.project.questions.visible_to(member), number)


def own_question(member: Member, number: int) -> Question:
    question = visible_question(member, number)
    require_author(question, member)
    return question
