"""The site went on after its backup was made, so whatever the backup shows as waiting may be paid for."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db.models import F
from django.dispatch import receiver

from evaluations import calls, stages
from evaluations.models import Call, Stage, Worker
from evaluations.runner import outcomes
from evaluations.runner.worker import do_chores
from problembook.backups import restored, restored_unmigrated
from problembook.bulk import batched

NOT_SENT_AGAIN = "The site was restored from a backup while this was waiting. Ask again if you still need it."


@receiver(restored)
def stop_spending(**_: Any) -> list[str]:
    """Calls that are running at a provider are left as they are, since fetching a result costs nothing."""
    Worker.objects.all().delete()
    interrupted = _interrupt_open_calls()
    _finish_chores()  # Grading may ask a judge, whom the site had asked too.
    cancelled = _cancel_calls_outside_stages()
    for stage in Stage.objects.filter(paused=False):
        stages.set_paused(stage, True, by=None)
    counts = {
        "Stages, all paused until an organiser resumes them": Stage.objects.count(),
        "Calls that were on their way, and now count as interrupted and possibly billed": interrupted,
        "Waiting calls of screenings, chats, reviews and their judges, now cancelled": cancelled,
        "Calls running at a provider, whose results a worker will fetch": Call.objects.filter(
            state=Call.State.REMOTE
        ).count(),
    }
    notes = [f"{what}: {count:,}." for what, count in counts.items() if count]
    return [*notes, "Budgets do not know of anything that was spent after the backup was made."]


@receiver(restored_unmigrated)
def pause_stages(tables: Mapping[str, Any], **_: Any) -> list[str]:
    """The earlier release's own worker interrupts the calls that were on their way."""
    paused = tables["evaluations.Stage"].objects.update(paused=True)
    waiting = tables["evaluations.Call"].objects.filter(stage=None, sent_at=None, state__in=Call.UNFINISHED)
    return [
        f"Stages, all paused until an organiser resumes them: {paused:,}.",
        f"Waiting calls of screenings, chats and reviews, which a worker will send: {waiting.count():,}.",
        "Install the earlier release now: the next command of this one would migrate the site.",
    ]


def _interrupt_open_calls() -> int:
    """A reserved call left within a second of the backup."""
    reserved = Call.objects.filter(state=Call.State.RESERVED)
    reserved.update(state=Call.State.SENDING, sent_at=F("reserved_at"))
    sent = list(Call.objects.filter(state=Call.State.SENDING).values_list("pk", flat=True))
    for some in batched(sent):
        outcomes.save([outcomes.Ending(pk, None) for pk in some])
    return len(sent)


def _finish_chores() -> None:
    while do_chores(settings.CHORES):
        pass


def _cancel_calls_outside_stages() -> int:
    """These have no pause, and whoever wanted one can ask again."""
    waiting = Call.objects.unsent().filter(stage=None)
    count = waiting.update(error=NOT_SENT_AGAIN)
    calls.cancel(waiting)
    return count
