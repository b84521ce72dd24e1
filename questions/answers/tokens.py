"""Splits an answer into tokens.

A token is a string: a number, one letter, a word of several letters, a `\\command`, or one sign.
"""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property

from questions.answers import vocabulary
from questions.answers.spelling import COMMANDS, FUNCTIONS, GREEK, NUMBER_SYSTEMS, PREFIX_FUNCTIONS, respell
from questions.answers.tree import UnreadableError
from questions.answers.vocabulary import wordset

BREAK = "¶"  # A wide space or a new line, which may separate items.
ROW = "⏎"
SPACED_PRODUCT = "·"  # The space in "1/2 x", which ends the denominator.
OPENERS = frozenset(["(", "[", "{", "⦃", "⌊", "⌈", "⟨", "\\matrix", "\\cases"])
CLOSERS = frozenset([")", "]", "}", "⦄", "⌋", "⌉", "⟩", "\\end"])
RELATIONS = frozenset("=≈≅≡<>≤≥≠∈")
MAX_DEPTH = 30


class Variant(IntEnum):
    """A second way to read ambiguous notation."""

    COMMAS_SEPARATE = auto()  # 100,200 is two numbers
    COMMAS_GROUP = auto()  # (1,200, 5) has two entries
    LONG_DENOMINATOR = auto()  # 1/2x is 1/(2x)
    FLOOR_BRACKETS = auto()  # [n/2] is rounded down
    DECIMAL_LOG = auto()
    BINARY_LOG = auto()
    LINKED_SIGNS = auto()  # (±1, ±1) is two points
    CAPITAL_CONSTANTS = auto()  # I and E are i and e
    P_ADIC = auto()  # Z_3 is not Z/3
    SHORT_PRODUCT = auto()  # a product sign does not reach the last factors
    POWERS = auto()  # 3^2 1^4 is a number
    FREQUENCIES = auto()  # 3^2 2^4 is a partition
    GROUPS = auto()  # C_2 is a cyclic group
    SHORT_POWERS = auto()  # x2y is Macaulay2's x^2 y
    SCIENTIFIC = auto()  # 2e-1 is 0.2, and 2E1 is 20


@dataclass
class Ambiguities:
    """The variant being read, and those that would change the reading."""

    chosen: Variant | None = None
    met: set[Variant] = field(default_factory=set)

    def takes(self, variant: Variant) -> bool:
        self.met.add(variant)
        return variant is self.chosen


