"""Reading TeX: groups, arguments and environments, each found in constant time after one pass."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from .limits import check_spans

# The ends of a placeholder. To Markdown's emphasis the first is punctuation and the last a letter, so that
# both `**Answer:**$x$` and `**$n$**th` close.
OPEN, CLOSE = "\ufffc", "\ufdd0"
UNPRINTABLE = re.compile(f"[\x00-\x08\x0e-\x1f\ud800-\udfff{OPEN}{CLOSE}]")

ENVIRONMENT = r"\\(?P<edge>begin|end)[ ]*+\{(?P<environment>[a-zA-Z][\w*-]{0,40})\}"
COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.DOTALL)
BRACKETS = re.compile(rf"{ENVIRONMENT}|\\.|[][{{}}]|(?P<gap>\n\n)")
SPACE = re.compile(r"[ \t]*+(?:\n[ \t]*+)?")
TOKEN = re.compile(r"\\(?:[a-zA-Z@]+|.)|[^\s{}$\\]")
LINE_END = re.compile(r"[ \t]*+\n(?![ \t]*+\n)")
PARAGRAPH_BREAK = re.compile(r"\n[ \t]*+\n")
STAR = re.compile(r"\*(?!\*)")
TAKES_OPERAND = re.compile(
    r"[dt]?(?:frac|binom)|sqrt|math[a-z]+|(?:wide)?(?:hat|tilde|check)|bar|vec|d?dot|(?:over|under)line"
    r"|boldsymbol|bm|pmod"
)
LENGTH = r"[-+]?[ ]?(?:[\d.]{1,12}[ ]?(?:pt|em|ex|mm|cm|in|mu|bp|pc)|[\d.]{0,12}\\[a-zA-Z]+)"
ROW_END = rf"\\\\\*?(?:\[[ ]?{LENGTH}[ ]?\])?|\\(?:cr|tabularnewline)(?![a-zA-Z])"


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", re.sub(r"\r\n?|[\v\f]", "\n", text.removeprefix("\ufeff")))


def separator(pattern: str) -> re.Pattern[str]:
    """A pattern for `Source.find`."""
    return re.compile(rf"(?P<separator>{pattern})|{ENVIRONMENT}|\\.|\{{")


ROWS = separator(ROW_END)
CELLS = separator("&")


class Source:
    """A text and a position in it. A method that finds nothing to read leaves the position alone."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position

    @cached_property
    def closers(self) -> dict[int, tuple[int, int]]:
        """For the start of each `{`, `[` and `\\begin` that is closed, the span of what closes it."""
        closers = {}
        braces: list[int] = []
        brackets: defaultdict[int, list[int]] = defaultdict(list)
        environments: defaultdict[str, list[int]] = defaultdict(list)
        for match in BRACKETS.finditer(self.text):
            token = match["edge"] or match[0]
            if token in ("{", "}"):
                opened = braces
            elif token in ("[", "]"):
                opened = brackets[braces[-1] if braces else -1]
            elif match["edge"]:
                opened = environments[match["environment"]]
            else:
                if match["gap"]:
                    brackets.clear()
                continue
            if token in ("{", "[", "begin"):
                opened.append(match.start())
            elif opened:
                closers[opened.pop()] = match.span()
        check_spans(sum(end - start for start, (end, _) in closers.items()), len(self.text))
        return closers

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        return self.read_to(match.end()) if match else ""

    def read_to(self, end: int) -> str:
        start, self.position = self.position, end
        return self.text[start:end]

    def rest(self) -> str:
        return self.read_to(len(self.text))

    def star(self) -> bool:
        return bool(self.take(STAR))

    def after_space(self) -> int:
        match = SPACE.match(self.text, self.position)
        return match.end() if match else self.position

    def group(self, opener: str = "{") -> str | None:
        start = self.after_space()
        if not self.text.startswith(opener, start) or start not in self.closers:
            return None
        end, self.position = self.closers[start]
        return self.text[start + 1 : end]

    def option(self) -> str | None:
        """As in TeX, braces around all of it only protect the brackets within."""
        text = self.group("[")
        if text and text[0] == "{" and Source(text).group() == text[1:-1]:
            return text[1:-1]
        return text

    def argument(self) -> str | None:
        """A group's content, or else one token."""
        if match := TOKEN.match(self.text, self.after_space()):
            self.position = match.end()
            return match[0]
        return self.group()

    def skip(self, signature: str) -> None:
        """Passes over settings: `signature` has a "[" for each option and a "{" for each group."""
        for opener in signature:
            self.group(opener)

    def body(self, begin: int) -> str | None:
        """Reads to the end of the environment that starts at `begin`."""
        if begin not in self.closers:
            return None
        end, after = self.closers[begin]
        body = self.read_to(end)
        self.position = after
        return body

    def find(self, separators: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The separators ahead that are outside every group and environment."""
        position = self.position
        while match := separators.search(self.text, position):
            position = match.end()
            if match["separator"]:
                yield match
            elif match.start() in self.closers:
                position = self.closers[match.start()][1]


def split(text: str, separators: re.Pattern[str]) -> list[str]:
    """Parts and separators in turn, like `re.split` with a group."""
    source = Source(text)
    parts: list[str] = []
    for match in source.find(separators):
        parts += source.read_to(match.start()), source.read_to(match.end())
    return [*parts, source.rest()]
