"""Any Unicode text in ASCII that pdflatex sets with the standard fonts, amsmath and amssymb."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..characters import ACCENTS, LETTERS

# Each character with its command. The first ones are missing from LaTeX's default font encoding.
T1_ONLY = 'đdj ĐDJ ðdh ÐDH þth ÞTH ŋng ŊNG "textquotedbl «guillemotleft »guillemotright „quotedblbase'
TEXT_SYMBOLS = (
    "\\backslash ^asciicircum ~asciitilde <less >greater |bar `asciigrave …ellipsis §section ¶paragraph "
    "†dagger ‡daggerdbl ©copyright ®registered ™trademark £sterling €euro °degree •bullet ¡exclamdown "
    "¿questiondown №numero ‰perthousand"
)
ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{letter: f"{{\\{name}}}" for name, letter in LETTERS.items() if letter not in "đĐðÞʹ"},
    **{pair[0]: rf"{{\UseTextSymbol{{T1}}{{\{pair[1:]}}}}}" for pair in T1_ONLY.split()},
    **{pair[0]: rf"\text{pair[1:]}{{}}" for pair in TEXT_SYMBOLS.split()},
    "–": "--", "—": "---", "‘": "{`}", "’": "'", "ʼ": "'", "ʹ": "'", "“": "{``}", "”": "''", "‐": "-",
    "‑": "-", "\xa0": "~", "\u202f": r"\,", "\u2009": r"\,", "\u2002": r"\enspace{}", "\u2003": r"\quad{}",
}  # fmt: skip
COMPOUND_SYMBOLS = {
    "⟦": r"\mathopen{[\![}", "⟧": r"\mathclose{]\!]}", "↤": r"\leftarrow\!\shortmid",
    "⟻": r"\longleftarrow\!\shortmid", "′": "{}'", "″": "{}''", "ℎ": "h", "⁄": "/", "∕": "/", "ο": "o",
    **{greek: rf"\mathrm{{{latin}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)},
}  # fmt: skip
ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
}
# Where each letter is in the AMS's font wncyr10, the one Cyrillic font that every installation has.
CYRILLIC = {
    letter: start + offset
    for start, letters in {
        0: "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя",
        65: "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ",
        94: "ЬЪ",
        97: "абцдефгхијклмнопчрстувщшыз",
        126: "ьъ",
    }.items()
    for offset, letter in enumerate(letters)
}
ACCENT_NAMES = {mark: name for name, mark in ACCENTS.items() if name != "t"}
MAX_ACCENTS = 3

SPECIAL = re.compile(
    rf"(?P<cyrillic>[{''.join(CYRILLIC)}]{{1,30}})(?![\u0300-\u036f])"
    r"|(?P<ligature>-(?=[-–—])|,(?=,)|['’](?=['’]))"
    r"|.[\u0300-\u036f]+|[^-a-zA-Z0-9 !'()*+,./:;=?@[\]]"
)
LONG_WORD = re.compile(r"\S{24,}")
WORD_PART = re.compile(r"[^-/_.]{1,10}[-/_.]?|.")


def code_point(character: str) -> str:
    return rf"\mbox{{\footnotesize[U+{ord(character):04X}]}}\allowbreak "


def latex_text(text: str, otherwise: Callable[[str], str] = code_point) -> str:
    """Plain text, on one line. `otherwise` writes a character that those fonts lack."""

    def write(match: re.Match[str]) -> str:
        if match["ligature"]:
            return ESCAPES.get(match[0], match[0]) + "{}"
        if match["cyrillic"]:
            return _cyrillic(match[0])
        return _spelled(match[0]) or "".join(_spelled(each) or _lacking(each, otherwise) for each in match[0])

    return SPECIAL.sub(write, unicodedata.normalize("NFC", re.sub(r"[\t-\r]", " ", text)))


def breakable_text(text: str, long_word: re.Pattern[str] = LONG_WORD) -> str:
    """Plain text in which an address or a long number can run over lines."""
    pieces: list[str] = []
    position = 0
    for word in long_word.finditer(text):
        parts = map(latex_text, WORD_PART.findall(word[0]))
        pieces += latex_text(text[position : word.start()]), r"\allowbreak ".join(parts)
        position = word.end()
    return "".join(pieces) + latex_text(text[position:])


@cache
def symbols() -> dict[str, str]:
    """The commands without arguments that KaTeX and LaTeX share, each with the characters that it draws."""
    text = Path(__file__).with_name("symbols.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"([a-zA-Z]+)(\S*)", text))


@cache
def _commands() -> dict[str, str]:
    return {character: f"\\{name} " for name, characters in symbols().items() for character in characters}


def math_character(character: str) -> str | None:
    """How a character outside ASCII is written in a formula, if it is a mathematical one."""
    if tex := _commands().get(character) or COMPOUND_SYMBOLS.get(character):
        return tex
    kind, *_ = unicodedata.decomposition(character).split() or [""]
    plain = unicodedata.normalize("NFKD", character)
    if plain.endswith("\u0338") and (relation := _math_or_plain(plain[0])):
        return rf"\not{relation}"
    if kind not in ("<super>", "<sub>", "<font>") or not (tex := _math_or_plain(plain)):
        return None
    if kind != "<font>":
        return f"{{}}{'^' if kind == '<super>' else '_'}{{{tex}}}"
    name = unicodedata.name(character)
    alphabet = next((command for word, command in ALPHABETS.items() if word in name), "")
    if alphabet == "mathfrak" or (alphabet and plain.isupper() and plain.isascii()):
        return rf"\{alphabet}{{{tex}}}"
    return rf"\mathbf{{{tex}}}" if alphabet == "mathbb" or "BOLD" in name else tex


def _math_or_plain(text: str) -> str | None:
    return text if re.fullmatch(r"[a-zA-Z0-9+=()<>]", text) else _commands().get(text)


def _spelled(cluster: str) -> str | None:
    """One character, perhaps with accents."""
    if cluster in ESCAPES:
        return ESCAPES[cluster]
    if len(cluster) == 1:
        if " " <= cluster <= "~":
            return cluster
        if cluster in CYRILLIC:
            return _cyrillic(cluster)
        if tex := math_character(cluster):
            return rf"\ensuremath{{{tex.strip()}}}"
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    if not (base.isalpha() and 0 < len(marks) <= MAX_ACCENTS):
        return None
    # Romanian's comma is drawn as a cedilla.
    names = [ACCENT_NAMES.get(mark.replace("\u0326", "\u0327")) for mark in marks]
    tex = _spelled("ı" if base in "iі" and names[0] not in ("d", "c", "k", "b") else base)
    if tex is None or None in names:
        return None
    if not (base.isascii() or base in ESCAPES or base == "і"):
        return tex if base.isalpha() and base not in CYRILLIC else None  # Greek is set without its accents.
    for name in names:
        tex = rf"\UseTextAccent{{T1}}{{\k}}{{{tex}}}" if name == "k" else rf"\{name}{{{tex}}}"
    return f"{{{tex}}}"


def _cyrillic(letters: str) -> str:
    """The kerns keep the font from joining letters, as it does for typing in transliteration."""
    glyphs = r"\kern0pt".join(rf"\char{CYRILLIC[letter]}" for letter in letters)
    return rf"\mbox{{\font\cyrillic=wncyr10 at1em\cyrillic{glyphs}}}"


def _lacking(character: str, otherwise: Callable[[str], str]) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cf"):
        return ""
    plain = unicodedata.normalize("NFKD", character)
    if category[0] == "Z":
        return " "
    if plain != character and all(spelled := [_spelled(part) for part in plain]):
        return "".join(filter(None, spelled))
    return otherwise(character)