_TOKEN = re.compile(
    r"""(?P<grouped>(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!,?\d))
    |(?P<number>(?:\d+(?:\.\d+)?|(?<![\w.)])\.\d+)(?:[eE][-+]\d+|[eE]\d+(?![\w^]))?)
    |(?P<letters>atan2|Factorial2|[A-Za-z]+)
    |(?P<prose>\\(?:text(?:bf|it|rm|sf|tt|normal|up)?|mbox|hbox|emph)\s*\{)
    |\\(?:operatorname\*?|mathrm|mathsf|mathit)\s*\{[\s~]*(?P<name>[A-Za-z]{2,})\s*\}
    |\\begin\s*\{(?P<begin>[A-Za-z]+)\*?\}(?:(?<=array\})\s*\{[lcr|\ ]*\})?
    |\\end\s*\{(?P<end>[A-Za-z]+)\*?\}
    |(?P<gap>\\\\(?:\[-?[\d.]+[a-z]{2}\])?|\\q?quad|\n|&)
    |\\(?P<command>[A-Za-z]+|.)
    |(?P<sign>\.\.\.+|<=|>=|==|:=|(?<=\s)!=|\+/-|(?<=\s)\+\+(?=\s)|\{\}|\.\.|[^\s$~])""",
    re.VERBOSE | re.ASCII,
)
_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", ":=": "=", "!=": "≠", "+/-": "±", "++": "⊕", "√": "\\surd"}
_SIGNS |= {"∛": "\\cbrt", "..": "…", "∀": "for"}
_INVISIBLE = frozenset(",;:! ()[]$\n") | wordset(
    """displaystyle textstyle scriptstyle limits nolimits mathrm mathit mathbf boldsymbol bm rm bf it boxed
    fbox hline thinspace enspace allowbreak nonumber notag large Large small operatorname checkmark"""
)
_NAMED = {"infinity": "∞", "infinite": "∞", "inf": "∞", "oo": "∞", "percent": "%", "Pi": "π"}
_NAMED |= {2 * letter: sign for letter, sign in NUMBER_SYSTEMS.items()}
_SHORT_WORDS = (vocabulary.FILLER | vocabulary.MODIFIERS | vocabulary.CONDITION_WORDS) | wordset(
    "and deg dim let yes set sum few his her how can one two six ten way who why you"
)
# These are products in "ax + by" and words in a sentence.
_PRODUCT_LIKE = wordset("an as at be by in it on so to up we")
_SENTENCE = re.compile(r"[A-Za-z]{2} +[A-Za-z]{2}")
_ALGEBRA_SYSTEM = re.compile(r"(?<![\^{])\*|[A-Za-z]{3}[(\[]|\d I\b|\bPi\b")
_CAPITAL_OPERAND = re.compile(r"\b(?![EI])[A-Z]\b(?![(\[]| ?=)")
_ATTACHED_INDEX = re.compile(r"\d{1,3}(?![\d.]|\^\D)")  # x1 and E8, but not n2^n
_SHORT_POWER = re.compile(r"[a-z]{1,3}(?:[2-9]|[1-9]\d)(?![\d.^])")
_MAY_HOLD_E = re.compile(r"([2-9]|[1-9]\d+)([eE])([-+]?)(\d)")
_OPERAND = re.compile(r"(?:\s|\\,){0,3}(?:[A-Za-z]|\\math)")
_ALGEBRA_CONSTANTS = {"I": "i", "ii": "i"}
_ENVIRONMENTS = dict.fromkeys(wordset("matrix pmatrix bmatrix smallmatrix psmallmatrix array"), "\\matrix")
_ENVIRONMENTS |= {"cases": "\\cases", "dcases": "\\cases"}
_LAYOUTS = wordset("aligned align gathered gather split equation multline eqnarray")
_CONTINUES = RELATIONS | frozenset("+-*×/⊕∪,;:") | vocabulary.CONDITION_WORDS | {"and", "or", BREAK}


def is_word(token: str) -> bool:
    return len(token) > 1 and token[0].isalpha()


def is_letter(token: str) -> bool:
    return len(token) == 1 and token.isalpha()


def is_number(token: str) -> bool:
    return "0" <= token[:1] <= "9"


def tokenize(text: str, ambiguities: Ambiguities | None = None) -> list[str]:
    return _Scanner(respell(text), ambiguities or Ambiguities()).scan()


def outermost(tokens: Sequence[str]) -> list[int]:
    """The places of the tokens that no bracket encloses, with the outermost brackets themselves."""
    places, depth = [], 0
    for place, token in enumerate(tokens):
        if token in CLOSERS:
            depth -= 1
        if depth == 0:
            places.append(place)
        if token in OPENERS:
            depth += 1
        if not 0 <= depth <= MAX_DEPTH:
            raise UnreadableError
    if depth:
        raise UnreadableError
    return places


def split_at(tokens: list[str], places: Sequence[int]) -> list[list[str]]:
    return [tokens[start + 1 : end] for start, end in zip([-1, *places], [*places, len(tokens)], strict=True)]


def split_on(tokens: list[str], *separators: str) -> list[list[str]]:
    return split_at(tokens, [place for place in outermost(tokens) if tokens[place] in separators])


