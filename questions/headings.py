import re

from problembook.markup.preambles import as_shown

LENGTH = 70

_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b.*")
# A whole inline formula, or one character that is no part of any formula or command.
_PIECE = re.compile(r"\$[^$]+\$(?!\$)|\\\(.*?\\\)|[^$\\{}#>*`\[|]")


def opening_words(statement: str) -> str:
    """The start of a statement, cut between words and never inside a formula."""
    text = " ".join(_DEFINITION.sub("", as_shown(statement[:2000]))[:600].split())
    end = last_gap = 0
    while end < LENGTH and (piece := _PIECE.match(text, end)):
        end = piece.end()
        last_gap = end if piece[0] == " " else last_gap
    if end == len(text):
        return text
    return (text[:last_gap] or re.sub(r"\\\w+|\W+", " ", text[:LENGTH]).strip()) + "…"
