from django.urls import path
from rest_framework.routers import SimpleRouter

from problembook.projects import api, audit_views, views

site_urls = [
    path("projects/new/", views.project_create, name="project-create"),
    path("projects/<slug:slug>/adopt/", views.project_adopt, name="project-adopt"),
    path("join/<str:token>/", views.join, name="join"),
    path("site/log/", audit_views.site_log, name="log"),
]

project_urls = [
    path("", views.overview, name="overview"),
    path("settings/", views.project_settings, name="settings"),
    path("settings/log/", audit_views.project_log, name="log"),
    path("terms/agree/", views.agree_to_terms, name="agree-to-terms"),
    path("people/", views.people, name="people"),
    path("people/invitations/", views.invitation_create, name="invitation-create"),
    path("people/invitations/<uuid:pk>/revoke/", views.invitation_revoke, name="invitation-revoke"),
    path("people/<int:pk>/role/", views.member_role, name="member-role"),
    path("people/<int:pk>/remove/", views.member_remove, name="member-remove"),
]

router = SimpleRouter()
router.register("projects", api.Projects, "project")
router.register(f"{api.IN_PROJECT}/members", api.Members, "member")
router.register(f"{api.IN_PROJECT}/invitations", api.Invitations, "invitation")
router.register(f"{api.IN_PROJECT}/events", audit_views.ProjectEvents, "event")
router.register("site-events", audit_views.SiteEvents, "site-event")
api_urls = router.urls
