"""What a command pays to start, and what a backup and a restore cost at ten times Leipzig.

python -m benchmarks.operations [start] [backups]
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import psutil

from benchmarks.pages import grow
from tests.installation import Installation
from tests.programs import Postgres

QUESTIONS = 1000
RESPONSE_BYTES = 10_000


def measured(site, *arguments):
    began, process = time.monotonic(), site.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.log.read_text()
    wall, cpu = time.monotonic() - began, usage.ru_utime + usage.ru_stime
    return f"{cpu:.2f} s of CPU, {wall:.2f} s in all, {usage.ru_maxrss / 1024:.0f} MB"


def until_first_page(site):
    began, server = time.monotonic(), site.serve()
    urlopen(server.url).close()
    wall, cpu = time.monotonic() - began, sum(psutil.Process(server.pid).cpu_times()[:2])
    server.terminate()
    server.wait()
    return f"{cpu:.2f} s of CPU, {wall:.2f} s in all"


def start(folder):
    with Installation(folder) as site:
        print("--help:", measured(site, "--help"))
        print("serve, with an empty data folder:", until_first_page(site))
        print("serve, again:", until_first_page(site))
        print("project list:", measured(site, "project", "list"))


def populate():
    """Every attempt gets a response of its own, of random words, which compress worse than prose."""
    from evaluations import catalogue
    from evaluations.models import Attempt, Response
    from problembook.bulk import batched, save_all
    from problembook.projects.membership import create_project
    from problembook.projects.models import Project

    settings = {"model_id": "m", "base_url": "http://127.0.0.1/v1", "input_price": 1, "output_price": 1}
    models = [
        catalogue.add_model("openai-compatible", settings | {"name": f"m{n}"}, by=None) for n in range(5)
    ]
    grow(create_project(Project(name="Large", slug="large"), by=None), models, QUESTIONS)
    chance = random.Random(0)
    words = [f"{chance.randbytes(3).hex()}{chance.choice(' ^_$')}" for _ in range(5000)]
    for attempts in batched(list(Attempt.objects.only("pk"))):
        texts = ("".join(chance.choices(words, k=RESPONSE_BYTES // 7)) for _ in attempts)
        responses = Response.objects.bulk_create(Response(text=text) for text in texts)
        for attempt, response in zip(attempts, responses, strict=True):
            attempt.response = response
        save_all(Attempt, attempts, ["response"])


def backups(folder):
    file = folder / "site.zip"
    with Postgres() as postgres:
        first, embedded = Installation(folder), Installation(folder, DATA=folder / "embedded")
        scaled = Installation(folder, DATA=folder / "scaled", DATABASE_URL=postgres.new_database())
        first.python(
            "from django.db.transaction import atomic; from benchmarks.operations import populate\n"
            "atomic(populate)()"
        )
        print(f"{first.count('attempt'):,} attempts")
        print(
            "backup of SQLite:", measured(first, "backup", file), f"{file.stat().st_size / 1e6:.0f} MB file"
        )
        print("restore to PostgreSQL:", measured(scaled, "restore", file))
        print("backup of PostgreSQL:", measured(scaled, "backup", file))
        print("restore to SQLite:", measured(embedded, "restore", file))


if __name__ == "__main__":
    for name in sys.argv[1:] or ["start", "backups"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"start": start, "backups": backups}[name](Path(scratch))
