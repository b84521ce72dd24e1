"""A site of its own, driven through the real command in real processes."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from tests.programs import wait_until

COMMAND = [sys.executable, "-m", "problembook"]


class Installation:
    def __init__(self, folder, **settings):
        self.folder, self.data, self.processes = folder, folder / "data", []
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PROBLEMBOOK_")}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every command would compile the source again.
        self.env |= {
            f"PROBLEMBOOK_{name}": str(value) for name, value in {"DATA": self.data, **settings}.items()
        }

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            with suppress(ProcessLookupError):
                process.send_signal(signal.SIGKILL)
            process.wait()

    def run(self, *arguments, fails=False, typing=""):
        command = [*COMMAND, *map(str, arguments)]
        result = subprocess.run(
            command, env=self.env, input=typing, capture_output=True, text=True, timeout=600
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert bool(result.returncode) == fails, result.stderr
        return result

    def start(self, *arguments):
        log = self.folder / f"{uuid.uuid4().hex}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*COMMAND, *map(str, arguments)], env=self.env, stdout=output, stderr=output
            )
        process.log = log
        self.processes.append(process)
        return process

    def python(self, source):
        """What this code prints, run with the site open as it is for a command."""
        opening = (
            "import django, sys; django.setup(); from problembook.operations.opening import open_site\n"
            "with open_site(lambda message: print(message, file=sys.stderr)): exec(sys.stdin.read())"
        )
        result = subprocess.run(
            [sys.executable, "-c", opening],
            env=self.env | {"DJANGO_SETTINGS_MODULE": "problembook.settings"},
            cwd=Path(__file__).parents[1],
            input=source,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert result.returncode == 0, result.stderr
        return result

    def serve(self, command="serve", *arguments):
        """The server's process, with the address that it printed as `url`."""
        server = self.start(command, "--port", 0, *arguments)
        printed = wait_until(
            lambda: re.search(r"http://127\.0\.0\.1:\d+", server.log.read_text()), "the server"
        )
        server.url = printed[0]
        return server

    def write_lines(self, name, rows):
        path = self.folder / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def prepare(self, standin, *, questions, provider="openai-compatible", concurrency=8, max_tokens=1000):
        """Project `p`, model `m`, and accepted questions that ask for the square of their number."""
        rows = [
            {"id": f"q{n}", "statement": f"What is ${n}^2$?", "answer": str(n * n)} for n in range(questions)
        ]
        self.run("project", "create", "p")
        self.run("import-questions", self.write_lines("questions.jsonl", rows), "--project", "p", "--accept")
        self.run(
            *("model", "add", "m", "--provider", provider, "--model-id", "m", "--price", "100,1000"),
            *(
                "--base-url",
                standin.base_url(provider),
                "--concurrency",
                concurrency,
                "--max-tokens",
                max_tokens,
            ),
        )

    def results(self, project="p"):
        return json.loads(self.run("results", "--project", project, "--json").stdout)

    def query(self, sql):
        url = self.env.get("PROBLEMBOOK_DATABASE_URL")
        connection = (
            psycopg.connect(url) if url else sqlite3.connect(self.data / "problembook.sqlite3", timeout=30)
        )
        with closing(connection):
            cursor = connection.execute(sql)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
            return rows

    def count(self, table, condition="TRUE"):
        return self.query(f"SELECT COUNT(*) FROM evaluations_{table} WHERE {condition}")[0][0]


def stage_arguments(runs=1, budget=1000, stage="s"):
    return [
        "run",
        "--project",
        "p",
        "--stage",
        stage,
        "--models",
        "m",
        "--runs",
        runs,
        "--budget",
        budget,
        "--yes",
    ]


def square_asked_for(seen):
    return int(re.search(r"\$(\d+)\^2", seen.prompt)[1]) ** 2
