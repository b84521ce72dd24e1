"""For commands, which print only once every verdict that costs nothing is in."""

from collections.abc import Callable

from evaluations import checking, grading, referrals
from problembook.projects.models import Project
from questions.models import Kind, State


def finish_grading(project: Project, say: Callable[[str], None], *, own_proofs: bool = True) -> None:
    """What authors check in their drafts is never waited for."""
    grading.grade_now(project)
    checks = checking.unfinished(project).filter(call=None).exclude(revision__question__state=State.DRAFT)
    checks = checks if own_proofs else checks.exclude(group=None)
    if waiting := checks.count():
        from evaluations.runner.worker import work_until  # Celery is slow to load.

        is_slow = checks.filter(language=Kind.HOL_LIGHT).exists()
        say(f"Checking proofs: {waiting}." + " HOL Light takes a minute or two to load first." * is_slow)
        work_until(lambda: not checks.exists(), say, purposes=())
    mention_unverified(project, say)


def mention_unverified(project: Project, say: Callable[[str], None]) -> None:
    if waiting := referrals.unverified(project).count():
        first = "" if project.lineup.verifier_models.exists() else "choose some with lineup, and "
        say(
            f"Proofs that arrived while no verifier model was chosen: {waiting}. People can grade them, or "
            f"{first}run: problembook verifiers ask --project {project.slug}"
        )
