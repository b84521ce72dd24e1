"""Lean 4. A fresh prover elaborates each response, and a referee that stays warm decides: see Driver.lean."""

import json
import os
import re
import secrets
import subprocess
import textwrap
import threading
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from evaluations import sandbox
from evaluations.checkers.base import (
    DRIVERS,
    Checker,
    SetUpError,
    TimedVerdict,
    Verdict,
    allowing_for_name,
    program,
)
from evaluations.checkers.problems import Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Ended, Flood, Session, Shelf, after
from questions.formal_statements import Theorem, code_of, declarations, read_theorem, without_header

WARM_REFEREES = 4
ADDRESS_SPACE_BYTES = 16 * 2**30
PROOF_TERM_BYTES = 64 * 2**20

_IMPORT = re.compile(r"^[ \t]*import[ \t].*", re.MULTILINE)
_EXAMPLE = re.compile(r"(?<![\w.'])example(?![\w.'])")


class LeanSession(Session):
    role = "prover"

    def tell(self, deadline: float, **request: object) -> None:
        self._word = secrets.token_hex(12)  # Sets the reply apart from whatever else is printed.
        self.send(json.dumps({**request, "word": self._word}, ensure_ascii=False) + "\n", deadline)

    def listen(self, deadline: float) -> tuple[str, str]:
        self.skip_until(self._word, deadline)
        status, _, text = self.read_until(self._word, deadline, PROOF_TERM_BYTES).partition(" ")
        return status, text

    def await_readiness(self, part: str) -> None:
        status, text = self.listen(after(SET_UP_SECONDS))
        if status != "ready":
            raise SetUpError(f"The {part} does not compile.\n{text}")


class Referee(LeanSession):
    """While it waits, the prover for its next check loads the header."""

    role = "referee"
    prover: LeanSession | None = None
    is_idle = False

    def is_alive(self) -> bool:
        return super().is_alive() and (not self.prover or self.prover.is_alive())

    def close(self) -> None:
        if self.prover:
            self.prover.close()
        super().close()


S = TypeVar("S", bound=LeanSession)


class Lean(Checker):
    name = "Lean"
    advice = "Install Lean 4 (with elan, or conda-forge's lean4), and put it on PATH or name its folder."
    honest = ("theorem t (a b : Nat) : a + b = b + a", "by omega")
    cheat = ("theorem t : False", "by sorry")

    def __init__(self, location: str, project: str) -> None:
        self._location = location
        self._project = Path(project).expanduser().resolve() if project else None
        self._shelf: Shelf[Referee] = Shelf(WARM_REFEREES)
        self._compiling = threading.Lock()

    def installed(self) -> bool:
        return bool(program("lean", self._location)) and (not self._project or self._project.is_dir())

    def version(self) -> str:
        return "Lean " + self.ask_for([self._lean, "--short-version"], self._jail())

    def folders(self) -> list[Path]:
        return [self._prefix, *filter(None, [self._project])]

    def close(self) -> None:
        self._shelf.close()
        super().close()

    def check(self, problem: Problem, proof: str) -> TimedVerdict:
        theorem = read_theorem("lean4", problem.formal_statement)
        theorem = replace(theorem, declaration=_without_lemma(theorem.declaration))
        response = without_header("lean4", _IMPORT.sub("", problem.header), _IMPORT.sub("", proof))
        warm = self._shelf.take(problem.header)
        referee = warm or self._start(Referee, problem.header)
        with ExitStack() as unless_reusable:
            unless_reusable.callback(referee.close)
            referee.prover = prover = referee.prover or self._start(LeanSession, problem.header)
            if not warm:
                referee.await_readiness("header")
            statement = f"{theorem.declaration} := sorry"
            referee.tell(after(SET_UP_SECONDS), statement=statement, name=theorem.name)
            referee.await_readiness("formal statement")
            prover.await_readiness("header")

            judge = partial(_judge, prover, referee, theorem, response)
            result, message, seconds = self.timed(problem.seconds, judge, prover, referee)
            if referee.is_idle:
                prover.close()
                referee.prover = self._start(LeanSession, problem.header)
                unless_reusable.pop_all()
                self._shelf.put(problem.header, referee)
            return result, message, seconds

    def _start(self, role: type[S], header: str) -> S:
        with self._compiling:
            if not (self.shared / "Main.lean").exists():
                source = self.share("Driver.lean", (DRIVERS / "Driver.lean").read_text(encoding="utf-8"))
                command = [self._lean, "--threads=2", "--root=/shared", "-o", "/shared/Driver.olean", source]
                self.ask_for(command, replace(self._jail(), may_write_shared=True))
                self.share("Main.lean", "import Driver\n")
        session = role([self._lean, "--threads=2", "--run", "/shared/Main.lean", role.role], self._jail())
        session.tell(after(SET_UP_SECONDS), header=header)
        return session

    @cached_property
    def _prefix(self) -> Path:
        """The toolchain itself. The program that we find may be elan's shim, which goes by the project."""
        command = [program("lean", self._location) or "lean", "--print-prefix"]
        asked = subprocess.run(command, cwd=self._project, capture_output=True, text=True)
        if asked.returncode:
            raise SetUpError(asked.stderr)
        return Path(asked.stdout.strip()).resolve()

    @property
    def _lean(self) -> str:
        return str(self._prefix / "bin" / "lean")

    def _jail(self) -> sandbox.Jail:
        built = (".lake/build/lib/lean", ".lake/packages/*/.lake/build/lib/lean")
        libraries = [
            path.resolve() for pattern in built if self._project for path in self._project.glob(pattern)
        ]
        search_path = ["/shared", *map(str, libraries), str(self._prefix / "lib" / "lean")]
        return sandbox.Jail(
            readable=[self._prefix / "bin", self._prefix / "lib", *libraries],
            shared=self.shared,
            own_path=Path(self._lean),
            environment={"LEAN_PATH": os.pathsep.join(search_path), "LEAN_SYSROOT": str(self._prefix)},
            memory_bytes=ADDRESS_SPACE_BYTES * (2 if libraries else 1),  # Libraries are mapped into it.
            processes=64,
            open_files=1024,
            file_bytes=2**26,
        )


