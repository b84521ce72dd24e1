"""Background responses and batches."""

import pytest

from evaluations.providers import (
    Endpoint,
    Fault,
    ProviderError,
    Stop,
    Usage,
    connect,
    runs_in_background,
    supports_batches,
)
from tests.evaluations.providers.calls import FAULTS, KEY, always, ask, error_of
from tests.standin import Answer, Failure
from tests.standin.http import json_response

BATCHES = ["openai batches", "anthropic batches"]
SLOW = Answer("slow", delay=600)

in_batches = pytest.mark.parametrize("jobs", BATCHES, indirect=True)
in_background = pytest.mark.parametrize("jobs", ["openai background"], indirect=True)
in_openai_batches = pytest.mark.parametrize("jobs", ["openai batches"], indirect=True)


@pytest.fixture(params=["openai background", *BATCHES])
def jobs(request, standin):
    name, kind = request.param.split()
    return getattr(connect(Endpoint(name, standin.base_url(name), KEY)), kind)


def faults(results):
    return {key: getattr(result, "fault", None) for key, result in results.items()}


def test_the_catalogue_agrees_with_the_adapters(provider, name):
    assert supports_batches(name) is (provider.batches is not None)
    assert runs_in_background(name, "xhigh", 128_000) is (provider.background is not None)
    assert not runs_in_background(name, "low", 128_000)
    assert not runs_in_background(name, "xhigh", 4000)


def test_a_result_can_be_collected_until_it_is_forgotten(standin, jobs):
    standin.script = always(Answer("a\u2028b\0", "why", stop="cut-off"))
    job = jobs.submit({"k1": ask("Plücker\u2028?")})
    reply = jobs.collect(job, ["k1"])["k1"]
    assert (reply.text, reply.reasoning) == ("a\u2028b\ufffd", "why")
    assert (reply.stop, reply.usage) == (Stop.CUT_OFF, Usage(10, 20, 10))
    jobs.cancel(job)
    assert jobs.collect(job, ["k1"]) == {"k1": reply}
    assert [(seen.prompt, seen.api_key) for seen in standin.requests] == [("Plücker\u2028?", KEY)]

    jobs.forget(job)
    jobs.forget(job)
    jobs.cancel(job)
    assert all(
        name.startswith("batch_") for name in standin.stored
    )  # OpenAI keeps that record, without text.
    with pytest.raises(ProviderError) as missing:
        jobs.collect(job, ["k1"])
    assert missing.value.status == 404


def test_a_running_job_has_no_results(standin, jobs):
    standin.script = always(SLOW)
    assert jobs.collect(jobs.submit({"a": ask()}), ["a"]) is None


@pytest.mark.parametrize(
    "kind", ["rate-limited", "bad-key", "server-error", "dropped", "garbage", "truncated"]
)
def test_a_failed_poll_loses_nothing(standin, jobs, kind):
    job = jobs.submit({"a": ask()})
    standin.job_failure = Failure(kind)
    for call in (lambda: jobs.collect(job, ["a"]), lambda: jobs.cancel(job), lambda: jobs.forget(job)):
        assert error_of(call).fault is FAULTS[kind]
    standin.job_failure = None
    assert jobs.collect(job, ["a"])["a"].text == "42"


def test_an_empty_job_is_refused(jobs):
    assert error_of(jobs.submit, {}).fault is Fault.REJECTED


@pytest.mark.parametrize("job_id", [None, "", "a\0", "../files", "x" * 201])
@in_background
def test_an_id_that_cannot_be_used_is_broken(standin, jobs, job_id):
    standin.script = always(json_response({"id": job_id, "status": "queued"}))
    assert error_of(jobs.submit, {"a": ask()}).fault is Fault.BROKEN


@in_background
def test_a_background_response_is_stored_for_fetching(standin, jobs):
    jobs.submit({"a": ask()})
    assert standin.requests[0].body.items() >= {"background": True, "store": True}.items()


