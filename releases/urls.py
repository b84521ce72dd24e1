from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects.api import IN_PROJECT
from releases import api, views

project_urls = [path("export/", views.export, name="export")]

router = SimpleRouter()
router.register(IN_PROJECT, api.Exports, "project")
api_urls = router.urls
