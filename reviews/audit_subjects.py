"""What the audit log may name. Events about anything else appear without their subject."""

from django.db.models import F, Value
from django.db.models.functions import Coalesce

from evaluations.models import AnswerGroup, Budget, Chat, Model, Stage
from problembook.accounts.models import User
from problembook.projects.audit import Subjects
from problembook.projects.models import Member
from questions.models import Question, State
from reviews.models import Finding


def subjects_for(organiser: Member | None) -> list[Subjects]:
    models = Subjects(Model.objects.all(), F("name"))
    if organiser is None:
        return [models, Subjects(User.objects.all(), F("name"))]
    questions = Question.objects.visible_to(organiser).exclude(state=State.DRAFT)
    return [
        models,
        Subjects(Member.objects.all(), F("user__name")),
        Subjects(Stage.objects.all(), F("name")),
        Subjects(Budget.objects.all(), Coalesce("stage__name", "person__name")),
        Subjects(questions, F("label"), secret=True),
        Subjects(Finding.objects.filter(question__in=questions), F("question__label"), secret=True),
        Subjects(AnswerGroup.objects.filter(question__in=questions), F("question__label"), secret=True),
        Subjects(Chat.objects.open_to(organiser), Value(""), secret=True),
    ]
