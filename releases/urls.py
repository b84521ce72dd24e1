from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects.api import IN_PROJECT
from releases import api
from releases.publishing import ACTIONS
from releases.views import organising, public

PUBLIC = "releases/<slug:slug>/<str:version>/"
RELEASE = "export/releases/<str:version>/"

site_urls = [
    path("releases/<slug:slug>/", public.latest, name="latest-release"),
    path(PUBLIC, public.front_page, name="public-release"),
    path(PUBLIC + "questions/", public.question_list, name="public-questions"),
    path(PUBLIC + "questions/<int:number>/", public.question, name="public-question"),
    path(PUBLIC + "figures/<slug:name>.<slug:suffix>", public.figure, name="public-figure"),
    path(PUBLIC + "download/<slug:name>/", public.file, name="public-file"),
]

project_urls = [
    path("export/", organising.export, name="export"),
    path("export/releases/", organising.release_list, name="releases"),
    path("export/new-release/", organising.release_create, name="release-create"),
    path("export/sequel/", organising.sequel, name="sequel"),
    path(RELEASE, organising.release_detail, name="release"),
    path(RELEASE + "delete/", organising.release_delete, name="release-delete"),
    *(
        path(f"{RELEASE}{name}/", organising.release_act, {"action": name}, name=f"release-{name}")
        for name in ACTIONS
    ),
]

router = SimpleRouter()
router.register(IN_PROJECT, api.Exports, "project")
router.register(f"{IN_PROJECT}/releases", api.Releases, "release")
api_urls = router.urls
