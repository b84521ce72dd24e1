"""Parts of a formula that have been checked and written afresh."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

ENDS_IN_WORD = re.compile(r"\\[a-zA-Z]+\Z")


class UnfitError(Exception):
    """TeX would reject the formula, or it holds something that is not passed on."""


@dataclass(frozen=True)
class Piece:
    tex: str
    width: float  # A rough one, in characters.


def joined(pieces: Iterable[Piece]) -> Piece:
    parts, width = [""], 0.0
    for piece in pieces:
        if piece.tex:
            parts.append(" " * (piece.tex[0].isalpha() and bool(ENDS_IN_WORD.search(parts[-1]))) + piece.tex)
        width += piece.width
    return Piece("".join(parts), width)


def braced(before: str, *arguments: Piece, extra_width: float = 0) -> Piece:
    """A command, or with none a group. Several arguments stand above one another."""
    tex = before + "".join(f"{{{argument.tex}}}" for argument in arguments)
    return Piece(tex, max(argument.width for argument in arguments) + extra_width)
