"""Accents, letters and signs that LaTeX spells as commands in running text."""

import re
import unicodedata

from .source import Source

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328",
    "b": "\u0331", "t": "\u0361",
}  # fmt: skip
LETTERS = {
    "ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å", "o": "ø", "O": "Ø", "l": "ł",
    "L": "Ł", "i": "ı", "j": "ȷ", "dj": "đ", "DJ": "Đ", "dh": "ð", "TH": "Þ", "cprime": "ʹ",
}  # fmt: skip
SIGNS = {
    " ": " ", "\n": " ", "\t": " ", ",": "\u202f", ";": " ", ":": " ", "!": "", "space": " ",
    "quad": "\u2003", "qquad": "\u2003\u2003", "enspace": "\u2002", "enskip": "\u2002",
    "thinspace": "\u202f",
    "nobreakspace": "\xa0", "dots": "…", "ldots": "…", "textellipsis": "…", "S": "§", "textsection": "§",
    "P": "¶", "dag": "†", "ddag": "‡", "textdagger": "†", "copyright": "©", "textcopyright": "©",
    "textregistered": "®", "texttrademark": "™", "pounds": "£", "textsterling": "£", "euro": "€",
    "texteuro": "€", "textdollar": "$", "textdegree": "°", "textbullet": "•", "textendash": "–",
    "textemdash": "—", "textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^",
    "textunderscore": "_", "textbar": "|", "textless": "<", "textgreater": ">", "textbraceleft": "{",
    "textbraceright": "}", "textquoteleft": "‘", "textquoteright": "’", "lq": "‘", "rq": "’",
    "textquotedblleft": "“", "textquotedblright": "”", "textquotesingle": "'", "textquotedbl": '"',
    "glqq": "„", "grqq": "“", "guillemotleft": "«", "guillemotright": "»", "og": "«", "fg": "»",
    "texttimes": "×", "textpm": "±", "textperiodcentered": "·", "LaTeX": "LaTeX", "TeX": "TeX",
}  # fmt: skip
BASE = re.compile(r"[ ]?(?:\{[ ]?(?:\\[ij][ ]?|[^\W\d_]{0,2})\}|\\[ij](?![a-zA-Z])(?:[ ]|\{\})?|[^\W\d_])")
AFTER_LETTER = re.compile(r"\{\}|[ ]")


def read_character(name: str, source: Source) -> str | None:
    """The text that the command `name` stands for, if it is one of these."""
    if name in LETTERS:
        source.take(AFTER_LETTER)
        return LETTERS[name]
    # In "1\. Then", the backslash is Markdown's.
    is_escape = not name.isalpha() and source.text.startswith(" ", source.position)
    if name in ACCENTS and not is_escape and (base := source.take(BASE)):
        letters = base.strip(" {}\\")
        return unicodedata.normalize("NFC", letters[0] + ACCENTS[name] + letters[1:]) if letters else name
    return SIGNS.get(name, None if name.isascii() and name.isalpha() else name)
