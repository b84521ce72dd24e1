from django.urls import path
from rest_framework.routers import SimpleRouter

from evaluations.api.attempts import Attempts, Screenings
from evaluations.api.catalogue import Models
from evaluations.api.chats import Chats
from evaluations.api.proofs import Proofs, Trials
from evaluations.api.results import Results
from evaluations.api.setup import ProjectEvaluations
from evaluations.api.stages import Stages
from evaluations.stages import ACTIONS
from evaluations.views import (
    attempts,
    board,
    catalogue,
    chats,
    elsewhere,
    grading,
    proofs,
    results,
    screening,
    setup,
    stages,
    trials,
)
from problembook.projects.api import IN_PROJECT
from questions.urls import QUESTION

site_urls = [
    path("site/models/", catalogue.model_list, name="models"),
    path("site/models/new/", catalogue.model_add, name="model-add"),
    path("site/models/<int:pk>/", catalogue.model_edit, name="model-edit"),
    path("site/models/<int:pk>/test/", catalogue.model_test, name="model-test"),
    path("site/models/<int:pk>/resume/", catalogue.model_resume, name="model-resume"),
    path("site/models/<int:pk>/remove/", catalogue.model_remove, name="model-remove"),
]

project_urls = [
    path("settings/models/", setup.lineup, name="lineup"),
    path("settings/spending/", setup.spending, name="spending"),
    path("settings/spending/credit/", setup.grant_credit, name="grant-credit"),
    path("agree/", setup.agree, name="agree"),
    path(QUESTION + "screening/", screening.panel, name="screening"),
    path(QUESTION + "effect/", screening.effect, name="revision-effect"),
    path(QUESTION + "screen/", screening.screen, name="screen"),
    path(QUESTION + "submit/", screening.submit, name="submit"),
    path(QUESTION + "let-stand/", attempts.let_stand, name="let-stand"),
    path("settings/no-training/<int:pk>/", setup.declare_no_training, name="declare-no-training"),
    path("waive/", screening.waive, name="waive"),
    path("stages/", stages.stage_list, name="stages"),
    path("stages/new/", stages.stage_create, name="stage-create"),
    path("stages/import/", elsewhere.upload, name="attempt-upload"),
    path("stages/<int:pk>/", stages.stage_detail, name="stage"),
    path("stages/<int:pk>/edit/", stages.stage_edit, name="stage-edit"),
    path("stages/<int:pk>/delete/", stages.stage_delete, name="stage-delete"),
    path("stages/<int:pk>/prompt-pack/", elsewhere.prompt_pack, name="stage-prompt-pack"),
    path("stages/<int:pk>/by-hand/", elsewhere.by_hand, name="stage-by-hand"),
    *(
        path(f"stages/<int:pk>/{name}/", stages.stage_act, {"action": name}, name=f"stage-{name}")
        for name in ACTIONS
    ),
    path("attempts/<int:pk>/", attempts.attempt_detail, name="attempt"),
    path("attempts/<int:pk>/decide/", attempts.decide, name="attempt-decide"),
    path("attempts/<int:pk>/appeal/", attempts.appeal, name="attempt-appeal"),
    path("grading/", grading.queue, name="grading"),
    path("grading/<int:pk>/decide/", attempts.decide, {"in_queue": True}, name="grading-decide"),
    path("grading/ask-judges/", grading.ask_judges, name="ask-judges"),
    path("grading/audit/", grading.audit_page, name="audit"),
    path("grading/audit/draw/", grading.audit_draw, name="audit-draw"),
    path("grading/audit/<int:pk>/", grading.audit_check, name="audit-check"),
    path("grading/proofs/", proofs.proof_list, name="proofs"),
    path("grading/proofs/verify/", proofs.ask_verifiers, name="ask-verifiers"),
    path("grading/proofs/<int:pk>/", proofs.grade_proof, name="grade-proof"),
    path("grading/verifiers/", trials.overview, name="verifiers"),
    path("grading/verifiers/table.<slug:suffix>", trials.table_file, name="verifiers-file"),
    path("grading/verifiers/import/", trials.upload, name="label-upload"),
    path("grading/verifiers/<int:pk>/", trials.detail, name="trial"),
    path("grading/verifiers/<int:pk>/pause/", trials.pause, name="trial-pause"),
    path("grading/verifiers/<int:pk>/resume/", trials.resume, name="trial-resume"),
    path("grading/regrade/", grading.regrade, name="regrade"),
    path("board/", board.board, name="board"),
    path("board/show-code/", board.board_code, {"shown": True}, name="board-show-code"),
    path("board/hide-code/", board.board_code, {"shown": False}, name="board-hide-code"),
    path("chats/", chats.chat_list, name="chats"),
    path("chats/shared/", chats.chat_list, {"shared": True}, name="shared-chats"),
    path("chats/new/", chats.chat_start, name="chat-start"),
    path("chats/new/question/<int:number>/", chats.chat_start, name="chat-from-question"),
    path(QUESTION + "chat/", chats.chat_from_editor, name="chat-from-editor"),
    path("chats/new/attempt/<int:attempt>/", chats.chat_start, name="chat-from-attempt"),
    path("chats/<int:pk>/", chats.chat_detail, name="chat"),
    path("chats/<int:pk>/send/", chats.chat_send, name="chat-send"),
    path("chats/<int:pk>/stop/", chats.chat_stop, name="chat-stop"),
    path("chats/<int:pk>/share/", chats.chat_share, name="chat-share"),
    path("chats/<int:pk>/comment/", chats.chat_comment, name="chat-comment"),
    path("chats/<int:pk>/turns/<int:turn>/", chats.chat_replies, name="chat-replies"),
    path("chats/<int:pk>/turns/<int:turn>/draft/", chats.chat_to_draft, name="chat-to-draft"),
    path("results/", results.overview, name="results"),
    path("results/stages/<int:pk>/", results.of_stage, name="stage-results"),
    path("results/questions/", results.by_question, name="question-results"),
    path("results/cross-table/", results.cross_table, name="cross-table"),
    path("results/models/", results.describe_models, name="describe-models"),
    path("results/tables/<slug:name>.<slug:suffix>", results.table_file, name="table-file"),
    path("results/figures/<slug:name>.<slug:suffix>", results.figure_file, name="figure-file"),
    path("attempts/", results.attempts_behind, name="attempts"),
]

router = SimpleRouter()
router.register("models", Models, "model")
router.register(IN_PROJECT, ProjectEvaluations, "project")
router.register(IN_PROJECT, Results, "project-results")
router.register(f"{IN_PROJECT}/questions", Screenings, "question-screening")
router.register(f"{IN_PROJECT}/stages", Stages, "stage")
router.register(f"{IN_PROJECT}/attempts", Attempts, "attempt")
router.register(f"{IN_PROJECT}/attempts", Proofs, "attempt-proof")
router.register(f"{IN_PROJECT}/verifiers", Trials, "trial")
router.register(f"{IN_PROJECT}/chats", Chats, "chat")
api_urls = router.urls
