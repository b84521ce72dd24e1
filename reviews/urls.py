from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects.api import IN_PROJECT
from questions.urls import QUESTION
from reviews.api.findings import Findings, QuestionReviews
from reviews.api.peers import QuestionPeers, Readiness
from reviews.findings import ACTIONS
from reviews.views import findings, organising, peers

project_urls = [
    path("inbox/", peers.inbox, name="inbox"),
    path("inbox/<int:pk>/", peers.notice_open, name="notice-open"),
    path("review/", organising.overview, name="review"),
    path("review/all/", organising.review_all, name="review-all"),
    path("review/decide/", organising.decide_many, name="decide-many"),
    path("review/remind/", organising.remind, name="remind"),
    path("review/assign/", peers.assign_automatically, name="assign-automatically"),
    path("review/peers/<int:pk>/release/", peers.unassign, name="unassign"),
    path(QUESTION + "decide/", organising.decide, name="question-decide"),
    path(QUESTION + "findings/", findings.panel, name="review-panel"),
    path(QUESTION + "findings/new/", findings.finding_raise, name="finding-raise"),
    path(QUESTION + "check/", findings.check_draft, name="check-draft"),
    path(QUESTION + "check-proof/", findings.check_proof, name="check-proof"),
    path(QUESTION + "script/", findings.run_script, name="run-script"),
    path(QUESTION + "review/", findings.review_question, name="review-question"),
    path(QUESTION + "reviewers/", peers.assign, name="assign"),
    path(QUESTION + "try/", peers.try_blind, name="try-blind"),
    path(QUESTION + "give-up/", peers.try_blind, {"giving_up": True}, name="give-up"),
    path(QUESTION + "peer-review/", peers.write, name="peer-review"),
    path(QUESTION + "comments/", peers.comment, name="comment"),
    path("findings/<int:pk>/dispute/", findings.finding_dispute, name="finding-dispute"),
    path("findings/<int:pk>/adopt/", findings.finding_adopt, name="finding-adopt"),
    *(
        path(f"findings/<int:pk>/{name}/", findings.finding_act, {"action": name}, name=f"finding-{name}")
        for name in ACTIONS
    ),
]

router = SimpleRouter()
router.register(IN_PROJECT, Readiness, "project")
router.register(f"{IN_PROJECT}/questions", QuestionReviews, "question-review")
router.register(f"{IN_PROJECT}/questions", QuestionPeers, "question-peer")
router.register(f"{IN_PROJECT}/findings", Findings, "finding")
api_urls = router.urls
