"""For commands, which print only once every verdict that costs nothing is in."""

from collections.abc import Callable

from evaluations import checking, grading
from problembook.projects.models import Project


def finish_grading(project: Project, say: Callable[[str], None]) -> None:
    grading.grade_now(project)
    if waiting := checking.unfinished(project).filter(call=None).count():
        from evaluations.runner.worker import work_until  # Celery is slow to load.

        say(f"Checking proofs: {waiting}. HOL Light takes a minute or two to load first.")
        work_until(lambda: not checking.unfinished(project).filter(call=None).exists(), say, purposes=())
