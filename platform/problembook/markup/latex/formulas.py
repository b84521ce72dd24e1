"""Reads a formula as KaTeX would, and writes it afresh in commands that pdflatex is sure to accept."""

import re
from dataclasses import dataclass, field, replace

from ..characters import read_character
from ..source import COMMAND, ROW_END, Source
from . import vocabulary as known
from .arrays import environment
from .characters import latex_text, math_character, symbols
from .pieces import Piece, UnfitError, braced, joined

MAX_DEPTH = 24
REPEATED_DEPTH = 4  # What a level counts for, if TeX sets it several times.

WHITE = re.compile(r"\s*+")
TOKEN = re.compile(rf"{COMMAND.pattern}|.", re.DOTALL)
END = re.compile(r"\Z")
NAME = re.compile(r" *+\{[\w*]++\}")
RIGHT = re.compile(r"\\(?:right|middle)(?![a-zA-Z])")
SCRIPT = re.compile(r"\s*+(?:[_^']|\\(?:no)?limits(?![a-zA-Z]))")
LINE_BREAK = re.compile(ROW_END)
LENGTH = re.compile(r"\s*+([-+]?(?:\d{1,4}(?:\.\d{0,9})?|\.\d{1,9}))\s*+([a-z]{2})")
PLAIN = re.compile(r"[-a-zA-Z0-9!()*+,./:;<=>?[\]|]")
WORDS = re.compile(r"[^\\{}$~]++")
TEXT_FORMULA = re.compile(r"\$|\\\(")
TEXT_FORMULA_END = re.compile(r"\$|\\\)")
# TeX takes a group that holds only an accented letter for that letter, scripts and all.
ACCENT_WITH_SCRIPT = re.compile(rf"{known.ACCENT.pattern}.*[_^']")


