"""What becomes of the work that a backup caught half done."""

from datetime import timedelta

from django.utils import timezone

from evaluations import chats, screening, stages
from evaluations.models import Call, ChatReply, Worker
from evaluations.restoring import NOT_SENT_AGAIN, stop_spending
from evaluations.runner import claims
from reviews.models import Notice
from reviews.restoring import drop_due_mail


def restore(workshop):
    stop_spending()
    assert not Worker.objects.exists()
    Worker.objects.create(id=workshop.worker, seen_at=timezone.now(), dispatches=True)
    workshop.work()


def test_a_stages_open_calls_count_as_billed_and_the_rest_wait_for_an_organiser(workshop):
    workshop.submitted()
    stage = workshop.start(workshop.model(concurrency=2), runs=3)
    claims.claim_calls([(workshop.reserve().calls[0], workshop.worker)])
    assert [call.state for call in stage.calls.all()] == ["sending", "reserved", "queued"]
    restore(workshop)
    assert [(call.state, call.cost > 0) for call in stage.calls.all()] == [
        ("interrupted", True),
        ("interrupted", True),
        ("queued", False),
    ]
    assert not workshop.standin.requests
    stages.set_paused(stage, False, by=None)
    workshop.work()
    assert len(workshop.standin.requests) == 1


def test_a_batch_is_fetched_and_not_sent_again(workshop):
    workshop.submitted()
    stage = workshop.start(workshop.model(provider="anthropic"), batch=True)
    workshop.sender.submit_job(workshop.reserve().jobs[0])
    restore(workshop)
    assert [call.state for call in stage.calls.all()] == ["done"]


def test_calls_outside_stages_are_cancelled_with_those_that_grading_would_make(workshop):
    model = workshop.model()
    workshop.lineup(screening_models=[model], judge_models=[model], review_models=[model], wrong_needed=1)
    answered, waiting = (
        workshop.draft(answer="a torus", answer_type="judge"),
        workshop.draft("And a quartic?"),
    )
    screening.screen(answered, by=workshop.author)
    workshop.sender.send_call(workshop.reserve().calls[0])
    screening.screen(waiting, by=workshop.author)
    workshop.submitted("And a quintic?")
    chats.start(by=workshop.author, text="Why?", models=[model])
    restore(workshop)
    assert len(workshop.standin.requests) == 1
    cancelled = Call.objects.filter(state="cancelled").values_list("purpose", flat=True)
    assert sorted(cancelled) == ["attempt", "chat", "judge", "review"]
    assert ChatReply.objects.values_list("ended", "trouble").get() == (True, NOT_SENT_AGAIN)
    assert workshop.screen(waiting).wrong == 1


def test_mail_that_fell_due_is_not_sent_again_and_a_later_digest_is(workshop):
    for hours in (-1, 1):
        due = timezone.now() + timedelta(hours=hours)
        Notice.objects.create(user=workshop.author.user, project=workshop.project, text="News", mail_at=due)
    drop_due_mail()
    assert [notice.mail_at for notice in Notice.objects.all()] == [None, due]
