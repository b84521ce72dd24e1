"""Times a room that joins all at once from one address, with real password hashing.

python -m benchmarks.joining
"""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
import psutil

from tests.installation import Installation
from tests.programs import wait_until

PEOPLE = 50


def submit(browser, page, url=None, **form):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(url or page.url, data=form | {"csrfmiddlewaretoken": token}).raise_for_status()


def join(browser, link, name):
    """Signs up and agrees to the terms, fetching each page's files as an empty cache would."""
    page = browser.get(link)
    for path in re.findall(r'"(/static/[^"]+)"', page.text):
        browser.get(path).raise_for_status()
    terms = submit(browser, page, name=name, email=f"{name}@example.org", password1="a long pass phrase")
    return submit(browser, terms, name=name)


def main():
    with TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        server = site.start("serve", "--host", "0.0.0.0", "--port", 0)
        port, first = wait_until(
            lambda: re.search(r":(\d+)(/join/\S+)", server.log.read_text()), "a link"
        ).groups()
        organiser, *room = (
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=120)
            for _ in range(PEOPLE + 1)
        )
        page = submit(organiser, join(organiser, first, "organiser"), "/projects/new/", name="W", slug="w")
        page = submit(organiser, page, "/p/w/people/invitations/", role="contributor", days=1)
        link = re.search(r"/join/[-\w]+/", page.text)[0]

        process = psutil.Process(server.pid)
        started, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        with ThreadPoolExecutor(PEOPLE) as pool:
            list(pool.map(join, room, [link] * PEOPLE, (f"person{n}" for n in range(PEOPLE))))
        seconds, cpu = time.monotonic() - started, sum(process.cpu_times()[:2]) - cpu
        [(joined,)] = site.query("SELECT COUNT(*) FROM projects_member WHERE role = 'contributor'")
        print(
            json.dumps({"joined": joined, "seconds": round(seconds, 1), "server_cpu_seconds": round(cpu, 1)})
        )


if __name__ == "__main__":
    main()
