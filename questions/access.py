from django.shortcuts import get_object_or_404

from problembook.projects.models import Member
from questions.models import Question
from questions.states import require_author


def visible_question(member: Member, number: int) -> Question:
    questions = Question.objects.visible_to(member).select_related("project", "revision", "working_copy")
    return get_object_or_404(questions, number=number)


def own_question(member: Member, number: int) -> Question:
    question = visible_question(member, number)
    require_author(question, member)
    return question
