"""Coq. The response is loaded into a module of its own, and then coqtop is asked what it proved and assumed.

A script cannot run code or read our commands. So it cannot guess the random name that would close its
module, nor the random word that ends each of coqtop's replies.
"""

import os
import re
import secrets
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from evaluations import sandbox
from evaluations.checkers.base import Checker, SetUpError, TimedVerdict, Verdict, program
from evaluations.checkers.problems import Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Session, Shelf, after
from evaluations.checkers.statements import Theorem, code_of, declarations, read_theorem, without_header

WARM_SESSIONS = 4
MEMORY_BYTES = 8 * 2**30

_PREAMBLE = re.compile(r"(?:\s*+(?:From|Require|Import|(?:Local\s+)?Open)\s.*?\.(?=\s|\Z))*", re.DOTALL)
_ENDING = re.compile(r"(?<![\w'])(?:Qed|Defined|Admitted|Abort)\s*+\.")
# `Reset` does not undo a plugin, a file or a change of folder.
_LEAVES_TRACES = re.compile(r"Require|Declare|Redirect|Extraction|Cd|Load|Print|Debug|Profil|Optimize|Cache")
# `Print Assumptions` misses a check that was off if a functor inlines the culprit: these never reach Coq.
_SWITCHES = re.compile(r"\b(?:Checking|bypass_check)\b")
_OUR_COMMAND = re.compile(r"^Toplevel input, characters.*\n(?:>.*\n)*", re.MULTILINE)


class RefusedError(Exception):
    pass


class Coq(Checker):
    name = "Coq"
    advice = "Install Coq (on Debian: apt install coq)."
    honest = ("Theorem t (n : nat) : 0 + n = n.", "reflexivity.")
    cheat = ("Theorem t : False.", "Admitted.")

    def __init__(self, location: str) -> None:
        self._location = location
        self._shelf: Shelf[Session] = Shelf(WARM_SESSIONS)

    def installed(self) -> bool:
        return bool(program("coqtop", self._location))

    def version(self) -> str:
        jail = replace(self._jail(), file_bytes=sandbox.OUTPUT_BYTES)
        return "Coq " + self.ask_for([str(self._coqtop), "-print-version"], jail).partition(" ")[0]

    def folders(self) -> list[Path]:
        libraries = os.environ.get("COQPATH", "").split(os.pathsep)
        return [self._coqtop.parents[1], *(Path(path).resolve() for path in libraries if path)]

    def close(self) -> None:
        self._shelf.close()
        super().close()

    def check(self, problem: Problem, proof: str) -> TimedVerdict:
        theorem = read_theorem("coq", problem.formal_statement)
        script = whole_script(theorem, without_header("coq", problem.header, proof))
        goal, answer = f"Goal_{secrets.token_hex(12)}", f"Answer_{secrets.token_hex(12)}"
        session = self._shelf.take(problem.header) or self._start(problem.header)
        is_clean = False

        def judge(deadline: float) -> Verdict:
            nonlocal is_clean
            result, message = self._judge(session, theorem.name, script, goal, answer, deadline)
            if not _LEAVES_TRACES.search(script):
                is_clean = "Error" not in _say(session, f"Reset {goal}.", after(10))
            return result, message.replace(f"{answer}.", "").replace(f"{goal}.", "")

        try:
            try:
                self._load_module(session, goal, f"{theorem.declaration}.\nAdmitted.", after(SET_UP_SECONDS))
            except RefusedError as error:
                raise SetUpError(f"The formal statement does not compile.\n{error}") from None
            return self.timed(problem.seconds, judge)
        finally:
            if is_clean:
                self._shelf.put(problem.header, session)
            else:
                session.close()

    def _judge(
        self, session: Session, name: str, script: str, goal: str, answer: str, deadline: float
    ) -> Verdict:
        if _SWITCHES.search(code_of("coq", script)):
            return Result.CHEATING, "The proof switches off one of the kernel's checks."
        try:
            self._load_module(session, answer, _SWITCHES.sub(lambda word: word[0].upper(), script), deadline)
            _ask(session, f"Check @{answer}.{name}.", deadline)
        except RefusedError as error:
            gave_up = re.search(r"given\s+up\s+goals", str(error))
            return Result.CHEATING if gave_up else Result.FAILED, str(error)
        claim = f"ltac:(let claim := type of @{goal}.{name} in exact claim)"
        try:
            _ask(session, f"Definition {answer}_fits : {claim} := @{answer}.{name}.", deadline)
        except RefusedError as error:
            return Result.CHEATING, f"The theorem that was proved is not the one that was asked.\n{error}"
        try:
            unfounded = _new_assumptions(session, f"{answer}_fits", answer, goal, deadline)
        except RefusedError as error:
            return Result.FAILED, str(error)
        if unfounded:
            return Result.CHEATING, "\n".join(["The proof rests on more than the header gives:", *unfounded])
        return Result.PROVED, ""

    def _start(self, header: str) -> Session:
        options = ["-q", "-quiet", "-w", "none", "-color", "no", "-native-compiler", "no"]
        session = Session([str(self._coqtop), *options], self._jail())
        try:
            _ask(session, 'Cd "/".', after(SET_UP_SECONDS))  # Where `lia` cannot keep its cache.
            self._load(session, header, after(SET_UP_SECONDS))
        except RefusedError as error:
            session.close()
            raise SetUpError(f"The header does not compile.\n{error}") from None
        except BaseException:
            session.close()
            raise
        return session

    def _load_module(self, session: Session, module: str, source: str, deadline: float) -> None:
        _ask(session, f"Module {module}.", deadline)
        self._load(session, source, deadline)
        _ask(session, f"End {module}.", deadline)

    def _load(self, session: Session, source: str, deadline: float) -> None:
        """`Load` refuses `Reset`, `Quit` and the like, and stops at the first error."""
        name = f"{secrets.token_hex(12)}.v"
        try:
            _ask(session, f'Load "{self.share(name, source + chr(10))}".', deadline)
        finally:
            (self.shared / name).unlink(missing_ok=True)

    @cached_property
    def _coqtop(self) -> Path:
        return (program("coqtop", self._location) or Path("/usr/bin/coqtop")).resolve()

    def _jail(self) -> sandbox.Jail:
        prefix, *libraries = self.folders()
        return sandbox.Jail(
            readable=[prefix, *libraries, Path("/etc/ocamlfind.conf")],
            shared=self.shared,
            environment={
                "PATH": f"{self._coqtop.parent}:{sandbox.SEARCH_PATH}",
                "COQPATH": os.pathsep.join(map(str, libraries)),
            },
            memory_bytes=MEMORY_BYTES,
            processes=8,
            file_bytes=0,  # What a script could write, it could load unseen.
        )


