"""What each way of failing costs, and what is done about it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evaluations import catalogue, stages
from evaluations.models import Attempt, Call, Model
from evaluations.progress import progress_of
from evaluations.runner import pacing
from tests.programs import free_port
from tests.standin import Answer, Failure
from tests.workshop import boxed


@pytest.fixture
def question(workshop):
    return workshop.submitted()


@pytest.mark.parametrize("kind", ["rate-limited", "overloaded"])
def test_a_busy_provider_costs_neither_an_attempt_nor_money(workshop, question, kind):
    workshop.answering(*[Failure(kind)] * 8, "27")
    stage = workshop.run()
    assert question.attempts.get().outcome == "correct"
    assert [call.cost for call in stage.calls.all()] == [0] * 8 + [21_000]
    assert stage.budget.spent == 21_000


def test_retry_after_rests_the_model_and_halves_its_concurrency_once(workshop, question):
    workshop.answering(Failure("rate-limited", retry_after=30))
    workshop.start(runs=20)
    reserved = workshop.reserve().calls
    workshop.sender.send_call(reserved[0])
    model, now = Model.objects.get(), timezone.now()
    assert len(reserved) == 8
    assert workshop.reserve().calls == []
    assert pacing.capacity(model, now + timedelta(seconds=28)) == 0
    assert pacing.capacity(model, now + timedelta(seconds=31)) == 4
    assert pacing.capacity(model, now + timedelta(seconds=61)) == 8


@pytest.mark.parametrize(
    ("kind", "cause"), [("bad-key", "key"), ("no-credit", "credit"), ("unknown-model", "model")]
)
def test_an_account_fault_pauses_that_model_alone(workshop, provider, question, kind, cause):
    broken, sound = workshop.model("broken"), workshop.model("sound")
    provider.script = lambda seen: Failure(kind) if seen.model == "broken" else boxed("27")
    stage = workshop.run(broken, sound, runs=12)
    progress = progress_of(stage)
    assert (progress.finished, progress.waiting, progress.broken, progress.status) == (12, 12, 0, "held")
    assert progress.obstacles[0].startswith("broken is paused.")
    assert cause in progress.obstacles[0].lower()

    workshop.answering("27")
    catalogue.resume(broken)
    workshop.work()
    assert progress_of(stage).status == "finished"


def test_a_missing_key_variable_is_named_and_nothing_is_sent(workshop, provider, question):
    stage = workshop.run(workshop.model(api_key="", api_key_env="NO_SUCH_KEY"))
    assert "NO_SUCH_KEY" in progress_of(stage).obstacles[0]
    assert provider.requests == []


def test_a_server_that_is_down_pauses_the_model_and_loses_no_attempt(workshop, question):
    stage = workshop.run(workshop.model(base_url=f"http://127.0.0.1:{free_port()}/v1"))
    assert (progress_of(stage).waiting, stage.budget.spent) == (1, 0)
    assert Model.objects.get().paused_because


def test_server_errors_are_retried_three_times_and_then_on_request(workshop, provider, question):
    workshop.answering(Failure("server-error"))
    stage = workshop.run()
    assert (question.attempts.get().status, len(provider.requests), stage.budget.spent) == ("failed", 4, 0)

    workshop.answering("27")
    assert stages.retry(stage, possibly_billed=False, by=None) == 1
    workshop.work()
    assert question.attempts.get().outcome == "correct"


@pytest.mark.parametrize("kind", ["truncated", "dropped", "gateway-timeout", "garbage"])
def test_what_may_have_been_billed_is_charged_and_resent_only_on_request(workshop, provider, question, kind):
    workshop.answering(Failure(kind), "27")
    stage = workshop.run(workshop.model(max_tokens=30_000))
    call = stage.calls.get()
    assert (question.attempts.get().status, question.attempts.get().outcome) == ("failed", "")
    assert stage.budget.spent == call.reserved > 30_000_000
    assert stages.retry(stage, possibly_billed=False, by=None) == 0
    assert stages.retry(stage, possibly_billed=True, by=None) == 1
    assert stages.retry(stage, possibly_billed=True, by=None) == 0
    workshop.work()
    assert (question.attempts.get().outcome, len(provider.requests)) == ("correct", 2)


def test_a_standing_policy_resends_but_not_for_ever(workshop, provider, question):
    workshop.answering(Failure("dropped"))
    workshop.run(resend_interrupted=True)
    assert (question.attempts.get().status, len(provider.requests)) == ("failed", 4)


@pytest.mark.parametrize(
    ("reply", "silence"),
    [
        (boxed("27", stop="cut-off"), "cut-off"),
        (Answer("", stop="refused"), "refused"),
        (Answer(" "), "empty"),
        (Answer("I am unable to solve this problem."), "gave-up"),
    ],
)
def test_an_unanswered_attempt_is_neither_wrong_nor_retried(workshop, provider, question, reply, silence):
    workshop.answering(reply, "27")
    stage = workshop.run()
    stages.retry(stage, possibly_billed=True, by=None)
    stages.start(stage, by=None)
    workshop.work()
    attempt = question.attempts.get()
    assert (attempt.status, attempt.silence, attempt.outcome, len(provider.requests)) == (
        "unanswered",
        silence,
        "",
        1,
    )


def test_a_model_that_is_often_cut_off_waits_for_the_organiser(workshop, question):
    workshop.answering(Answer("Let me think", stop="cut-off"))
    stage = workshop.run(runs=40)
    progress = progress_of(stage)
    assert (progress.cut_off, progress.waiting, progress.often_cut_off) == (16, 24, True)
    stages.accept_cut_offs(stage, by=None)
    workshop.work()
    assert progress_of(stage).finished == 40


def test_any_characters_can_be_saved(workshop, question):
    workshop.answering(Answer("nul \x00, half a pair \ud83d, $\\boxed{27}$", reasoning="\udc00"))
    workshop.run()
    attempt = question.attempts.get()
    assert (attempt.outcome, attempt.response.text) == (
        "correct",
        "nul \ufffd, half a pair \ufffd, $\\boxed{27}$",
    )


def test_mended_settings_reach_a_stage_that_has_no_reply_yet(workshop, provider, question):
    provider.script = lambda seen: boxed("27") if seen.model == "right-id" else Failure("unknown-model")
    model = workshop.model(model_id="wrong-id")
    stage = workshop.run(model, runs=2)
    catalogue.change_model(model, {"model_id": "right-id"}, by=None)
    workshop.work()
    assert set(stage.attempts.values_list("outcome", "configuration__model_id")) == {("correct", "right-id")}


def test_a_stage_with_replies_keeps_its_settings(workshop, provider, question):
    model = workshop.model()
    stage = workshop.run(model)
    catalogue.change_model(model, {"max_tokens": 5}, by=None)
    stages.change(stage, {"runs": 2}, by=None)
    stages.start(stage, by=None)
    workshop.work()
    assert [attempt.configuration.max_tokens for attempt in Attempt.objects.all()] == [1000, 1000]
    assert {call.configuration.max_tokens for call in Call.objects.all()} == {1000}


@pytest.mark.parametrize(("kind", "sent"), [("gateway-timeout", 16), ("server-error", 24)])
def test_an_outage_pauses_the_model_which_later_tries_one_call_again(
    workshop, provider, question, kind, sent
):
    workshop.answering(Failure(kind))
    stage = workshop.run(runs=100)
    assert len(provider.requests) == sent
    assert "tries it again at" in progress_of(stage).obstacles[0]

    for reply, requests in ((Failure(kind), sent + 1), ("27", None)):
        workshop.answering(reply)
        Model.objects.update(resumes_at=timezone.now())
        pacing.resume_after_outages(timezone.now())
        workshop.work()
        assert requests in (None, len(provider.requests))
    assert progress_of(stage).waiting == 0


def test_a_provider_that_bills_past_its_limit_is_reserved_for_accordingly(workshop, question):
    workshop.answering(boxed("27", output_tokens=8000))
    model = workshop.model(concurrency=1)
    assert workshop.run(model, runs=10, budget=20_000_000).budget.spent == 2 * 8_001_000
