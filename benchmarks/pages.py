"""Times pages and API lists at Leipzig's size, and again at ten times it.

[TEST_DATABASE=postgresql] python -m benchmarks.pages
"""

import json
import os
import statistics
import time
from contextlib import ExitStack

import django.conf

from tests.programs import Postgres

STAGES = {"Single shot": (5, 1), "Many runs": (3, 20), "Heavy thinking": (2, 3)}  # Models and runs.
PAGES = [
    *("", "questions/", "questions/?solved=no&search=curve", "questions/7/", "questions/7/edit/", "stages/"),
    *("stages/2/", "attempts/70/", "grading/", "review/", "results/", "board/", "settings/spending/"),
]
API_LISTS = ["questions/", "attempts/", "stages/", "results/"]


def grow(project, models, size):
    """Adds questions and runs the stages on them, with each reply written in directly."""
    from django.db import connection
    from django.db.models import F
    from django.utils import timezone

    from evaluations import stages
    from evaluations.models import Attempt, Call, Response
    from questions.files import read_questions
    from questions.importing import import_questions

    rows = (
        {
            "id": f"q{n}",
            "statement": f"Count the curves of degree ${n}$, " + " ".join(f"{n}w{k}" for k in range(80)),
            "answer": n,
        }
        for n in range(size)
    )
    parsed = read_questions("questions.jsonl", "\n".join(map(json.dumps, rows)).encode())
    import_questions(project, parsed, by=None, accept=True, skip_bad_rows=False)
    for name, (count, runs) in STAGES.items():
        settings = {"name": name, "models": models[:count], "runs": runs, "budget": 10**12}
        stages.start(
            project.stages.filter(name=name).first() or stages.plan(project, settings, by=None), by=None
        )
    response = Response.objects.create(text="We have $a^2 + b^2 = c^2$, and go on.\n\n" * 250)
    now = timezone.now()
    Call.objects.update(
        state="done", response=response, sent_at=now, finished_at=now, cost=9000, output_tokens=900
    )
    Attempt.objects.update(status="answered", response=response, outcome="incorrect", answer="7")
    Attempt.objects.alias(third=F("id") % 3).filter(third=0).update(outcome="correct")
    if connection.vendor == "postgresql":  # Autovacuum would have done this by now.
        connection.cursor().execute("VACUUM ANALYZE")


def milliseconds(client, url):
    times = []
    for _ in range(7):
        started = time.perf_counter()
        assert client.get(url).status_code == 200, url
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def measure():
    from django.core.management import call_command
    from django.test import Client

    from evaluations import catalogue
    from problembook.accounts.models import User
    from problembook.projects.membership import create_project
    from problembook.projects.models import Project

    call_command("migrate", verbosity=0)
    organiser = User.objects.create(email="organiser@example.org", name="Organiser")
    project = create_project(Project(name="Benchmark", slug="b"), by=organiser)
    settings = {"model_id": "m", "base_url": "http://127.0.0.1:1", "input_price": 1, "output_price": 1}
    models = [catalogue.add_model("vllm", settings | {"name": f"m{n}"}, by=None) for n in range(5)]
    client = Client(SERVER_NAME="localhost")
    client.force_login(organiser)
    urls = [f"/p/b/{page}" for page in PAGES] + [f"/api/v1/projects/b/{name}" for name in API_LISTS]
    timings = []
    for size in (100, 1000):
        grow(project, models, size)
        timings.append([milliseconds(client, url) for url in urls])
    print(f"{'':45} 7,100 attempts   71,000")
    for url, small, large in zip(urls, *timings, strict=True):
        print(f"{url:45} {small:11.0f} ms {large:5.0f} ms  {large / small:4.1f}x")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    database = django.conf.settings.DATABASES["default"]
    with ExitStack() as stack:
        if "postgresql" in database["ENGINE"]:
            database["PORT"] = stack.enter_context(Postgres()).port
        django.setup()
        measure()