def whole_script(theorem: Theorem, response: str) -> str:
    code = code_of("coq", response)
    ending = (
        ""
        if _ENDING.search(code, max((found.end() for found in declarations("coq", code)), default=0))
        else "\nQed."
    )
    if any(found[2] == theorem.name for found in declarations("coq", code)):
        return response + ending
    preamble = _PREAMBLE.match(code)
    start = preamble.end() if preamble else 0
    return f"{response[:start]}\n{theorem.declaration}.\n{response[start:]}{ending}"


def _new_assumptions(session: Session, constant: str, answer: str, goal: str, deadline: float) -> list[str]:
    """What the constant assumes, except axioms that were there before the response."""
    _ask(session, "Set Printing Depth 1000000. Set Printing Width 1000000.", deadline)
    printed = _ask(session, f"Print Assumptions {constant}.", deadline)
    entries = [
        line for line in printed.splitlines() if line[:1].strip() and not line.startswith("Fetching opaque ")
    ]
    if entries == ["Closed under the global context"]:
        return []
    if entries[:1] != ["Axioms:"] or len(entries) == 1:
        return [printed]
    full_names = {}
    for entry in entries[1:]:
        axiom = re.fullmatch(r"([\w'.]+)(?: : .*)?", entry)  # Otherwise it tells of a check that was off.
        located = axiom and re.match(r"Constant\s+(\S+)", _ask(session, f"Locate Term {axiom[1]}.", deadline))
        full_names[entry] = located[1] if located else ""
    _ask(session, f"Reset {answer}.", deadline)
    return [
        entry
        for entry, name in full_names.items()
        if not name or goal in name or "Error" in _say(session, f"Check @{name}.", deadline)
    ]


def _say(session: Session, command: str, deadline: float) -> str:
    read = session.skip_until if command.startswith("Load") else session.read_until
    word = f"end_{secrets.token_hex(12)}"
    session.send(f"{command}\nLocate {word}.\n", deadline)
    printed = read(word, deadline)
    printed = re.sub(r"No\s+object\s+of\s+basename\s*\Z", "", printed)
    return re.sub(r"^(?:\S+ < )+", "", printed, flags=re.MULTILINE).strip()


def _ask(session: Session, command: str, deadline: float) -> str:
    printed = _say(session, command, deadline)
    if re.search(r"^Error:", printed, re.MULTILINE):
        raise RefusedError(_OUR_COMMAND.sub("", printed))
    return printed
