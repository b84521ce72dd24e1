"""What the three checkers have in common."""

import secrets
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluations import sandbox
from evaluations.checkers.problems import Problem, Result
from evaluations.checkers.sessions import SET_UP_SECONDS, Ended, Flood, Session, after

DRIVERS = Path(__file__).parent / "drivers"

Verdict = tuple[Result, str]
TimedVerdict = tuple[Result, str, float]

ANOTHER_THEOREM = Result.CHEATING, "The theorem that was proved is not the one that was asked."


class SetUpError(Exception):
    """The header, the statement or the checker itself is at fault. Raised only before a proof is read."""


class Checker(ABC):
    name: str
    advice: str
    # For the self-test: a statement with its proof, and a false statement with a cheat.
    honest: tuple[str, str]
    cheat: tuple[str, str]

    @abstractmethod
    def installed(self) -> bool: ...

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def folders(self) -> list[Path]:
        """Where it is installed."""

    @abstractmethod
    def check(self, problem: Problem, proof: str) -> TimedVerdict:
        """Raises SetUpError, Ended or TimeoutError if it never gets as far as the proof."""

    def close(self) -> None:
        if "_shared" in vars(self):
            self._shared.cleanup()

    @property
    def shared(self) -> Path:
        """A folder for the jail's /shared."""
        return Path(self._shared.name).resolve()

    @cached_property
    def _shared(self) -> TemporaryDirectory[str]:
        folder = TemporaryDirectory(prefix="problembook-")
        sandbox.hand_over(Path(folder.name))
        return folder

    def ask_for(self, command: list[str], jail: sandbox.Jail) -> str:
        """The output of a command that must succeed."""
        run = sandbox.run(command, "", seconds=SET_UP_SECONDS, jail=jail)
        if run.problem:
            raise SetUpError(f"{run.problem}\n{run.output}")
        return run.output

    def share(self, name: str, text: str) -> str:
        """Writes a file, and returns its path in the jail."""
        (self.shared / name).write_text(text, encoding="utf-8")
        (self.shared / name).chmod(0o644)
        return f"/shared/{name}"

    @contextmanager
    def lend(self, text: str, suffix: str) -> Iterator[str]:
        """Shares a file for a while, under a name that cannot be guessed."""
        name = secrets.token_hex(12) + suffix
        try:
            yield self.share(name, text)
        finally:
            (self.shared / name).unlink(missing_ok=True)

    def timed(self, seconds: float, judge: Callable[[float], Verdict], *sessions: Session) -> TimedVerdict:
        """Calls `judge` with a deadline. From here on, what goes wrong in a jail is put down to the proof."""
        start = time.monotonic()
        try:
            result, message = judge(after(seconds))
        except (TimeoutError, Ended) as last_words:
            if isinstance(last_words, TimeoutError) or time.monotonic() - start >= seconds:
                result, message = Result.TIMED_OUT, f"The proof was stopped after {seconds:g} seconds."
            elif isinstance(last_words, Flood):
                result, message = Result.FAILED, f"The proof is too much for {self.name}. {last_words}"
            elif any(session.was_killed() for session in sessions):
                result, message = Result.ERROR, f"{self.name} was stopped in the middle of the check."
            else:
                result = Result.FAILED
                message = f"The proof brought {self.name} down, perhaps for lack of memory.\n{last_words}"
        return result, message, time.monotonic() - start


def program(name: str, location: str) -> Path | None:
    """`location` is the program, its folder or the folder above that. Without one, PATH is searched."""
    place = Path(location).expanduser()
    candidates = [place / name, place / "bin" / name, place.parent / name] if location else [Path(name)]
    found = next(filter(None, map(shutil.which, candidates)), None)
    return Path(found).absolute() if found else None


def allowing_for_name(verdict: Verdict, *, asked: str, is_named: bool) -> Verdict:
    """A response that proves something else under another name does not pass it off as the theorem."""
    if is_named or verdict != ANOTHER_THEOREM:
        return verdict
    return (
        Result.FAILED,
        f"The response has no theorem named {asked}, and its last states something else.",
    )
