r"""LaTeX in JSON whose backslashes were not doubled.

`\alpha` is a syntax error there, but `\frac`, `\beta`, `\theta`, `\rho` and `\nu` are valid, and read as a
control character and some letters. These are told from real tabs and line breaks by the letters, and by
whether they stand in a formula.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

_LETTERS = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t", '"': '"'}

# What follows these control characters is no word, so they are commands wherever they stand.
_ANYWHERE = re.compile(
    r"[\b\f\n\r\t](?:"
    r"(?<=\x08)[A-Za-z]+"
    r"|(?<=\f)(?:rac|orall|lat|rak|box|ootnote|rown)"
    r"|(?<=\n)(?:abla|otin|leq|geq|cong|subseteq|oindent|ewline|ewcommand|onumber|eq(?![._:]))"
    r"|(?<=\r)(?:ho|ight(?:arrow)?|angle(?! +[A-Za-z])|floor|ceil|vert|Vert|times|m|ef(?=\{))"
    r"|(?<=\t)(?:heta|imes|au|ilde|frac|binom|riangle|herefore|anh|ext(?:bf|it|rm|tt|sc|sf|style|(?=\{)))"
    r")(?![A-Za-z])"
)
# These count only inside a formula, in a text where no backslash has survived.
_IN_FORMULA = re.compile(r"[\f\r\t][A-Za-z]+|\n(?:u|e|i|ot|eg|eq|orm|mid|exists)(?![A-Za-z])")
_FORMULA = re.compile(r"\$\$[^$]*\$\$|\$[^$]*\$")
_UMLAUT = re.compile(r'"(?<=[A-Za-z]")[aou][a-z]+')  # as in Pl\"ucker
_ESCAPE = re.compile(r'\\(?:\\|([bfnrt][A-Za-z]+|(?<=[A-Za-z]\\)"[aou][a-z]+))')
_DOUBTFUL_ESCAPE = re.compile(r'\\(?:[bfrt][A-Za-z]+|n[a-z][A-Za-z]*|(?<=[A-Za-z]\\)"[aou][a-z]+)')

CURE = "In JSON, write every backslash twice."


def find_lost_backslash(source: str, text: str, exact: bool) -> str:
    """`text` is a string decoded from the JSON `source`. An exact field is a formula throughout."""
    for suspect in _suspects(text, exact):
        command = _LETTERS[suspect[0]] + suspect[1:]
        if command in _short_escapes(source):  # a character spelled out, as \u000a, was meant
            return f"has \\{command[:30]} with one backslash, which JSON reads as something else. {CURE}"
    return ""


def json_line(row: Mapping[str, object]) -> str:
    """A row as one line of JSON, without the line end, in which nothing can be taken for a lost backslash."""

    def spell_out(escape: re.Match[str]) -> str:
        text = json.loads(f'"{escape[0]}"')
        doubtful = text[0] != "\n" or _ANYWHERE.match(text) or _IN_FORMULA.match(text)
        return f"\\u{ord(text[0]):04x}{text[1:]}" if doubtful else escape[0]

    # LaTeX is full of doubled backslashes, so they are set aside as NUL, which JSON never holds bare.
    line = json.dumps(row, ensure_ascii=False).replace("\\\\", "\0")
    return _DOUBTFUL_ESCAPE.sub(spell_out, line).replace("\0", "\\\\")


@lru_cache(maxsize=1)
def _short_escapes(source: str) -> frozenset[str]:
    return frozenset(_ESCAPE.findall(source))


def _suspects(text: str, exact: bool) -> Iterator[str]:
    yield from _ANYWHERE.findall(text)
    if "\\" in text:
        return
    yield from _UMLAUT.findall(text)
    for formula in [text] if exact else _FORMULA.findall(text):
        # A display that closes on a line of its own is laid out with real line breaks and indents.
        if not formula.rstrip("$ \t").endswith("\n"):
            yield from _IN_FORMULA.findall(formula)
