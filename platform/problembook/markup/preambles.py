"""Makes a text independent of its preamble, for solvers and graders."""

import re
from functools import lru_cache

from .definitions import NAME, Definitions
from .limits import Budget, LimitError
from .macros import expand
from .source import Source
from .verbatim import without_any_comments, without_comments

SWITCHED_OFF = re.compile(
    r"\\iffalse\b(?:(?!\\iffalse\b).)*?(?:\\else\b(?P<otherwise>(?:(?!\\iffalse\b).)*?))?\\fi\b", re.DOTALL
)
USE = re.compile(rf"\\begin\{{[^{{}}]*\}}|{NAME.pattern}")


def definitions_used(text: str, preamble: str) -> str:
    """The definitions that the text needs, directly or through others, as their author wrote them."""
    written = _definitions_as_written(preamble)
    needed: set[int] = set()
    unread = [text]
    while unread:
        used = set(USE.findall(unread.pop()))
        for place, (names, source) in enumerate(written):
            if place not in needed and names & used:
                needed.add(place)
                unread.append(source)
    return "\n".join(written[place][1] for place in sorted(needed))


def expand_macros(text: str, preamble: str) -> str:
    """The text with the preamble's macros written out, or unchanged if they never end."""
    if not (used := definitions_used(text, preamble)):
        return text
    definitions = Definitions()
    definitions.read_preamble(used)
    try:
        return expand(text, definitions, Budget(len(text)))
    except LimitError:
        return text


@lru_cache(maxsize=16)
def _definitions_as_written(preamble: str) -> list[tuple[frozenset[str], str]]:
    source, written = Source(without_any_comments(preamble)), []
    while match := NAME.search(source.text, source.position):
        source.position = match.end()
        found = Definitions()
        if found.read(match[0], source):
            names = {*found.macros, *(rf"\begin{{{theorem}}}" for theorem in found.theorems)}
            written.append((frozenset(names), source.text[match.start() : source.position]))
    return written


def as_shown(text: str) -> str:
    """The text without its comments and `\\iffalse` parts: what a preview hides must not reach a solver."""
    return SWITCHED_OFF.sub(lambda match: match["otherwise"] or "", without_comments(text)).strip()
