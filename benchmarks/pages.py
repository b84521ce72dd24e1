"""Times every page and API list of the site in PROBLEMBOOK_DATA, and prints JSON. `everything` runs this."""

import gc
import json
import os
import re
import statistics
import time

import django

from tests.addresses.walk import addresses

REPEATS = 9
VARIANTS = [
    "/p/p/questions/?solved=no&search=curves",
    "/p/p/questions/?tag=topology",
    "/p/p/chats/shared/?search=smooth",
    "/p/p/attempts/?entry=6&standing=correct",
    "/p/p/results/figures/heat-map.svg",
    "/api/v1/projects/p/attempts/?page=50",
]
# The API's own description, and pages that only forward or that belong to no project's data.
LEFT_OUT = re.compile(r"^/(api/schema/|accounts/|join/|demo/|admin/)|/download/")


def urls():
    values = {"project": "p", "slug": "p", "version": "1.0", "number": 1, "attempt": 700, "turn": 1}
    for address in addresses():
        if "GET" in address.methods and not LEFT_OUT.search(address.template):
            kind = re.search(r"(\w+)/%\(pk\)s", address.template)
            file = (
                {"name": "funnel", "suffix": "svg"}
                if "figure" in address.template
                else {"name": "totals", "suffix": "csv"}
            )
            yield address.template % (
                values | file | {"pk": {"stages": 2, "attempts": 700}.get(kind and kind[1], 1)}
            )
    yield from VARIANTS


def timings(client, url):
    """In milliseconds: as a rule, and just after something has changed in the project."""
    from problembook.projects import events
    from problembook.projects.models import Project

    def once(after_a_change):
        if after_a_change:
            events.record("project.changed", Project.objects.get(slug="p"), by=None, fields=[])
        started = time.perf_counter()
        client.get(url)
        return 1000 * (time.perf_counter() - started)

    return [
        statistics.median(once(changed) for _ in range(times))
        for changed, times in ((False, REPEATS), (True, 3))
    ]


def main():
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from benchmarks.admin_site import YARDSTICK
    from problembook.accounts.models import User

    client, found = Client(SERVER_NAME="localhost"), {}
    client.force_login(User.objects.get(email="organiser@example.org"))
    for url in [YARDSTICK, *urls()]:
        if client.get(url).status_code == 200:
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            found[url] = [len(queries), *timings(client, url)]
    print(json.dumps(found))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.admin_site"
    gc.set_threshold(50_000, 10, 10)  # As the `problembook` command does.
    django.setup()
    main()
