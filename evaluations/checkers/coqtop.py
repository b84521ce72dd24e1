"""Talking to coqtop. A script cannot read our commands, so it cannot forge the word after each reply."""

import re
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import pairwise
from pathlib import Path

from evaluations.checkers.sessions import Session
from evaluations.sandbox import Jail
from questions.formal_statements import code_of

_STEP_END = re.compile(r"[\w')\]]\.(?=\s)")
_TRAIL = re.compile(r"No object of basename step_([0-9]{1,9})\s*")
_PROMPT_OR_END = re.compile(r"^(?:\S+ < )+|No\s+object\s+of\s+basename\s*\Z", re.MULTILINE)
_OUR_COMMAND = re.compile(r"^Toplevel input, characters.*\n(?:>.*\n)*", re.MULTILINE)


class RefusedError(Exception):
    pass


class Coqtop(Session):
    def __init__(
        self, program: Path, jail: Jail, lend: Callable[[str, str], AbstractContextManager[str]]
    ) -> None:
        super().__init__(
            [str(program), "-q", "-quiet", "-w", "none", "-color", "no", "-native-compiler", "no"], jail
        )
        self._lend = lend

    def ask(self, command: str, deadline: float) -> str:
        return self._exchange(command, deadline, self.read_until)

    def accepts(self, command: str, deadline: float) -> bool:
        try:
            self.ask(command, deadline)
        except RefusedError:
            return False
        return True

    def load(self, source: str, deadline: float) -> None:
        """`Load` refuses `Reset`, `Quit` and the like, and stops at the first error."""
        # It does not say where, so a query before each step leaves a trail.
        ends = [end.end() for end in _STEP_END.finditer(code_of("coq", source))]
        steps = [source[start:end] for start, end in pairwise([0, *ends, len(source)])]
        marked = "".join(f" Locate step_{number}. {step}" for number, step in enumerate(steps))
        try:
            with self._lend(f"{marked}\n", ".v") as file:
                self._exchange(f'Load "{file}".', deadline, self.skip_until)
        except RefusedError as error:
            step = "".join(steps[int(number) % len(steps)] for number in _TRAIL.findall(str(error))[-1:])
            raise RefusedError(f"In: {step.strip()[:300]}\n{_TRAIL.sub('', str(error)).strip()}") from None

    def load_module(self, module: str, source: str, deadline: float) -> None:
        self.ask(f"Module {module}.", deadline)
        self.load(source, deadline)
        self.ask(f"End {module}.", deadline)

    def _exchange(self, command: str, deadline: float, read: Callable[[str, float], str]) -> str:
        word = f"end_{secrets.token_hex(12)}"
        self.send(f"{command}\nLocate {word}.\n", deadline)
        printed = _PROMPT_OR_END.sub("", read(word, deadline)).strip()
        if re.search(r"^Error:", printed, re.MULTILINE):
            raise RefusedError(_OUR_COMMAND.sub("", printed))
        return printed
