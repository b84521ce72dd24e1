import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from evaluations.models import Worker
from problembook.operations import health
from tests.programs import Postgres, Redis, free_port, wait_until


def test_health_names_the_part_that_is_down(workshop, client, settings):
    def report():
        response = client.get("/health/")
        return response.status_code, *response.json().values()

    assert report() == (200, "ok", "ok", "ok", "ok")
    Worker.objects.all().delete()
    assert report() == (503, "down", "ok", "ok", "down")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert report() == (503, "down", "ok", "down", "down")


def test_who_sees_that_no_worker_is_alive(workshop, browse, monkeypatch):
    workshop.colleague.user.is_administrator = True
    workshop.colleague.user.save()

    def warned():
        members = (workshop.organiser, workshop.colleague, workshop.author)
        return ["No worker is running" in browse(member).get("/p/w/").text for member in members]

    assert warned() == [False, False, False]
    Worker.objects.all().delete()
    assert warned() == [True, True, False]
    workshop.submitted()
    workshop.start()
    assert warned() == [True, True, True]
    monkeypatch.setattr(health, "_worker_due", None)  # So that it is put back.
    health.expect_worker()
    assert warned() == [False, False, False]


@pytest.mark.slow
def test_a_local_probe_follows_a_real_site_as_its_parts_stop(new_site):
    port = free_port()

    def report():
        try:
            response = urlopen(f"http://127.0.0.1:{port}/health/", timeout=20)
        except HTTPError as error:
            response = error
        with response:
            return response.status, *list(json.load(response).values())[1:]

    with Postgres() as postgres:
        with Redis() as redis:
            site = new_site(
                URL="https://localhost", DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url
            )
            server = site.start("serve", "--port", port, "--no-worker")
            wait_until(lambda: "Problembook is at" in server.log.read_text(), "the server")
            assert report() == (200, "ok", "ok", "starting")
            assert site.count("worker") == 0
            site.start("worker")
            wait_until(lambda: report() == (200, "ok", "ok", "ok"), "the worker")
        assert report() == (503, "ok", "down", "ok")
    assert report() == (503, "down", "down", "unknown")
