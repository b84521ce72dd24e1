"""Times every command, import, export, page and API list, at Leipzig's size and at ten times it.

python -m benchmarks.everything [sqlite] [postgresql]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.installation import Installation
from tests.programs import Postgres

SCALES = (1, 10)
FORMATS = (
    "jsonl",
    "csv",
    "xlsx",
    "parquet",
    "huggingface",
    "inspect",
    "latex",
    "html",
    "results",
    "attempts",
)


def measured(site, *arguments):
    """Seconds, CPU seconds, and the peak of memory in MB."""
    began, process = time.monotonic(), site.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.log.read_text()
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def commands(site):
    """By name, in an order in which each finds what it needs."""
    project, out = ("--project", "p"), site.folder
    yield "results", ("results", *project, "--json")
    yield "findings", ("findings", *project, "--json")
    yield (
        "run, with nothing missing",
        (
            "run",
            *project,
            "--stage",
            "Heavy thinking",
            "--models",
            "Model 0,Model 1",
            "--runs",
            3,
            "--budget",
            10**6,
            "--yes",
        ),
    )
    yield (
        "prompt-pack",
        (
            "prompt-pack",
            *project,
            "--stage",
            "Elsewhere",
            "--models",
            "theirs",
            "--runs",
            20,
            "--out",
            out / "pack.jsonl",
        ),
    )
    for name in FORMATS:
        yield (
            f"export {name}",
            ("export", *project, "--format", name, "--out", out / f"out.{name}", "--with-answers"),
        )
    yield "release create", ("release", "create", "1.0", *project)
    yield "release publish", ("release", "publish", "1.0", *project)
    yield "sequel", ("sequel", "next", *project)
    yield "backup", ("backup", out / "backup.zip")


def imports(site, copy):
    """Into a second site, so that the first keeps its size."""
    for name in FORMATS[:4]:
        copy.run("project", "create", name)
        yield (
            f"import-questions {name}",
            ("import-questions", site.folder / f"out.{name}", "--project", name, "--accept"),
        )
    attempts = (site.folder / "out.attempts").rename(site.folder / "attempts.jsonl")
    yield "import-attempts", ("import-attempts", attempts, "--project", "jsonl")


def measure(scale, postgres):
    with tempfile.TemporaryDirectory() as folder:
        site, copy, restored = (
            Installation(
                Path(tempfile.mkdtemp(dir=folder)),
                **({"DATABASE_URL": postgres.new_database()} if postgres else {}),
            )
            for _ in range(3)
        )
        site.python(f"from benchmarks import leipzig; leipzig.build({scale}); leipzig.settle()")
        timed = {name: measured(site, *arguments) for name, arguments in commands(site)}
        timed |= {name: measured(copy, *arguments) for name, arguments in imports(site, copy)}
        timed["restore"] = measured(restored, "restore", site.folder / "backup.zip")
        site.python("from benchmarks import leipzig; leipzig.settle()")
        pages = subprocess.run(
            [sys.executable, "-m", "benchmarks.pages"], env=site.env, stdout=subprocess.PIPE, check=True
        )
        return timed, json.loads(pages.stdout)


def report(small, large):
    print(f"\n{'Command':30} {'Leipzig':>9} {'Ten times':>10} {'Ratio':>6} {'Memory':>8}")
    for name, (seconds, _, megabytes) in large[0].items():
        before = small[0][name][0]
        print(f"{name:30} {before:7.1f} s {seconds:8.1f} s {seconds / before:6.1f} {megabytes:5.0f} MB")

    yardstick = next(iter(large[1].values()))[1]
    print(f"\n{'Page, in ms':58} Queries Leipzig Ten times Ratio  Of admin's  After a change")
    for url, (queries, usual, changed) in large[1].items():
        queries_before, before, _ = small[1][url]
        misses = {
            "queries grow": queries > queries_before,
            "over 1.5x": usual > 1.5 * before,
            "over admin": usual > yardstick,
        }
        figures = f"{queries:7} {before:7.1f} {usual:9.1f} {usual / before:5.2f}"
        figures += f" {usual / yardstick:11.2f} {changed:15.0f}"
        print(f"{url:58} {figures}  {', '.join(name for name, missed in misses.items() if missed)}")


if __name__ == "__main__":
    for database in sys.argv[1:] or ["sqlite", "postgresql"]:
        with ExitStack() as stack:
            postgres = stack.enter_context(Postgres()) if database == "postgresql" else None
            print(f"\nOn {database}", flush=True)
            report(*(measure(scale, postgres) for scale in SCALES))