@dataclass(frozen=True)
class Reader:
    source: Source
    depth: int = 0
    tags: list[Piece] = field(default_factory=list)  # Shared with the readers of its parts.

    def within(self, text: str | None = None, levels: int = 1) -> "Reader":
        """A reader one level down: of `text`, or else of what comes next."""
        if self.depth > MAX_DEPTH:
            raise UnfitError
        return replace(self, source=self.source if text is None else Source(text), depth=self.depth + levels)

    def pieces(self, until: re.Pattern[str] = END) -> list[Piece]:
        source, pieces = self.source, []
        while not until.match(source.text, source.position):
            if source.take(WHITE):
                pieces.append(Piece(" ", 0))
            elif (name := self._next_name()) in known.INFIXES:
                source.take(TOKEN)
                below = joined(self.within().pieces(until))
                return [braced(f"\\{known.INFIXES[name]}", joined(pieces), below)]
            elif name in known.FONT_SWITCHES:
                source.take(TOKEN)
                return [*pieces, _in_alphabet(known.FONT_SWITCHES[name], self.within().pieces(until))]
            else:
                is_bare = SCRIPT.match(source.text, source.position) and name not in known.DROPPED
                pieces.append(self._with_scripts(Piece("", 0) if is_bare else self._atom()))
        return pieces

    def _next_name(self) -> str:
        command = COMMAND.match(self.source.text, self.source.position)
        return command[0][1:] if command else ""

    def _with_scripts(self, nucleus: Piece) -> Piece:
        scripts: dict[str, Piece] = {}
        primes = limits = ""
        while mark := self.source.take(SCRIPT).strip():
            if mark in scripts or (mark == "'" and "^" in scripts):
                raise UnfitError
            if mark == "'":
                primes += mark
            elif mark in "_^":
                scripts[mark] = joined(self._argument())
            else:
                limits = mark
        if not (primes or scripts):
            return nucleus
        tex = nucleus.tex
        if known.OPERATOR.match(tex):
            tex += limits
        elif ACCENT_WITH_SCRIPT.search(tex) or tex.startswith(("{}", r"\mod{")):
            tex = f"{{{tex}{{}}}}"
        elif not tex or tex[1:] in known.SPACES:
            tex += "{}"
        tex += primes + "".join(
            f"{mark}{{{scripts[mark].tex}}}" for mark in ("^_" if primes else "_^") if mark in scripts
        )
        width = max((script.width for script in scripts.values()), default=0)
        return Piece(tex, nucleus.width + 0.75 * width + 0.5 * len(primes))

    def _argument(self, levels: int = 1) -> list[Piece]:
        self.source.take(WHITE)
        group = self.source.group()
        reader = self.within(group, levels)
        return [reader._atom()] if group is None else reader.pieces()

    def _atom(self) -> Piece:
        if (group := self.source.group()) is not None:
            return braced("", joined(self.within(group).pieces()))
        if self.source.take(LINE_BREAK):
            return Piece(r"\quad", 2)
        token = self.source.take(TOKEN)
        if len(token) > 1:
            return self._command(known.RENAMED.get(token[1:], token[1:]))
        if PLAIN.fullmatch(token) or token == "~":
            return Piece(token, 2 if token in "+-=<>" else 0.8 if token in "()[]|,." else 1)
        if token.isascii() and token not in ('"', "`", "@"):
            raise UnfitError
        if tex := math_character(token):
            return Piece(tex.strip(), 2)
        return braced(r"\text", _words(token))

    def _command(self, name: str) -> Piece:
        if name in symbols():
            return Piece(f"\\{name}", 4 if name.lower().startswith(("long", "i")) and len(name) > 5 else 1.7)
        if name in known.FUNCTIONS or name in known.SPACES:
            return Piece(f"\\{name}", known.SPACES.get(name, len(name)))
        if name in known.SPELLED:
            return Piece(known.SPELLED[name], min(len(name) + 0.5, 6))
        if name in known.DROPPED or name in known.COLOURS:
            self.source.skip("[{" if name in known.COLOURS else "")
            return Piece("", 0)
        if name in known.SKIPS:
            self.source.star()
            ems = self._ems()
            return Piece(rf"\mkern{18 * ems:.3g}mu", abs(2 * ems))
        if known.SIZED.fullmatch(name):
            return Piece(f"\\{name}{self._delimiter()}", 2)
        return self._structure(name) or self._with_arguments(name)

    def _structure(self, name: str) -> Piece | None:
        match name:
            case "left":
                return self._fenced()
            case "begin":
                begin = self.source.position - len(r"\begin")
                return environment(self, self.source.take(NAME).strip(" {}"), self.source.body(begin))
            case "substack":
                return environment(self, "subarray", f"{{c}}{self.source.argument() or ''}")
            case "tag":
                pattern = "{}" if self.source.star() else "({})"
                self.tags.append(self._text_argument(pattern))
                return Piece("", 0)
            case "genfrac":
                left, right = (self.within(self.source.argument() or ".")._delimiter() for _ in range(2))
                rule = "0pt" if re.fullmatch("0[a-z]{2}", self.source.argument() or "") else ""
                self.source.argument()
                parts = (joined(self._argument()) for _ in range(2))
                return braced(rf"\genfrac{{{left}}}{{{right}}}{{{rule}}}{{}}", *parts, extra_width=2)
        return None

    def _with_arguments(self, name: str) -> Piece:
        levels = 1 if name in known.SET_ONCE else REPEATED_DEPTH
        command = f"\\{name}"
        if name in known.TEXT_STYLES:
            return braced(r"\textit" if name == "emph" else command, self._text_argument())
        if name == "raisebox":
            return braced(rf"\raisebox{{{self._ems():.2f}em}}", self._text_argument())
        if name in known.CAPITALS_ONLY:
            return _in_alphabet(name, self._argument())
        if name in known.TEMPLATES:
            argument = joined(self._argument(levels))
            return Piece(known.TEMPLATES[name].replace("#", argument.tex), argument.width + 2)
        if name in known.TWO_ARGUMENTS:
            return braced(command, *(joined(self._argument(levels)) for _ in range(2)), extra_width=1)
        if name in known.WITH_OPTION:
            option = joined(self.within(self.source.option() or "", REPEATED_DEPTH).pieces())
            command += f"[{{{option.tex}}}]" if option.tex else ""
            levels = REPEATED_DEPTH if option.tex else levels
            return braced(command, joined(self._argument(levels)), extra_width=2 + option.width)
        if name not in known.ONE_ARGUMENT:
            raise UnfitError
        command += "*" * (name == "operatorname" and self.source.star())
        self.source.skip("[" if name == "smash" else "")
        argument = joined(self._argument(levels))
        if name in known.ACCENTS and "wide" not in name and len(known.ACCENT.findall(argument.tex)) > 1:
            raise UnfitError  # amsmath can stack accents, but not put one over two others.
        return braced(command, argument, extra_width=7 * (name in ("mod", "pmod", "pod")))

    def _fenced(self) -> Piece:
        pieces, command = [], r"\left"
        while True:
            pieces.append(Piece(command + self._delimiter(), 1.5))
            if command == r"\right":
                return joined(pieces)
            pieces += self.within().pieces(RIGHT)
            command = self.source.take(RIGHT)

    def _delimiter(self) -> str:
        self.source.take(WHITE)
        token = self.source.take(TOKEN)
        name = token.removeprefix("\\")
        spellings = [token, f"\\{known.RENAMED.get(name)}", known.SPELLED.get(name)]
        for spelling in [*spellings, math_character(token) if len(token) == 1 else None]:
            if spelling and spelling.strip() in known.DELIMITERS:
                return spelling.strip()
        raise UnfitError

    def _ems(self) -> float:
        group = self.source.group()
        length = LENGTH.fullmatch(self.source.take(LENGTH) if group is None else group.strip())
        if not length or length[2] not in known.EMS_PER_UNIT:
            raise UnfitError
        return round(max(-10, min(10, float(length[1]) * known.EMS_PER_UNIT[length[2]])), 3)

    def _text_argument(self, pattern: str = "{}") -> Piece:
        if (text := self.source.argument()) is None:
            raise UnfitError
        return self.within(pattern.format(text), REPEATED_DEPTH)._text()

    def _text(self) -> Piece:
        source, pieces = self.source, []
        while source.position < len(source.text):
            if words := source.take(WORDS):
                pieces.append(_words(words))
            elif (group := source.group()) is not None:
                pieces.append(braced("", self.within(group)._text()))
            elif source.take(TEXT_FORMULA):
                pieces.append(braced(r"\ensuremath", joined(self.within().pieces(TEXT_FORMULA_END))))
                source.take(TEXT_FORMULA_END)
            else:
                pieces.append(self._text_command())
        return joined(pieces)

    def _text_command(self) -> Piece:
        start, name = self.source.position, self._next_name()
        if self.source.take(LINE_BREAK) or (not name and self.source.take(TOKEN) == "~"):
            return Piece("~", 1)
        self.source.position = start + len(name) + 1
        if name and (text := read_character(name, self.source)) is not None:
            return _words(text)
        if name in known.FONT_SWITCHES:
            return Piece("", 0)
        self.source.position = start
        if name == "ensuremath":
            self.source.take(TOKEN)
            return braced(r"\ensuremath", joined(self._argument()))
        return braced(r"\ensuremath", self._atom())


def _words(text: str) -> Piece:
    for typed, character in {"---": "—", "--": "–", "``": "“", "''": "”"}.items():
        text = text.replace(typed, character)
    tex = latex_text(text)
    return Piece(tex, len(text) + 8 * tex.count("[U+"))


def _in_alphabet(name: str, pieces: list[Piece]) -> Piece:
    """Where these fonts have no letter, they have an unrelated symbol."""
    whole = joined(pieces)
    if name not in known.CAPITALS_ONLY or not any(re.match("[a-z0-9]", piece.tex) for piece in pieces):
        return braced(f"\\{name}", whole)
    other = r"\mathbf" if name == "mathbb" else r"\mathit"
    letters = (braced(f"\\{name}" if piece.tex[:1].isupper() else other, piece) for piece in pieces)
    return Piece(r"\Bbbk", 1) if (name, whole.tex) == ("mathbb", "k") else braced("", joined(letters))
