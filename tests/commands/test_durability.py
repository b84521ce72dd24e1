"""Real processes, stopped and killed while calls are open."""

import signal
from collections import Counter

import pytest

from tests.installation import square_asked_for, stage_arguments
from tests.programs import wait_until
from tests.workshop import boxed

pytestmark = pytest.mark.slow


def answer_quickly(seen):
    return boxed(square_asked_for(seen), delay=0.2)


def test_a_killed_run_loses_nothing_and_resends_only_when_told(site, provider):
    provider.script = lambda seen: boxed(
        square_asked_for(seen), delay=0 if len(provider.requests) <= 6 else 600
    )
    site.prepare(provider, questions=12, concurrency=3)
    run = site.start(*stage_arguments())
    wait_until(
        lambda: site.count("call", "state = 'done'") + 3 == len(provider.requests) > 8, "three open calls"
    )
    run.kill()
    run.wait()

    provider.script = answer_quickly
    assert "3 interrupted, possibly billed" in site.run(*stage_arguments(), fails=True).stderr
    assert len(provider.requests) == 12
    site.run(*stage_arguments(), "--retry-interrupted")
    assert (len(provider.requests), site.results()["stages"][0]["models"][0]["correct"]) == (15, 12)


def test_ctrl_c_pauses_the_stage_and_waits_for_open_calls(site, provider):
    provider.script = lambda seen: boxed("0", delay=3)
    site.prepare(provider, questions=20, concurrency=4)
    run = site.start(*stage_arguments())
    wait_until(lambda: len(provider.requests) == 4, "open calls")
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 130
    assert (site.count("call", "state = 'done'"), site.count("stage", "paused"), len(provider.requests)) == (
        4,
        1,
        4,
    )


def test_run_uses_the_servers_worker_which_drains_when_the_server_is_killed(site, provider):
    provider.script = answer_quickly
    site.prepare(provider, questions=60, concurrency=2)
    server = site.serve()
    wait_until(lambda: site.count("worker", "dispatches"), "the server's worker")
    run = site.start(*stage_arguments())
    wait_until(lambda: provider.requests, "a request")
    assert site.count("worker") == 1
    server.kill()
    provider.script = lambda seen: boxed(square_asked_for(seen))
    assert run.wait(120) == 0
    assert (len(provider.requests), site.query("SELECT COUNT(DISTINCT worker) FROM evaluations_call")) == (
        60,
        [(2,)],
    )


def test_two_workers_survive_the_death_of_redis_and_of_the_dispatcher(scaled_site, provider):
    site, provider.script = scaled_site, answer_quickly
    site.prepare(provider, questions=40, concurrency=10)
    dispatcher = site.start("worker")
    wait_until(lambda: site.count("worker", "dispatches"), "a dispatcher")
    site.start("worker")
    wait_until(lambda: site.count("worker") == 2, "a second worker")
    site.redis.__exit__()
    run = site.start(*stage_arguments(runs=4))
    wait_until(lambda: "OperationalError" in dispatcher.log.read_text(), "a failure to publish")
    site.redis.__enter__()
    wait_until(lambda: len(provider.requests) > 20, "some requests")
    site.redis.kill_and_restart()
    wait_until(lambda: len(provider.requests) > 70, "requests after Redis came back")
    dispatcher.kill()
    run.wait(120)

    interrupted = site.count("call", "state = 'interrupted'")
    assert site.count("attempt", "outcome = 'correct'") + interrupted == 160
    assert max(Counter(seen.prompt for seen in provider.requests).values()) == 4
    assert site.query("SELECT SUM(cost) FROM evaluations_call") == site.query(
        "SELECT MAX(spent) FROM evaluations_budget"
    )
