"""Just enough of LaTeX's syntax to cut a document into pieces: comments, arguments and definitions."""

import re
from collections.abc import Collection, Iterator

_VERBATIM_OR_HIDDEN = re.compile(
    r"\\(?:url|href)\{[^{}\n]*\}"
    r"|\\let\\[A-Za-z@]+[ =]*\\iffalse"
    r"|\\verb\*?([^\w\s*]).{0,500}?\1"
    r"|\\begin\{(verbatim|lstlisting)\}(?s:.*?)(?:\\end\{\2\}|\Z)"
    r"|(?P<hidden>%.*\n?|\\begin\{comment\}(?s:.*?)(?:\\end\{comment\}|\Z)"
    r"|\\iffalse\b(?s:.*?)(?:\\(?:fi|else)\b|\Z))"
    r"|\\."
)
_DEFINITION = re.compile(
    r"\\(?P<command>(?:new|renew|provide)command|DeclareRobustCommand|DeclareMathOperator"
    r"|DeclarePairedDelimiter|(?:New|Renew)DocumentCommand|(?:re)?newenvironment|g?def|let)(?![A-Za-z])"
    r"\*?\s*(?P<name>\{\s*\\?[^{}\s]{1,80}\s*\}|\\[A-Za-z@]+|\\.)"
)
_BODIES = {"DeclarePairedDelimiter": 2, "newenvironment": 2, "renewenvironment": 2}
_BODIES |= {"NewDocumentCommand": 2, "RenewDocumentCommand": 2}
_BEFORE_BODY = re.compile(r"(?:\s|=|\[[^][]*\])*+")
_PARAMETERS = re.compile(r"[^{}]{0,80}")
_ONE_TOKEN = re.compile(r"\\[A-Za-z@]+|\\?.")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_BRACKET = re.compile(r"\\.|[][{}]", re.DOTALL)

# Stands for a line end that a comment swallowed, so that lines can still be counted.
HIDDEN_LINE_END = "\r"


def without_comments(source: str) -> str:
    """Authors keep answers and notes in comments, which a solver must not see."""

    def replace(found: re.Match[str]) -> str:
        hidden = found["hidden"]
        if hidden is None:
            return found[0]
        after_text = found.start() > 0 and source[found.start() - 1] != "\n"
        if hidden[0] == "%" and after_text and source.startswith("\n", found.end()):
            return "\n"  # the empty line below still ends the paragraph
        # Joining the lines must not lengthen a command's name.
        gap = " " if _ENDS_IN_COMMAND.search(source, max(0, found.start() - 50), found.start()) else ""
        return gap + HIDDEN_LINE_END * hidden.count("\n")

    return _VERBATIM_OR_HIDDEN.sub(replace, source)


def argument_end(text: str, start: int) -> int | None:
    """The position after the `{...}` or `[...]` that opens at `start`, if it is closed."""
    closing = "]" if text[start] == "[" else "}"
    depth = 0
    for bracket in _BRACKET.finditer(text, start + 1):
        if depth == 0 and bracket[0] == closing:
            return bracket.end()
        depth += (bracket[0] == "{") - (bracket[0] == "}")
    return None


def definitions(text: str, *, except_of: Collection[str]) -> Iterator[str]:
    """The definitions of commands in a text, as written. Raises ValueError if one is not closed."""
    position = 0
    while found := _DEFINITION.search(text, position):
        command, position = found["command"], found.end()
        for _ in range(_BODIES.get(command, 1)):
            position = _body_end(text, position, _PARAMETERS if command.endswith("def") else _BEFORE_BODY)
            if position < 0:
                raise ValueError(found["name"].strip("{} "))
        if not command.endswith("environment") and found["name"].strip("{}\\ ") not in except_of:
            yield text[found.start() : position]


def _body_end(text: str, position: int, lead: re.Pattern[str]) -> int:
    if skipped := lead.match(text, position):
        position = skipped.end()
    if text.startswith("{", position):
        return argument_end(text, position) or -1
    token = _ONE_TOKEN.match(text, position)
    return token.end() if token else -1
