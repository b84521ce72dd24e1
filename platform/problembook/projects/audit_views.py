"""The audit log as pages and in the API: a project's for its organisers, the site's for administrators."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework import mixins, serializers, viewsets

from problembook.accounts.access import administrator_view, require_administrator, signed_in
from problembook.pages import page_of
from problembook.projects.access import organiser_view
from problembook.projects.api import ProjectViewSet
from problembook.projects.audit import EventFilter, in_words, log_for, without_actor
from problembook.projects.models import Event, Member, Role


def _context(request: HttpRequest, organiser: Member | None) -> dict[str, Any]:
    chosen = EventFilter(request.GET, log_for(organiser))
    page = page_of(chosen.qs, request)
    entries = [(event, in_words(event), without_actor(event)) for event in page]
    return {"form": chosen.form, "page": page, "entries": entries}


@organiser_view
def project_log(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "projects/log.html", _context(request, member))


@administrator_view
def site_log(request: HttpRequest) -> HttpResponse:
    return render(request, "projects/site_log.html", _context(request, None))


class EventSerializer(serializers.ModelSerializer[Event]):
    by = serializers.CharField(
        source="actor.name",
        allow_null=True,
        help_text="Null for the command line, the site itself, and whoever gave a wrong code.",
    )
    about = serializers.CharField(allow_null=True)
    text = serializers.SerializerMethodField()

    class Meta:
        model = Event
        fields = ["id", "at", "kind", "by", "about", "text"]

    def get_text(self, event: Event) -> str:
        return in_words(event)


class ProjectEvents(mixins.ListModelMixin, ProjectViewSet[Event]):
    """The project's audit log, newest first."""

    serializer_class = EventSerializer
    filterset_class = EventFilter
    roles = {"list": Role.ORGANISER}

    def visible(self) -> QuerySet[Event]:
        return log_for(self.member)


class SiteEvents(mixins.ListModelMixin, viewsets.GenericViewSet[Event]):
    """The audit log of accounts and the site's models, newest first. For administrators."""

    serializer_class = EventSerializer
    filterset_class = EventFilter

    def get_queryset(self) -> QuerySet[Event]:
        if getattr(self, "swagger_fake_view", False):
            return Event.objects.none()
        require_administrator(signed_in(self.request))
        return log_for(None)
