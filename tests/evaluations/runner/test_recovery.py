"""Workers that die, messages that go missing or come twice, and results that come late."""

import threading
import uuid
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from evaluations import stages
from evaluations.models import Call, RemoteJob, Worker
from evaluations.providers import Reply, Usage
from evaluations.runner import claims, dispatch, grouping, leases, outcomes
from problembook.accounts.models import User
from tests.standin import Failure
from tests.workshop import boxed

LATE = Reply(r"\boxed{27}", usage=Usage(10, 20))


@pytest.fixture
def question(workshop):
    return workshop.submitted()


def interrupt(workshop, **settings):
    stage = workshop.start(**settings)
    (call,) = workshop.reserve().calls
    claims.claim_calls([(call, uuid.uuid4())])  # By a worker that is no longer there.
    leases.recover()
    stage.refresh_from_db()
    return stage, Call.objects.get(pk=call)


def test_a_message_that_comes_twice_is_sent_once(workshop, provider, question):
    workshop.start()
    (call,) = workshop.reserve().calls
    workshop.sender.send_call(call)
    workshop.sender.send_call(call)
    assert len(provider.requests) == 1


def test_a_lost_message_is_published_again(workshop, question):
    workshop.start()
    lost = workshop.reserve().calls
    leases.recover()
    assert workshop.reserve().calls == []
    Call.objects.update(reserved_at=timezone.now() - timedelta(minutes=1))
    leases.recover()
    assert workshop.reserve().calls == lost


def test_a_dead_workers_call_is_charged_and_not_sent_again(workshop, provider, question):
    stage, call = interrupt(workshop)
    stages.start(stage, by=None)
    workshop.work()
    assert question.attempts.get().get_status_display() == "interrupted, possibly billed"
    assert (stage.budget.spent, provider.requests) == (call.reserved, [])


def test_a_late_result_replaces_the_interruption_and_its_retry(workshop, provider, question):
    stage, call = interrupt(workshop, resend_interrupted=True)
    outcomes.save([outcomes.Ending(call.pk, LATE)])
    workshop.work()
    stage.budget.refresh_from_db()
    assert (question.attempts.get().outcome, stage.budget.spent, provider.requests) == ("correct", 21_000, [])


def test_a_late_result_never_replaces_an_answer(workshop, question):
    workshop.answering("28")
    _, call = interrupt(workshop, resend_interrupted=True)
    workshop.work()
    outcomes.save([outcomes.Ending(call.pk, LATE)])
    workshop.work()
    assert question.attempts.get().outcome == "incorrect"
    assert Call.objects.get(pk=call.pk).response.text == LATE.text


def test_only_the_dispatcher_reserves_until_its_lease_runs_out(workshop, question):
    workshop.start()
    rival = leases.Lease()
    rival.take_over_if_vacant()
    assert (rival.dispatches, dispatch.reserve(rival.worker).calls) == (False, [])

    Worker.objects.filter(id=workshop.worker).update(seen_at=timezone.now() - timedelta(minutes=1))
    rival.take_over_if_vacant()
    assert workshop.reserve().calls == []
    assert len(dispatch.reserve(rival.worker).calls) == 1
    rival.end()


def test_a_background_request_outlives_its_worker(workshop, provider, question):
    workshop.answering("27")
    workshop.start(workshop.model(provider="openai", effort="high", max_tokens=50_000))
    (job,) = workshop.reserve().jobs
    workshop.sender.submit_job(job)
    Worker.objects.all().delete()
    leases.recover()
    workshop.sender.poll_job(job)
    workshop.work()
    assert (question.attempts.get().outcome, len(provider.requests)) == ("correct", 1)
    assert not provider.stored


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_batches_cost_half_and_split_to_fit_the_budget(workshop, provider, question, kind):
    workshop.answering("27", Failure("server-error"), "27")
    stage = workshop.start(workshop.model(provider=kind), runs=10, batch=True, budget=2_500_000)
    (job,) = workshop.reserve().jobs
    assert (RemoteJob.objects.get().calls.count(), provider.requests) == (4, [])
    workshop.sender.submit_job(job)
    workshop.work()
    assert list(stage.attempts.values_list("outcome", flat=True)) == ["correct"] * 10
    assert stage.calls.filter(state="done").first().cost == 10_500
    assert [key for key in provider.stored if not key.startswith("batch_")] == []  # OpenAI keeps that record.


def test_cancelling_a_stage_cancels_its_batch(workshop, question):
    workshop.answering(boxed("27", delay=600))
    stage = workshop.start(workshop.model(provider="anthropic"), runs=3, batch=True)
    workshop.step()
    stages.cancel(stage, by=None)
    workshop.work()
    assert set(stage.attempts.values_list("status", flat=True)) == {"cancelled"}


@pytest.mark.django_db(transaction=True)
def test_the_writer_keeps_an_item_until_it_can_be_stored(monkeypatch):
    monkeypatch.setattr(grouping, "RETRY_SECONDS", 0.01)
    failures, results = [OperationalError("database or disk is full")] * 3, {}

    def store(names):
        User.objects.bulk_create(User(name=name, email=name) for name in names)
        if failures:
            raise failures.pop()
        if "unstorable" in names:
            raise ValueError("unstorable")
        return [name.upper() for name in names]

    def hand_in(name):
        try:
            results[name] = writer.do(store, name)
        except ValueError as error:
            results[name] = error.args

    writer = grouping.GroupWriter()
    threads = [threading.Thread(target=hand_in, args=[name]) for name in ("a", "unstorable", "b")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    writer.close()
    assert results == {"a": "A", "b": "B", "unstorable": ("unstorable",)}
    assert sorted(User.objects.values_list("name", flat=True)) == ["a", "b"]


@pytest.mark.parametrize(("times", "status"), [(3, "answered"), (30, "failed")])
def test_a_batch_is_given_up_only_when_it_stays_missing(workshop, provider, question, times, status):
    workshop.start(workshop.model(provider="anthropic"), batch=True)
    (job,) = workshop.reserve().jobs
    workshop.sender.submit_job(job)
    hidden = provider.stored.popitem()
    for _ in range(times):
        workshop.sender.poll_job(job)
    provider.stored.update([hidden])
    workshop.work()
    assert (question.attempts.get().status, bool(provider.stored)) == (status, status == "failed")
