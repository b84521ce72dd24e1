"""Reading `\\newcommand` and its relatives."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from .conditionals import CONDITIONALS, NO_STAR, NO_VALUE
from .source import Source
from .verbatim import without_any_comments

NAME = re.compile(r"\\(?:[a-zA-Z@]+|.)")
PLAIN_PARAMETERS = re.compile(r"[ ]*+(?:#\d[ ]*+){0,9}")
EQUALS = re.compile(r"[ ]*+=?")
XPARSE_PARAMETER = re.compile(r"\+?(?:[mos]|O\{([^{}]*)\})")
XPARSE_DEFAULTS = {"o": NO_VALUE, "s": NO_STAR}
MODE_TEST = re.compile(r"\\ifmmode(?>(.{0,300}?)\\else).{0,300}?\\fi(?![a-zA-Z])")
TEX_INTERNALS = re.compile(r"\\[a-zA-Z]*+@|\\(?:ooalign|[su]s?e?box|setbox|mathaccent|mathchar)\b")


@dataclass(frozen=True)
class Macro:
    body: str
    # For each parameter its default, or None if it must be given.
    parameters: tuple[str | None, ...] = ()
    starred_body: str | None = None
    # `\let` to a built-in command keeps that meaning, even if the name is redefined later.
    final: bool = False


@dataclass(frozen=True)
class Theorem:
    title: str
    counter: str | None


@dataclass
class Definitions:
    """Macros by the text that calls them (`\\R`, `\\begin{claim}`), and theorems by environment."""

    macros: dict[str, Macro] = field(default_factory=dict)
    theorems: dict[str, Theorem] = field(default_factory=dict)

    def copy(self) -> "Definitions":
        return Definitions(dict(self.macros), dict(self.theorems))

    def read(self, command: str, source: Source) -> bool:
        """Reads the definition that `command` starts, if it does and is well formed."""
        if command not in READERS:
            return False
        start = source.position
        try:
            READERS[command](self, source)
        except MalformedError:
            source.position = start
            return False
        return True

    def read_preamble(self, preamble: str) -> None:
        source = Source(without_any_comments(preamble))
        while match := NAME.search(source.text, source.position):
            source.position = match.end()
            self.read(match[0], source)

    def acts_on(self, call: str | None) -> bool:
        return call in self.macros or call in READERS or call in CONDITIONALS

    def knows(self, name: str) -> bool:
        return name in self.macros or name in katex_commands()

    def define(self, name: str, macro: Macro) -> None:
        # Papers build symbols such as \widebar from boxes, which KaTeX cannot follow.
        if not (self.knows(name) and TEX_INTERNALS.search(macro.body)):
            self.macros[name] = macro


class MalformedError(Exception):
    pass


@cache
def katex_commands() -> frozenset[str]:
    names = Path(__file__).with_name("katex_commands.txt").read_text(encoding="utf-8").split()
    return frozenset(f"\\{name}" for name in names)


@lru_cache(maxsize=16)
def definitions_with(preamble: str) -> Definitions:
    """Shared between calls: copy before changing."""
    definitions = Definitions()
    definitions.read_preamble(Path(__file__).with_name("packages.tex").read_text(encoding="utf-8"))
    definitions.read_preamble(preamble)
    return definitions


def _required(text: str | None) -> str:
    if text is None:
        raise MalformedError
    return text


def _name(source: Source) -> str:
    source.star()
    name = _required(source.argument()).strip()
    if not NAME.fullmatch(name):
        raise MalformedError
    return name


def _body(source: Source) -> str:
    lines = _required(source.argument()).split("\n")
    body = lines[0] if len(lines) == 1 else " ".join(filter(None, map(str.strip, lines)))
    return MODE_TEST.sub(r"\\ensuremath{\1}", body)


def _parameters(source: Source) -> tuple[str | None, ...]:
    count = (source.option() or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise MalformedError
    return (source.option(), *[None] * 8)[: int(count)]


def _command(source: Source) -> tuple[str, Macro]:
    name, parameters = _name(source), _parameters(source)
    return name, Macro(_body(source), parameters)


def _newcommand(definitions: Definitions, source: Source) -> None:
    definitions.define(*_command(source))


def _providecommand(definitions: Definitions, source: Source) -> None:
    name, macro = _command(source)
    if not definitions.knows(name):
        definitions.define(name, macro)


def _document_command(definitions: Definitions, source: Source) -> None:
    name, signature = _name(source), _required(source.group())
    if XPARSE_PARAMETER.sub("", signature).strip():
        raise MalformedError
    parameters = tuple(
        XPARSE_DEFAULTS.get(match[0][-1], match[1]) for match in XPARSE_PARAMETER.finditer(signature)
    )
    definitions.define(name, Macro(_body(source), parameters[:9]))


def _def(definitions: Definitions, source: Source) -> None:
    name, count = _name(source), source.take(PLAIN_PARAMETERS).count("#")
    if not source.text.startswith("{", source.after_space()):
        raise MalformedError
    definitions.define(name, Macro(_body(source), (None,) * count))


def _let(definitions: Definitions, source: Source) -> None:
    name = _name(source)
    source.take(EQUALS)
    meaning = _required(source.argument())
    definitions.macros[name] = definitions.macros.get(meaning, Macro(meaning, final=True))


def _operator(definitions: Definitions, source: Source) -> None:
    star = "*" if source.star() else ""
    name = _name(source)
    definitions.define(name, Macro(rf"\operatorname{star}{{{_body(source)}}}"))


def _delimited(left: str, right: str, inside: str, count: int) -> Macro:
    """The size, as in `\\abs[\\big]{x}`, is the first parameter."""
    left, right = left.strip() or ".", right.strip() or "."
    sized = rf"\mathopen{{#1{left}}}{inside}\mathclose{{#1{right}}}"
    return Macro(sized, ("", *[None] * count), starred_body=rf"\left{left} {inside}\right{right}")


def _paired_delimiter(definitions: Definitions, source: Source) -> None:
    name = _name(source)
    definitions.define(name, _delimited(_body(source), _body(source), "#2", 1))


def _paired_delimiter_with_body(definitions: Definitions, source: Source) -> None:
    name, count = _name(source), len(_parameters(source))
    left, right = _body(source), _body(source)
    inside = re.sub("#([1-8])", lambda match: f"#{int(match[1]) + 1}", _body(source))
    definitions.define(name, _delimited(left, right, inside, count))


def _environment(definitions: Definitions, source: Source) -> None:
    source.star()
    name, parameters = _required(source.group()), _parameters(source)
    begin, end = _body(source), _body(source)
    if begin[-1:].isalpha() and "\\" in begin[-12:]:
        begin += "{}"
    # The wrapper ends a `\bfseries` in the definition where the environment ends.
    definitions.macros[rf"\begin{{{name}}}"] = Macro(rf"\begin{{group}}{begin}", parameters)
    definitions.macros[rf"\end{{{name}}}"] = Macro(rf"{end}\end{{group}}")


def _newtheorem(definitions: Definitions, source: Source) -> None:
    numbered = not source.star()
    name, shared, title = _required(source.group()), source.option(), _required(source.group())
    source.option()
    definitions.theorems[name] = Theorem(title, (shared or name) if numbered else None)


READERS: dict[str, Callable[[Definitions, Source], None]] = {
    f"\\{name}": reader
    for names, reader in {
        "newcommand renewcommand DeclareRobustCommand newrobustcmd": _newcommand,
        "providecommand": _providecommand,
        "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": _document_command,
        "def gdef edef xdef": _def,
        "let": _let,
        "DeclareMathOperator": _operator,
        "DeclarePairedDelimiter": _paired_delimiter,
        "DeclarePairedDelimiterX": _paired_delimiter_with_body,
        "newenvironment renewenvironment": _environment,
        "newtheorem": _newtheorem,
    }.items()
    for name in names.split()
}
