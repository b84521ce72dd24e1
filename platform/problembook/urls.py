"""Root URLs. Each app lists its own pages (`site_urls`, `project_urls`) and API routes (`api_urls`)."""

from importlib import import_module
from typing import Any

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from problembook.operations import health
from problembook.projects import views

APPS = ["problembook.accounts", "problembook.projects", "questions", "evaluations", "reviews", "releases"]


def gathered(name: str) -> list[Any]:
    return [url for app in APPS for url in getattr(import_module(f"{app}.urls"), name, [])]


urlpatterns = [
    path("", views.home, name="home"),
    path("health/", health.report, name="health"),
    path("", include((gathered("site_urls"), "site"))),
    path("p/<slug:project>/", include(gathered("project_urls"))),
    path("accounts/", include("problembook.accounts.sign_in_urls")),
    path("api/", SpectacularSwaggerSplitView.as_view(), name="api"),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/", include((gathered("api_urls"), "api"))),
]