class _Scanner:
    def __init__(self, text: str, ambiguities: Ambiguities) -> None:
        self.text = text
        self.ambiguities = ambiguities
        self.tokens: list[str] = []
        self.open: list[str] = []  # Brackets; "prose" for \text{, and "argument" for a command's braces.
        self.is_sentence = bool(_SENTENCE.search(text))

    @cached_property
    def _has_algebra_constants(self) -> bool:
        """Beside another capital, as in 2*I + A, the I may be a matrix or a variable."""
        return bool(_ALGEBRA_SYSTEM.search(self.text)) and not _CAPITAL_OPERAND.search(self.text)

    def scan(self) -> list[str]:
        if self.text.count("$") == 1 and re.search(r"\$[A-Za-z]", self.text):
            self.tokens.append("$")  # Neither a delimiter nor a price.
        for match in _TOKEN.finditer(self.text):
            kind = match.lastgroup or ""
            for token in getattr(self, "_" + kind)(match[kind], match):
                self._add(token, match)
        return self.tokens

    def _add(self, token: str, match: re.Match[str]) -> None:
        tokens = self.tokens
        last = tokens[-1] if tokens else ""
        if token == "}" and self.open[-1:] == ["prose"]:
            self.open.pop()
            return
        if token == BREAK and (not last or last in _CONTINUES or last in OPENERS):
            return
        if last == BREAK and (token in _CONTINUES or token in CLOSERS or token == "."):
            tokens.pop()
        if token in OPENERS:
            is_argument = token == "{" and (last == "}" or last[:1] == "\\")
            self.open.append("argument" if is_argument else token)
        elif token in CLOSERS and self.open:
            self.open.pop()
        if tokens[-2:-1] == ["/"] and self._is_spaced_factor(token, match):
            tokens.append(SPACED_PRODUCT)
        tokens.append(token)

    def _is_spaced_factor(self, token: str, match: re.Match[str]) -> bool:
        starts_factor = is_letter(token) or (token[0] == "\\" and token != "\\end")
        spaced = self.text[match.start() - 1] in " ,"
        return starts_factor and spaced and is_number(self.tokens[-1]) and "\\cases" not in self.open

    def _grouped(self, digits: str, _: re.Match[str]) -> list[str]:
        if ",0" in digits:
            grouped = True
        elif self._is_bracketed():
            grouped = self.ambiguities.takes(Variant.COMMAS_GROUP)
        else:
            grouped = not self.ambiguities.takes(Variant.COMMAS_SEPARATE)
        return [digits.replace(",", "")] if grouped else re.split("(,)", digits)

    def _is_bracketed(self) -> bool:
        return bool(self.open) and self.open[-1] not in ("prose", "argument", "\\matrix", "\\cases")

    def _number(self, digits: str, _: re.Match[str]) -> list[str]:
        if (short := _MAY_HOLD_E.fullmatch(digits)) and not self.ambiguities.takes(Variant.SCIENTIFIC):
            return [short[1], short[2], short[3] or "_", short[4]]
        return ["0" + digits.lower() if digits[0] == "." else digits.lower()]

    def _prose(self, _: str, match: re.Match[str]) -> list[str]:
        self.open.append("prose")
        if (
            self.tokens[-1:] == [BREAK]
            and self.text[match.start() - 6 : match.start()].strip()[-4:] == "quad"
        ):
            is_label = self.text[match.end() : match.end() + 2].strip().startswith("(")
            self.tokens[-1:] = [BREAK] if is_label else []
        return []

    def _name(self, name: str, match: re.Match[str]) -> list[str]:
        if name.lower() in FUNCTIONS:
            return ["\\" + FUNCTIONS[name.lower()]]
        has_operand = match[0].startswith("\\operatorname") and _OPERAND.match(self.text, match.end())
        return ["\\" + name] if has_operand or self._is_called(match) else self._word(name)

    def _is_called(self, match: re.Match[str]) -> bool:
        return self.text[match.end() : match.end() + 3].lstrip("}").startswith(("(", "[", "_", "{", "\\{"))

    def _letters(self, run: str, match: re.Match[str]) -> list[str]:
        if run in _ALGEBRA_CONSTANTS and "prose" not in self.open and self._has_algebra_constants:
            return [_ALGEBRA_CONSTANTS[run]]
        if run in ("I", "E") and self.ambiguities.takes(Variant.CAPITAL_CONSTANTS):
            return [run.lower()]
        is_argument = self.tokens[-1:] in (["\\frac"], ["\\binom"], ["^"], ["_"])
        is_power = not is_argument and run not in FUNCTIONS and _SHORT_POWER.match(self.text, match.start())
        if is_power and self.ambiguities.takes(Variant.SHORT_POWERS):
            return [*run, "^"]
        if len(run) == 1:
            return [run, "_"] if _ATTACHED_INDEX.match(self.text, match.end()) and not is_argument else [run]
        return self._run_of_letters(run, match)

    def _run_of_letters(self, run: str, match: re.Match[str]) -> list[str]:
        lower, in_prose = run.lower(), self.open[-1:] == ["prose"]
        if lower in FUNCTIONS and (self._is_called(match) or (run in PREFIX_FUNCTIONS and not in_prose)):
            return ["\\" + FUNCTIONS[lower]]
        if lower in ("deg", "degree", "degrees") and self.tokens and is_number(self.tokens[-1]):
            return ["°"]
        if run == "Mod" and self.text.startswith("[", match.end()):
            return ["\\mod"]
        if run == "gamma" and self._is_called(match):
            return ["Γ"]
        if named := _NAMED.get(run) or _NAMED.get(lower) or GREEK.get(run):
            return [named]
        if run[:-1] in PREFIX_FUNCTIONS and run[-1] in "xy":
            return ["\\" + PREFIX_FUNCTIONS[run[:-1]], run[-1]]
        if (
            self.text.startswith("(", match.end())
            and re.search("[aeiou]", run)
            and run[2:]
            and list(run) != sorted(run)
            and lower not in _SHORT_WORDS
        ):
            return ["\\" + run]
        return self._word(run) if in_prose or self._looks_like_word(run, match) else list(run)

    def _looks_like_word(self, run: str, match: re.Match[str]) -> bool:
        lower = run.lower()
        if lower in _PRODUCT_LIKE:
            return self.is_sentence
        if lower in _SHORT_WORDS and (run[1:].islower() or len(run) > 2 or run == self.text.strip()):
            return True
        if run in vocabulary.UNITS and self.text[match.start() - 1] in " ,{/":
            return len(run) > 3 or any(map(is_number, self.tokens[-2:])) or self.tokens[-1:] == ["}"]
        pronounceable = not set("aeiou").isdisjoint(lower) and lower not in string.ascii_lowercase
        is_long = len(run) > 3 or (
            len(run) == 3 and (self.is_sentence or run in (lower.title(), self.text.strip("$. ")))
        )
        return pronounceable and is_long and not run.isupper()

    def _word(self, word: str) -> list[str]:
        lower = word.lower()
        last = self.tokens[-1] if self.tokens else ""
        if lower in vocabulary.NUMBER_WORDS:
            return [str(vocabulary.NUMBER_WORDS[lower])]
        if lower in vocabulary.SCALE_WORDS and is_number(last):
            return ["*", "1" + "0" * vocabulary.SCALE_WORDS[lower]]
        if last == "-" and len(self.tokens) > 1 and is_number(self.tokens[-2]):
            self.tokens.pop()  # The hyphen of "24-cell" is no minus, and stays with the word.
            return [lower + "-"]
        return [lower if word[1:].islower() or lower in _SHORT_WORDS else word]

    def _begin(self, name: str, _: re.Match[str]) -> list[str]:
        return [] if name in _LAYOUTS else [_ENVIRONMENTS.get(name, "\\begin" + name)]

    def _end(self, name: str, _: re.Match[str]) -> list[str]:
        return [] if name in _LAYOUTS else ["\\end"]

    def _gap(self, gap: str, _: re.Match[str]) -> list[str]:
        if "\\matrix" in self.open or "\\cases" in self.open:
            return ["&"] if gap == "&" else [ROW] if gap.startswith("\\\\") else []
        return [] if gap == "&" or self.open[-1:] in (["argument"], ["("]) else [BREAK]

    def _command(self, name: str, _: re.Match[str]) -> Iterator[str]:
        if name in COMMANDS:
            yield COMMANDS[name]
        elif name not in _INVISIBLE:
            yield "\\" + FUNCTIONS.get(name.lower(), name)

    def _sign(self, sign: str, _: re.Match[str]) -> list[str]:
        if sign == "{}":
            return [] if self.tokens else ["∅"] * (self.text.strip() == sign)
        return ["…" if sign.startswith("...") else _SIGNS.get(sign, sign)]
