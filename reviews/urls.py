from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects.api import IN_PROJECT
from questions.urls import QUESTION
from reviews import api, views
from reviews.findings import ACTIONS

project_urls = [
    path("review/", views.overview, name="review"),
    path("review/all/", views.review_all, name="review-all"),
    path(QUESTION + "findings/", views.panel, name="review-panel"),
    path(QUESTION + "check/", views.check_draft, name="check-draft"),
    path(QUESTION + "review/", views.review_question, name="review-question"),
    path(QUESTION + "decide/", views.decide, name="question-decide"),
    path("findings/<int:pk>/dispute/", views.finding_dispute, name="finding-dispute"),
    *(
        path(f"findings/<int:pk>/{name}/", views.finding_act, {"action": name}, name=f"finding-{name}")
        for name in ACTIONS
    ),
]

router = SimpleRouter()
router.register(f"{IN_PROJECT}/questions", api.QuestionReviews, "question-review")
router.register(f"{IN_PROJECT}/findings", api.Findings, "finding")
api_urls = router.urls
