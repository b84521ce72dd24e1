"""Two trials on PostgreSQL and Redis: a thousand open calls, and a campaign under faults and kills.

python -m benchmarks.campaign [open-calls] [faults]
"""

import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.installation import Installation, square_asked_for, stage_arguments
from tests.programs import Postgres, Redis, wait_until
from tests.standin import Answer, Failure, StandIn

FAULTS = ["rate-limited", "overloaded", "server-error", "gateway-timeout", "dropped", "truncated", "garbage"]
CAP = 205_000_000  # Reached shortly before the end, and then raised.


@contextmanager
def scaled_site(script):
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        StandIn(script) as standin,
    ):
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Installation(Path(folder), **settings) as site:
            yield site, redis, standin


def open_calls(seconds=30):
    def respond(seen):
        return Answer("word " * 20 * seconds + r"\boxed{0}", delay=seconds, chunks=20 * seconds)

    with scaled_site(respond) as (site, _, standin):
        site.prepare(standin, questions=200, concurrency=800)
        address = ("--provider", "openai-compatible", "--base-url", standin.base_url("openai-compatible"))
        site.run(
            "model", "add", "long", *address, "--model-id", "long", "--price", "1,1", "--concurrency", 200
        )
        worker = psutil.Process(site.start("worker").pid)
        wait_until(lambda: site.count("worker", "dispatches"), "the worker")
        runs = [
            site.start(*stage_arguments(runs=4, budget=10_000)),
            site.start(*stage_arguments(stage="long"), "--models", "long"),
        ]
        memory = connections = at_once = 0
        while any(run.poll() is None for run in runs):
            memory = max(memory, worker.memory_info().rss)
            at_once = max(at_once, len(standin.requests) - site.count("call", "state = 'done'"))
            others = "SELECT COUNT(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            connections = max(connections, site.query(others)[0][0])
            time.sleep(0.5)
        assert [run.returncode for run in runs] == [0, 0]
        streaming = sum(seen.streaming for seen in standin.requests)
        ((longest,),) = site.query(
            "SELECT EXTRACT(EPOCH FROM MAX(finished_at - sent_at)) FROM evaluations_call"
        )
        print(f"{at_once} calls open at once, {streaming} of them streaming 20 chunks a second")
        print(f"worker's peak: {memory / 1e6:.0f} MB; {connections} connections, two `run` commands included")
        print(f"the slowest {seconds} s call was saved after {longest:.1f} s")


def faults(questions=100, runs=71, kills=10):
    chance = random.Random(7100)

    def respond(seen):
        if chance.random() < 0.1:
            return Failure(chance.choice(FAULTS), delay=0.1)
        return Answer(f"\\boxed{{{square_asked_for(seen)}}}", delay=chance.uniform(0.1, 0.5))

    with scaled_site(respond) as (site, redis, standin):
        site.prepare(standin, questions=questions, concurrency=100, max_tokens=100)
        workers = [site.start("worker"), site.start("worker")]
        wait_until(lambda: site.count("worker") == 2, "two workers")
        arguments, started = stage_arguments(runs=runs, budget=CAP // 10**6), time.monotonic()
        run, committed = site.start(*arguments), 0
        for kill in range(kills):
            while run.poll() is None and len(standin.requests) < (kill + 1) * questions * runs // (kills + 1):
                committed = max(committed, spent_and_reserved(site))
                time.sleep(0.1)
            if kill % 3 == 2:
                redis.kill_and_restart()
            else:
                workers.pop(0).kill()
                workers.append(site.start("worker"))
        while run.poll() is None:
            committed = max(committed, spent_and_reserved(site))
            time.sleep(0.1)
        assert site.count("call", "hold = 'stage-budget'")
        assert max(committed, spent_and_reserved(site)) <= CAP
        broken = site.count("attempt", "status IN ('failed', 'interrupted')")
        while site.start(*stage_arguments(runs=runs), "--retry-interrupted").wait():
            pass
        reconcile(site, standin, questions * runs)
        print(f"{broken} waited for the organiser's word; done in {time.monotonic() - started:.0f} s")
        print(f"at most ${committed / 1e6:.2f} was spent or reserved, of a cap of ${CAP / 1e6:.2f}")


def spent_and_reserved(site):
    amount = "CASE WHEN state IN ('reserved', 'sending') THEN reserved ELSE cost END"
    return int(site.query(f"SELECT COALESCE(SUM({amount}), 0) FROM evaluations_call")[0][0])


def reconcile(site, standin, attempts):
    """Per prompt: every request has a row, and every row has a request unless it was interrupted."""
    rows = site.query(
        "SELECT p.text, c.state FROM evaluations_call c JOIN evaluations_prompt p ON p.digest = c.prompt_id"
        " WHERE c.sent_at IS NOT NULL AND c.fault <> 'unreachable'"
    )
    received = Counter(seen.prompt for seen in standin.requests)
    certain = Counter(prompt for prompt, state in rows if state != "interrupted")
    assert certain <= received <= Counter(prompt for prompt, _ in rows)
    states = Counter(state for _, state in rows)
    answers = sum(isinstance(seen.result, Answer) for seen in standin.requests)
    assert site.count("attempt", "outcome = 'correct'") == states["done"] == attempts
    assert answers - attempts <= states["interrupted"]
    assert site.query("SELECT SUM(cost) FROM evaluations_call") == site.query(
        "SELECT MAX(spent) FROM evaluations_budget"
    )
    print(f"the stand-in got {received.total()} requests and answered {answers}; ledger: {dict(states)}")


if __name__ == "__main__":
    for trial in sys.argv[1:] or ["open-calls", "faults"]:
        {"open-calls": open_calls, "faults": faults}[trial]()
