"""What a command pays to start.

python -m benchmarks.starting
"""

import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import psutil

from benchmarks.everything import measured
from tests.installation import Installation


def described(site, *arguments):
    seconds, cpu, megabytes = measured(site, *arguments)
    return f"{cpu:.2f} s of CPU, {seconds:.2f} s in all, {megabytes:.0f} MB"


def until_first_page(site):
    began, server = time.monotonic(), site.serve()
    urlopen(server.url).close()
    wall, cpu = time.monotonic() - began, sum(psutil.Process(server.pid).cpu_times()[:2])
    server.terminate()
    server.wait()
    return f"{cpu:.2f} s of CPU, {wall:.2f} s in all"


def start(folder):
    with Installation(folder) as site:
        print("--help:", described(site, "--help"))
        print("serve, with an empty data folder:", until_first_page(site))
        print("serve, again:", until_first_page(site))
        print("project list:", described(site, "project", "list"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        start(Path(folder))
