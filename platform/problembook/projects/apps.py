from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ProjectsConfig(AppConfig):
    name = "problembook.projects"

    def ready(self) -> None:
        autodiscover_modules("reactions")
