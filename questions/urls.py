from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects.api import IN_PROJECT
from questions import api
from questions.states import Move
from questions.views import editor, reading, upload

QUESTION = "questions/<int:number>/"

project_urls = [
    path("questions/", reading.question_list, name="questions"),
    path("questions/new/", editor.create, name="question-create"),
    path("questions/import/", upload.upload, name="question-upload"),
    path(QUESTION, reading.question_detail, name="question"),
    path(QUESTION + "history/", reading.question_history, name="question-history"),
    path(QUESTION + "withdraw/", reading.question_move, {"how": Move.WITHDRAW}, name="question-withdraw"),
    path(QUESTION + "restore/", reading.question_move, {"how": Move.RESTORE}, name="question-restore"),
    path(QUESTION + "edit/", editor.edit, name="question-edit"),
    path(QUESTION + "preview/", editor.preview, name="question-preview"),
    path(QUESTION + "save/", editor.autosave, name="question-save"),
    path(QUESTION + "kind/", editor.change_kind, name="question-kind"),
    path(QUESTION + "revise/", editor.revise, name="question-revise"),
    path(QUESTION + "authors/", editor.add_author, name="question-add-author"),
    path(QUESTION + "discard/", editor.discard, name="question-discard"),
    path(QUESTION + "delete/", editor.delete, name="question-delete"),
]

router = SimpleRouter()
router.register(f"{IN_PROJECT}/questions", api.Questions, "question")
api_urls = router.urls