@pytest.mark.parametrize("kind", sorted(FAULTS.keys() - {"error-in-body"}))
@in_background
def test_a_failed_submission_is_classified(standin, jobs, kind):
    standin.script = always(Failure(kind))
    assert error_of(jobs.submit, {"a": ask()}).fault is FAULTS[kind]
    assert len(standin.requests) == 1


@pytest.mark.parametrize("result", [SLOW, Failure("error-in-body")])
@in_background
def test_a_cancelled_or_failed_response_may_have_been_billed(standin, jobs, result):
    standin.script = always(result)
    job = jobs.submit({"a": ask()})
    jobs.cancel(job)
    assert faults(jobs.collect(job, ["a"])) == {"a": Fault.BROKEN}


@in_batches
def test_each_request_of_a_batch_has_its_own_fate(standin, jobs):
    standin.script = lambda seen: (
        Failure(seen.prompt) if seen.prompt in FAULTS else Answer(seen.prompt * 50_000)
    )
    prompts = {f"k{number}": prompt for number, prompt in enumerate(["é", *FAULTS, "ü"])}
    job = jobs.submit({key: ask(prompt) for key, prompt in prompts.items()})
    results = jobs.collect(job, list(prompts))
    assert faults(results) == {key: FAULTS.get(prompt) for key, prompt in prompts.items()}
    assert (results["k0"].text, results["k13"].text) == ("é" * 50_000, "ü" * 50_000)


@pytest.mark.parametrize("expire", [False, True])
@in_batches
def test_a_stopped_batch_keeps_what_it_finished(standin, jobs, expire):
    standin.script = lambda seen: SLOW if seen.prompt == "slow" else Answer("quick")
    job = jobs.submit({"a": ask("quick"), "b": ask("slow")})
    if expire:
        standin.expire_jobs()
    else:
        jobs.cancel(job)
    assert faults(jobs.collect(job, ["a", "b"])) == {"a": None, "b": Fault.NOT_RUN}


@in_batches
def test_a_result_does_not_show_the_key(standin, jobs):
    standin.script = always(json_response({"error": {"message": f"{KEY}\0"}}, 401))
    assert jobs.collect(jobs.submit({"a": ask()}), ["a"])["a"].message.endswith("[API key]\ufffd")


@pytest.mark.parametrize(
    ("jobs", "fault"),
    [("openai batches", Fault.SERVER_ERROR), ("anthropic batches", Fault.BROKEN)],
    indirect=["jobs"],
)
def test_a_lost_upload_is_free_unless_it_also_starts_the_batch(standin, jobs, fault):
    standin.job_failure = Failure("dropped")
    assert error_of(jobs.submit, {"a": ask()}).fault is fault


@in_openai_batches
def test_a_refused_batch_leaves_no_file_behind(standin, jobs, monkeypatch):
    monkeypatch.setattr(jobs, "path", "/no-batches-here")
    assert error_of(jobs.submit, {"a": ask()}).fault is Fault.MISCONFIGURED
    assert not standin.stored


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("token_limit_exceeded", Fault.RATE_LIMITED),
        ("model_not_found", Fault.MISCONFIGURED),
        ("odd", Fault.REJECTED),
    ],
)
@in_openai_batches
def test_a_batch_that_fails_validation_is_free(standin, jobs, code, fault):
    standin.job_failure = json_response(
        {"status": "failed", "errors": {"data": [{"code": code, "message": "No"}]}}
    )
    assert faults(jobs.collect("batch_1", ["a", "b"])) == {"a": fault, "b": fault}


@in_openai_batches
def test_an_unreadable_download_is_a_failed_poll(standin, jobs):
    job = jobs.submit({"a": ask()})
    jobs.collect(job, ["a"])
    standin.stored[standin.stored[job].files["output_file_id"]] = b"<html>Sign in to this network</html>"
    assert error_of(jobs.collect, job, ["a"]).fault is Fault.BROKEN
