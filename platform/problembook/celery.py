"""The Celery app. Its tasks carry ids; the database holds everything else."""

from celery import Celery

# Celery's Django fix-up opens and closes the database around every task; ours share a few connections.
app = Celery("problembook", include=["evaluations.runner.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
