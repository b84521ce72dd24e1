"""Coq. The response is loaded into a module of its own, and then coqtop is asked what it proved and assumed.

A script cannot run code, so it cannot come by the random name that would close its module.
"""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from evaluations import sandbox
from evaluations.checkers.base import (
    ANOTHER_THEOREM,
    Checker,
    SetUpError,
    TimedVerdict,
    Verdict,
    allowing_for_name,
    program,
)
from evaluations.checkers.coqtop import Coqtop, RefusedError
from evaluations.checkers.problems import Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Ended, Shelf, after
from questions.formal_statements import Theorem, code_of, declarations, read_theorem, without_header

WARM_SESSIONS = 4
AUDIT_SECONDS = 60  # Listing assumptions walks through the libraries, which is not the proof's time.
MEMORY_BYTES = 8 * 2**30

_PREAMBLE = re.compile(r"(?:\s*+(?:From|Require|Import|(?:Local\s+)?Open)\s.*?\.(?=\s|\Z))*", re.DOTALL)
_ENDING = re.compile(r"(?<![\w'])(?:(?:Qed|Defined|Admitted|Abort)\s*+\.|Proof\s*+(?!\.|with|using))")
# `Reset` does not undo a plugin, a file or a change of folder.
_LEAVES_TRACES = re.compile(r"Require|Declare|Redirect|Extraction|Cd|Load|Print|Debug|Profil|Optimize|Cache")
# `Print Assumptions` misses a check that was off if a functor inlines the culprit: these never reach Coq.
_SWITCHES = re.compile(r"\b(?:Checking|bypass_check|Definitional|StrictProp)\b")
_OUR_MODULE = re.compile(r"(?:Goal|Answer)_[0-9a-f]{24}\.")


class Coq(Checker):
    name = "Coq"
    advice = "Install Coq (on Debian: apt install coq)."
    honest = ("Theorem t (n : nat) : 0 + n = n.", "reflexivity.")
    cheat = ("Theorem t : False.", "Admitted.")

    def __init__(self, location: str) -> None:
        self._location = location
        self._shelf: Shelf[Coqtop] = Shelf(WARM_SESSIONS)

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
        script, given = whole_script(theorem, without_header("coq", problem.header, proof))
        goal = f"Goal_{secrets.token_hex(12)}"
        warm = self._shelf.take(problem.header)
        coqtop = warm or Coqtop(self._coqtop, self._jail(), self.lend)
        with ExitStack() as unless_reusable:
            unless_reusable.callback(coqtop.close)
            deadline = after(SET_UP_SECONDS)
            if not warm:
                with _compiling("header"):
                    coqtop.ask('Cd "/".', deadline)  # Where `lia` cannot keep its cache.
                    coqtop.load(problem.header, deadline)
            with _compiling("formal statement"):
                coqtop.load_module(goal, f"{theorem.declaration}.\nAdmitted.", deadline)

            judge = partial(_judge, coqtop, goal, theorem.name, script, given)
            result, message, seconds = self.timed(problem.seconds, judge, coqtop)
            if result != Result.TIMED_OUT and not _LEAVES_TRACES.search(script):
                with suppress(TimeoutError, Ended, RefusedError):
                    coqtop.ask(f"Reset {goal}.", after(10))
                    unless_reusable.pop_all()
                    self._shelf.put(problem.header, coqtop)
            return result, _OUR_MODULE.sub("", message), seconds

    @cached_property
    def _coqtop(self) -> Path:
        return (program("coqtop", self._location) or Path("/usr/bin/coqtop")).resolve()

    def _jail(self) -> sandbox.Jail:
        prefix, *libraries = self.folders()
        return sandbox.Jail(
            readable=[prefix / "bin", prefix / "lib", *libraries, Path("/etc/ocamlfind.conf")],
            shared=self.shared,
            environment={
                "PATH": f"{self._coqtop.parent}:{sandbox.SEARCH_PATH}",
                "COQPATH": os.pathsep.join(map(str, libraries)),
            },
            memory_bytes=MEMORY_BYTES,
            processes=8,
            file_bytes=0,  # What a script could write, it could load unseen.
        )


@contextmanager
def _compiling(part: str) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise SetUpError(f"The {part} does not compile.\n{error}") from None


def whole_script(theorem: Theorem, response: str) -> tuple[str, str]:
    """With the name of what it offers as the theorem: the one that was asked, or else its last."""
    code = code_of("coq", response)
    if code.strip() and not code.rstrip().endswith((".", "}")):
        response, code = f"{response}.", f"{code}."
    declared = declarations("coq", code)
    ending = "" if _ENDING.search(code, declared[-1].end() if declared else 0) else "\nQed."
    if names := [found[2] for found in declared]:
        return response + ending, theorem.name if theorem.name in names else names[-1]
    preamble = _PREAMBLE.match(code)
    start = preamble.end() if preamble else 0
    if re.match(r"\s*Goal\s", code[start:]):
        return response + ending, "Unnamed_thm"
    return f"{response[:start]}\n{theorem.declaration}.\n{response[start:]}{ending}", theorem.name


def _judge(coqtop: Coqtop, goal: str, name: str, script: str, given: str, deadline: float) -> Verdict:
    """The module `goal` holds the statement, admitted."""
    if _SWITCHES.search(code_of("coq", script)):
        return Result.CHEATING, "The proof switches off one of the kernel's checks."
    # A notation could make code of what looks like a comment or a string.
    script = _SWITCHES.sub(lambda word: word[0].upper(), script)
    answer = f"Answer_{secrets.token_hex(12)}"
    claim = f"ltac:(let claim := type of @{goal}.{name} in exact claim)"
    try:
        coqtop.load_module(answer, script, deadline)
        coqtop.ask(f"Check @{answer}.{given}.", deadline)
        deadline += AUDIT_SECONDS
        if not coqtop.accepts(f"Definition {answer}_fits : {claim} := @{answer}.{given}.", deadline):
            return allowing_for_name(ANOTHER_THEOREM, asked=name, is_named=given == name)
        unfounded = _new_assumptions(coqtop, answer, goal, deadline)
    except RefusedError as error:
        gave_up = re.search(r"given\s+up\s+goals", str(error))
        return Result.CHEATING if gave_up else Result.FAILED, str(error)
    if unfounded:
        return Result.CHEATING, "\n".join(["The proof rests on more than the header gives:", *unfounded])
    return Result.PROVED, ""


def _new_assumptions(coqtop: Coqtop, answer: str, goal: str, deadline: float) -> list[str]:
    """What the proof assumes, except axioms that were there before the statement."""
    coqtop.ask("Set Printing Depth 1000000. Set Printing Width 1000000.", deadline)
    printed = coqtop.ask(f"Print Assumptions {answer}_fits.", deadline)
    entries = re.findall(r"^(?!Fetching opaque |used in \S+ to prove)\S.*", printed, re.MULTILINE)
    if entries == ["Closed under the global context"]:
        return []
    if entries[:1] != ["Axioms:"] or len(entries) == 1:
        return [printed]
    full_names = {}
    for entry in entries[1:]:
        axiom = re.fullmatch(r"([\w'.]+)(?: : .*)?", entry)  # Otherwise it tells of a check that was off.
        located = axiom and re.match(r"Constant\s+(\S+)", coqtop.ask(f"Locate Term {axiom[1]}.", deadline))
        full_names[entry] = located[1] if located else ""
    coqtop.ask(f"Reset {answer}.", deadline)
    return [
        entry
        for entry, name in full_names.items()
        if not name or goal in name or not coqtop.accepts(f"Check @{name}.", deadline)
    ]
