"""CPU and wall time of `problembook run` beside inspect-ai, on one loopback stand-in.

python -m benchmarks.runs [--peer-python PATH]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import psutil

from tests.installation import Installation, square_asked_for, stage_arguments
from tests.programs import Postgres, Redis
from tests.standin import Answer, StandIn

QUESTIONS, RUNS, CONCURRENCY, LATENCY = 100, 20, 200, 2.0
ATTEMPTS = QUESTIONS * RUNS
WORKING = "We expand $(a+b)^2 = a^2 + 2ab + b^2$ and collect the terms, which settles this step.\n\n" * 25

PEER = """
import sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import pattern

questions, runs, concurrency = map(int, sys.argv[1:4])
samples = [Sample(input=f"What is ${n}^2$?", target=str(n * n)) for n in range(questions)]
task = Task(dataset=samples, scorer=pattern(r"boxed\\{(\\d+)\\}"), epochs=runs)
(log,) = eval(task, model="openai-api/standin/m", max_connections=concurrency, display="none")
assert log.results.completed_samples == questions * runs
"""


def respond(seen):
    return Answer(f"{WORKING}$$\\boxed{{{square_asked_for(seen)}}}$$", delay=LATENCY)


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_of_servers(servers):
    """A server's own time, that of its finished children, and that of those still running."""
    processes = [psutil.Process(server.process.pid) for server in servers]
    return sum(sum(p.cpu_times()[:4]) for top in processes for p in (top, *top.children()))


def ours(folder, *, max_tokens, scaled=False):
    with ExitStack() as stack:
        standin, servers, settings = stack.enter_context(StandIn(respond)), [], {}
        if scaled:
            postgres, redis = servers = [stack.enter_context(Postgres()), stack.enter_context(Redis())]
            settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = Installation(Path(tempfile.mkdtemp(dir=folder)), **settings)
        site.prepare(standin, questions=QUESTIONS, concurrency=CONCURRENCY, max_tokens=max_tokens)
        clock_offset = time.time() - time.monotonic()
        before = cpu_of_children() + cpu_of_servers(servers)
        site.run(*stage_arguments(runs=RUNS, budget=1_000_000))
        cpu = cpu_of_children() + cpu_of_servers(servers) - before
        assert site.count("attempt", "outcome = 'correct'") == len(standin.requests) == ATTEMPTS
        ((last,),) = site.query("SELECT MAX(created_at) FROM evaluations_verdict")
        last = datetime.fromisoformat(last).replace(tzinfo=UTC) if isinstance(last, str) else last
        return cpu, last.timestamp() - (standin.requests[0].at + clock_offset)


def peer(folder, python):
    with StandIn(respond) as standin:
        env = os.environ | {
            "STANDIN_BASE_URL": standin.base_url("openai-compatible"),
            "STANDIN_API_KEY": "none",
        }
        before = cpu_of_children()
        arguments = map(str, (QUESTIONS, RUNS, CONCURRENCY))
        subprocess.run([python, "-c", PEER, *arguments], env=env, cwd=folder, check=True)
        assert len(standin.requests) == ATTEMPTS
        return cpu_of_children() - before, time.monotonic() - standin.requests[0].at


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", default=sys.executable, help="a Python that has inspect-ai")
    python = parser.parse_args().peer_python
    with tempfile.TemporaryDirectory() as folder:
        figures = {
            "inspect-ai": peer(folder, python),
            "Embedded": ours(folder, max_tokens=1000),
            "Embedded, streaming": ours(folder, max_tokens=32_000),
            "PostgreSQL and Redis, counted too": ours(folder, max_tokens=1000, scaled=True),
        }
    print(f"{ATTEMPTS} attempts, {CONCURRENCY} at once; at best {ATTEMPTS / CONCURRENCY * LATENCY} s")
    for name, (cpu, wall) in figures.items():
        ratio = figures["inspect-ai"][0] / cpu
        print(
            f"{name:34} {1000 * cpu / ATTEMPTS:5.1f} ms of CPU an attempt ({ratio:.1f}x less), {wall:5.1f} s"
        )


if __name__ == "__main__":
    main()
