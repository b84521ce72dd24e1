"""Checkers that are absent or broken."""

import socket
import subprocess
import sys

import pytest

from evaluations import sandbox
from evaluations.checkers import KINDS, Checkers, Missing, Problem, Result
from tests.programs import required

TRUE = Problem("coq", "", "Theorem t : True.")


@pytest.mark.parametrize("kind", KINDS)
def test_an_absent_checker_says_what_to_install(kind, tmp_path):
    nowhere = str(tmp_path / "nowhere")
    with Checkers(lean=nowhere, hol_light=nowhere, coq=nowhere) as checkers:
        assert not checkers.installed(kind)
        with pytest.raises(Missing, match="Install"):
            checkers.check(Problem(kind, "", ""), "proof")


def test_nothing_is_checked_without_the_sandbox(monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "SEARCH_PATH", str(tmp_path))
    with Checkers() as checkers, pytest.raises(Missing, match="install bubblewrap"):
        checkers.check(TRUE, "exact I.")


def test_a_checker_that_accepts_anything_fails_its_self_test(tmp_path):
    required("bubblewrap", "bwrap")
    coqtop = tmp_path / "bin" / "coqtop"
    coqtop.parent.mkdir()
    coqtop.write_text(
        "#!/bin/sh\nwhile read -r verb rest; do case $verb in\n"
        'Print) echo Closed under the global context;; Locate) echo "No object of basename ${rest%.}";;\n'
        "esac; done"
    )
    coqtop.chmod(0o755)
    with Checkers(coq=str(tmp_path)) as checkers, pytest.raises(Missing, match="“proved”, not “cheating”"):
        checkers.check(TRUE, "exact I.")


@pytest.mark.slow
def test_what_cannot_be_a_proof_is_refused_and_messages_can_be_stored():
    required("bubblewrap", "bwrap")
    required("Coq", "coqtop")
    with Checkers() as checkers:
        assert checkers.check(TRUE, " \n").message == "No proof was given."
        assert "1,000,000 characters" in checkers.check(TRUE, "idtac. " * 150_000).message
        assert checkers.check(Problem("coq", "", "True"), "exact I.").result == Result.ERROR
        got = checkers.check(TRUE, f'fail "\0 \ud800 {"long " * 5000}".')
    assert (got.result, got.version[:4]) == (Result.FAILED, "Coq ")
    assert b"\0" not in got.message.encode()
    assert len(got.message) <= 8000


@pytest.mark.slow
def test_warm_processes_end_with_their_parent():
    required("bubblewrap", "bwrap")
    script = (
        "import socket, sys; from evaluations import sandbox\n"
        "terminal = socket.socket(fileno=int(sys.argv[1]))\n"
        "sandbox.start(['sh', '-c', 'echo up; exec sleep 100'], sandbox.Jail(), terminal)\n"
        "input()"
    )
    ours, theirs = socket.socketpair()
    with ours, theirs:
        command = [sys.executable, "-c", script, str(theirs.fileno())]
        with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()]) as parent:
            theirs.close()
            ours.settimeout(30)
            assert ours.recv(10) == b"up\n"
            parent.kill()
        assert ours.recv(10) == b""
