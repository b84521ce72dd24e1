"""Steps through tokens."""

from questions.answers.tokens import CLOSERS, OPENERS
from questions.answers.tree import UnreadableError


class Cursor:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, "", ""]  # Empty tokens mark the end, so looking ahead is safe.
        self.place = 0

    @property
    def next(self) -> str:
        return self.tokens[self.place]

    def take(self) -> str:
        if not (token := self.tokens[self.place]):
            raise UnreadableError
        self.place += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.tokens[self.place] == token
        self.place += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise UnreadableError

    def enclosed(self) -> list[str]:
        """Take everything up to the bracket that closes the one just taken."""
        start, depth = self.place, 1
        while depth:
            token = self.take()
            depth += (token in OPENERS) - (token in CLOSERS)
        return self.tokens[start : self.place - 1]

    def enclosed_or_single(self) -> list[str]:
        token = self.take()
        return self.enclosed() if token in ("{", "(") else [token]

    def primes(self) -> str:
        start = self.place
        while self.accept("'"):
            pass
        return "'" * (self.place - start)