def _judge(
    prover: LeanSession, referee: Referee, theorem: Theorem, response: str, deadline: float
) -> Verdict:
    referee.is_idle = False
    sources, given = readings(theorem, response)
    skipped = sources[0].count("\n") - response.count("\n")
    prover.tell(deadline, name=given, readings=sources, skipped=skipped)
    try:
        status, text = prover.listen(deadline)
    except Flood:
        raise
    except Ended:
        if prover.process.wait() != 0:
            raise
        status, text = Result.CHEATING, "The proof makes Lean exit early."
    if status == "declared":
        referee.tell(deadline, declarations=text)
        status, text = referee.listen(deadline)
    else:
        referee.tell(deadline)
        status = Result.FAILED if status == Result.FAILED else Result.CHEATING
    referee.is_idle = True
    return allowing_for_name((Result(status), text), asked=theorem.name, is_named=given == theorem.name)


def readings(theorem: Theorem, response: str) -> tuple[list[str], str]:
    """What may be meant, and the name of what is offered: the theorem that was asked, or else the last.

    The prover takes the first reading that parses, or else the first.
    """
    code = code_of("lean4", response)
    declared = declarations("lean4", code)
    if any(found[2] == theorem.name for found in declared):
        return [_without_lemma(response)], theorem.name
    if example := _EXAMPLE.search(code, declared[-1].end() if declared else 0):
        named = f"{response[: example.start()]}theorem the_example{response[example.end() :]}"
        return [_without_lemma(named)], "the_example"
    if declared:
        return [_without_lemma(response)], declared[-1][2]
    if re.match(r"\s*(?::=|\||where\b)", code):
        joints = [""]
    else:
        joints = [" :="] if re.match(r"\s*by(?![\w'])", code) else [" := by", " :="]
    return [
        f"{theorem.declaration}{joint}\n{textwrap.indent(response, '  ')}" for joint in joints
    ], theorem.name


def _without_lemma(source: str) -> str:
    """Only Mathlib knows the word."""
    code = code_of("lean4", source)
    keywords = re.finditer(r"^(?:[ \t]|@\[[^\]\n]*\]|private|protected)*+(?=lemma\s)", code, re.MULTILINE)
    places = {keyword.end() for keyword in keywords}
    return re.sub("lemma", lambda word: "theorem" if word.start() in places else word[0], source)
