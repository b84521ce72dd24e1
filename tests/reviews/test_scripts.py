"""Authors' scripts, in the real sandbox."""

import socket

import pytest

from evaluations import sandbox
from reviews.models import ScriptRun
from tests.programs import required

PYTHON = ["python3", "-I", "-"]


@pytest.fixture
def bubblewrap():
    required("bubblewrap", "/usr/bin/bwrap")
    required("the system's Python", "/usr/bin/python3")


@pytest.mark.parametrize(
    ("language", "script"), [("", "print('working')\nprint(3**3)"), ("gp", "print(3^3)")]
)
def test_a_scripts_last_line_is_graded_against_the_reference(workshop, bubblewrap, language, script):
    if language:
        required("PARI/GP", "/usr/bin/gp")
    question = workshop.submitted(answer="28", script=script, script_language=language)
    workshop.work()
    assert (ScriptRun.objects.get().outcome, question.findings.get().status) == ("incorrect", "open")
    workshop.amend(question, answer="27")
    workshop.work()
    assert (ScriptRun.objects.last().outcome, question.findings.get().status) == ("correct", "resolved")


def test_a_script_reaches_no_network_file_or_variable_of_the_site(bubblewrap, tmp_path, monkeypatch):
    monkeypatch.setenv("A_KEY", "secret")
    (tmp_path / "secret").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""
import os, socket
print(socket.socket().connect_ex({server.getsockname()}) == 0, os.path.exists("{tmp_path}"))
print("A_KEY" in os.environ, os.access("/usr", os.W_OK), os.access("/", os.W_OK))
"""
        assert sandbox.run(PYTHON, script) == sandbox.Run("False False\nFalse False False", "")


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("while True: pass", "stopped after 1 seconds"),
        ("bytearray(2**31)", "MemoryError"),
        ("print('x' * 10**6)", "printed more than 100,000 bytes"),
        ("import subprocess\n[subprocess.Popen(['sleep', '1']) for _ in range(20)]", "BlockingIOError"),
    ],
)
def test_limits(bubblewrap, script, problem):
    assert problem in sandbox.run(PYTHON, script, seconds=1 if "while" in script else 30).problem


def test_without_a_sandbox_nothing_runs_and_the_page_says_why(workshop, browse, monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "SEARCH_PATH", str(tmp_path))
    workshop.submitted(script=f"open('{tmp_path}/ran', 'w')")
    workshop.work()
    assert "bubblewrap, which is not installed" in browse(workshop.author).get("/p/w/questions/1/").text
    assert not (tmp_path / "ran").exists()


def test_a_script_that_fails_is_no_clean_bill(workshop, bubblewrap):
    question = workshop.submitted(script="import no_such_module")
    workshop.work()
    assert question.findings.get().kind == "script-fails"
