"""The checkers of one site."""

import math
import threading
import time
from typing import Self

from evaluations import sandbox
from evaluations.checkers.base import Checker, SetUpError
from evaluations.checkers.coq import Coq
from evaluations.checkers.hol_light import HolLight
from evaluations.checkers.lean import Lean
from evaluations.checkers.problems import KINDS, Check, Missing, Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Ended
from questions.formal_statements import statement_fault

PROOF_CHARACTERS = 1_000_000
MESSAGE_CHARACTERS = 8000
SELF_TEST_PAUSE_SECONDS = 300

_SANDBOX_ADVICE = "Proofs are checked only under bubblewrap (on Debian: apt install bubblewrap)"
_UNSTORABLE = dict.fromkeys([0, *range(0xD800, 0xE000)], "\ufffd")


class Checkers:
    """Thread-safe. Nothing is started until it is needed."""

    def __init__(self, *, lean: str = "", lean_project: str = "", hol_light: str = "", coq: str = "") -> None:
        self._checkers: dict[str, Checker] = {
            "lean4": Lean(lean, lean_project),
            "hol-light": HolLight(hol_light),
            "coq": Coq(coq),
        }
        self._testing = {kind: threading.RLock() for kind in KINDS}
        self._versions: dict[str, str] = {}
        self._failures: dict[str, tuple[float, str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for checker in self._checkers.values():
            checker.close()

    def installed(self, kind: str) -> bool:
        return sandbox.is_installed() and self._checkers[kind].installed()

    def advice(self, kind: str) -> str:
        advice = self._checkers[kind].advice
        return advice if sandbox.is_installed() else f"{advice} {_SANDBOX_ADVICE}."

    def check(self, problem: Problem, proof: str) -> Check:
        """The first check of a kind runs its self-test."""
        version = self._versions.get(problem.kind) or self._first_self_test(problem.kind)
        return self._check(problem, proof, version)

    def self_test(self, kind: str) -> str:
        checker = self._checkers[kind]
        if not self.installed(kind):
            raise Missing(f"{checker.name} proofs cannot be checked on this server. {self.advice(kind)}")
        with self._testing[kind]:
            try:
                self._versions[kind] = version = self._try_out(kind)
            except (SetUpError, sandbox.NoSandbox, OSError) as fault:
                message = f"{checker.name} fails its self-test. {checker.advice}\n\n{_tidy(str(fault), [])}"
                self._versions.pop(kind, None)
                self._failures[kind] = time.monotonic(), message
                raise Missing(message) from fault
        return version

    def _first_self_test(self, kind: str) -> str:
        with self._testing[kind]:
            when, message = self._failures.get(kind, (-math.inf, ""))
            if kind not in self._versions and time.monotonic() < when + SELF_TEST_PAUSE_SECONDS:
                raise Missing(message)
            return self._versions.get(kind) or self.self_test(kind)

    def _try_out(self, kind: str) -> str:
        checker = self._checkers[kind]
        if why := sandbox.fault():
            raise SetUpError(f"{_SANDBOX_ADVICE}, which {why}")
        version = checker.version()
        for (statement, proof), wanted in (checker.honest, Result.PROVED), (checker.cheat, Result.CHEATING):
            check = self._check(Problem(kind, "", statement), proof, version)
            if check.result != wanted:
                raise SetUpError(f"“{proof}” gave “{check.result}”, not “{wanted}”. {check.message}")
        return version

    def _check(self, problem: Problem, proof: str, version: str) -> Check:
        checker, seconds = self._checkers[problem.kind], 0.0
        header, statement, proof = (
            text.translate(_UNSTORABLE).replace("\r\n", "\n")
            for text in (problem.header, problem.formal_statement, proof)
        )
        if fault := statement_fault(problem.kind, statement):
            return Check(Result.ERROR, fault, 0, version)
        if not proof.strip():
            return Check(Result.FAILED, "No proof was given.", 0, version)
        if len(proof) > PROOF_CHARACTERS:
            return Check(
                Result.FAILED, f"The proof has more than {PROOF_CHARACTERS:,} characters.", 0, version
            )
        try:
            result, message, seconds = checker.check(
                Problem(problem.kind, header, statement, problem.seconds), proof
            )
        except SetUpError as fault:
            result, message = Result.ERROR, str(fault)
        except TimeoutError:
            result, message = Result.ERROR, f"The header did not load within {SET_UP_SECONDS} seconds."
        except (Ended, OSError) as fault:
            result, message = Result.ERROR, f"{checker.name} stopped before it came to the proof.\n{fault}"
        places = [*checker.folders(), checker.shared, "/shared"]
        return Check(result, _tidy(message, [str(place) for place in places]), seconds, version)


def _tidy(message: str, places: list[str]) -> str:
    for place in sorted(places, key=len, reverse=True):
        message = message.replace(f"{place}/", "").replace(place, ".")
    if len(message) > MESSAGE_CHARACTERS:
        half = MESSAGE_CHARACTERS // 2 - 2
        message = f"{message[:half]}\n…\n{message[-half:]}"
    return message.translate(_UNSTORABLE).strip()
