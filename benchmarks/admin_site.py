"""The site's settings, with Django admin's list of attempts beside its own pages, as the yardstick."""

from django.utils.functional import SimpleLazyObject

from problembook.settings import *  # noqa: F403
from problembook.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "django.contrib.admin.apps.SimpleAdminConfig"]
ROOT_URLCONF = __name__
YARDSTICK = "/admin/evaluations/attempt/"


def _urls():
    from django.contrib import admin
    from django.urls import path

    from evaluations.models import Attempt
    from problembook import urls

    class OpenSite(admin.AdminSite):
        def has_permission(self, request):
            return True

    class Attempts(admin.ModelAdmin):
        list_display = ("id", "question", "stage", "model", "status", "answer", "outcome")
        list_select_related = ("question", "stage", "model")
        has_module_permission = has_view_permission = lambda *_: True
        has_add_permission = has_change_permission = has_delete_permission = lambda *_: False

    site = OpenSite()
    site.register(Attempt, Attempts)
    return [*urls.urlpatterns, path("admin/", site.urls)]


urlpatterns = SimpleLazyObject(_urls)
