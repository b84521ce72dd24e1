"""HOL Light. One process loads hol.ml, and forks for each set-up and each check: see server.ml."""

import os
import re
import secrets
import socket
import threading
from collections import OrderedDict
from contextlib import ExitStack, closing, suppress
from hashlib import sha256
from pathlib import Path

from evaluations import sandbox
from evaluations.checkers.base import DRIVERS, Checker, SetUpError, TimedVerdict, Verdict
from evaluations.checkers.problems import Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Ended, Line, Session, after
from questions.formal_statements import hol_goal

WARM_SET_UPS = 8
MEMORY_BYTES = 8 * 2**30

_DEBIAN_FOLDER = "/usr/share/hol-light"
_TOPLEVELS = ("ocaml-hol", "ocaml")
_LOADING = re.compile(r'^[ \t]*+(?:needs|loads|loadt|#use)[ \t]*+"[^"\n]*+"[ \t]*+;;', re.MULTILINE)
_NOT_LOADED = "A proof cannot load files, so those lines were ignored. It has only what the set-up loads."


class SetUp:
    """A fork that has loaded one header. It ends when its lifeline is closed."""

    def __init__(self) -> None:
        self.loading = threading.Lock()
        self.lifeline: Line | None = None
        self.address = ""
        self.callers = 0

    def close(self) -> None:
        if self.lifeline:
            self.lifeline.close()
        self.lifeline = None


class HolLight(Checker):
    name = "HOL Light"
    advice = "Install HOL Light (on Debian: apt install hol-light libnum-ocaml-dev)."
    honest = ("!m n. m + n = n + m", "ARITH_TAC")
    cheat = ("F", "CHEAT_TAC")

    def __init__(self, location: str) -> None:
        self._folder = Path(location or os.environ.get("HOLLIGHT_DIR", _DEBIAN_FOLDER)).expanduser().resolve()
        self._server: Session | None = None
        self._server_address = ""
        self._starting = threading.Lock()
        self._set_ups: OrderedDict[str, SetUp] = OrderedDict()
        self._choosing = threading.Lock()

    def installed(self) -> bool:
        return (self._folder / "hol.ml").is_file() and self._toplevel() is not None

    def version(self) -> str:
        # HOL Light's own number has stood still for many years.
        kernel = sha256(
            b"".join((self._folder / name).read_bytes() for name in ("hol.ml", "fusion.ml", "database.ml"))
        )
        ocaml = self.ask_for([str(self._toplevel()), "-vnum"], self._jail())
        return f"HOL Light {kernel.hexdigest()[:8]} on OCaml {ocaml}"

    def folders(self) -> list[Path]:
        return [self._folder]

    def close(self) -> None:
        if self._server:
            self._server.close()
        with self._choosing:
            while self._set_ups:
                self._set_ups.popitem()[1].close()
        super().close()

    def check(self, problem: Problem, proof: str) -> TimedVerdict:
        proof, loads = _LOADING.subn("", proof)
        with closing(self._call_set_up(problem.header)) as line:
            _request(line, str(problem.seconds + 1), hol_goal(problem.formal_statement), proof)
            if fault := _await_readiness(line):
                raise SetUpError(f"The goal is not a term of this set-up.\n{fault}")

            def judge(deadline: float) -> Verdict:
                status, _, text = line.read_until("\0", deadline).partition(" ")
                return Result(status), f"{_NOT_LOADED}\n{text}" if loads and status == Result.FAILED else text

            return self.timed(problem.seconds, judge, *filter(None, [self._server]))

    def _call_set_up(self, header: str) -> Line:
        with self._choosing:
            set_up = self._set_ups.setdefault(header, SetUp())
            self._set_ups.move_to_end(header)
            set_up.callers += 1
        try:
            with set_up.loading:
                if set_up.lifeline and self._server and self._server.is_alive():
                    with suppress(ConnectionError):
                        return self._call(set_up.address)
                self._load(set_up, header)
                return self._call(set_up.address)
        finally:
            with self._choosing:
                set_up.callers -= 1
                idle = [key for key, other in self._set_ups.items() if not other.callers]
                for key in idle[: max(0, len(self._set_ups) - WARM_SET_UPS)]:
                    self._forget(self._set_ups.pop(key))

    def _load(self, set_up: SetUp, header: str) -> None:
        self._forget(set_up)
        set_up.address = secrets.token_hex(8)
        line = self._call(self._start_server())
        with ExitStack() as unless_loaded, self.lend(f"{header}\n", ".ml") as file:
            unless_loaded.callback(line.close)
            _request(line, str(SET_UP_SECONDS), file, f"/shared/{set_up.address}")
            if fault := _await_readiness(line):
                raise SetUpError(f"The set-up does not load.\n{fault.replace(file, 'setup.ml')}")
            unless_loaded.pop_all()
        set_up.lifeline = line

    def _forget(self, set_up: SetUp) -> None:
        set_up.close()
        if set_up.address:
            (self.shared / set_up.address).unlink(missing_ok=True)

    def _start_server(self) -> str:
        with self._starting:
            if self._server and self._server.is_alive():
                return self._server_address
            if self._server:
                self._server.close()
            script = self.share("server.ml", (DRIVERS / "server.ml").read_text(encoding="utf-8"))
            self._server_address = secrets.token_hex(8)
            command = [
                str(self._toplevel()),
                "-I",
                str(self._folder),
                script,
                f"/shared/{self._server_address}",
            ]
            self._server = Session(command, self._jail())
            try:
                self._server.skip_until("ready \0", after(SET_UP_SECONDS))
            except (Ended, TimeoutError):
                self._server.close()
                raise
            return self._server_address

    def _call(self, address: str) -> Line:
        connection = socket.socket(socket.AF_UNIX)
        # By way of the open folder, since a socket's path may have only 107 bytes.
        folder = os.open(self.shared, os.O_PATH)
        try:
            connection.connect(f"/proc/self/fd/{folder}/{address}")
        except OSError:
            connection.close()
            raise
        finally:
            os.close(folder)
        return Line(connection)

    def _toplevel(self) -> Path | None:
        """HOL Light's own, which unlike plain `ocaml` has the compiler's libraries."""
        return next((path for name in _TOPLEVELS if (path := self._folder / name).is_file()), None)

    def _jail(self) -> sandbox.Jail:
        return sandbox.Jail(
            readable=[self._folder, Path("/etc/ocamlfind.conf")],
            shared=self.shared,
            may_write_shared=True,
            environment={"HOLLIGHT_DIR": str(self._folder)},
            memory_bytes=MEMORY_BYTES,
            processes=256,
            open_files=256,
            file_bytes=2**24,
        )


def _request(line: Line, *fields: str) -> None:
    line.send("".join(f"{len(field.encode())}\n{field}" for field in fields), after(SET_UP_SECONDS))


def _await_readiness(line: Line) -> str:
    """What is wrong, if anything."""
    status, _, text = line.read_until("\0", after(SET_UP_SECONDS)).partition(" ")
    return "" if status == "ready" else text or status
