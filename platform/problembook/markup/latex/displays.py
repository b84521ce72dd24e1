"""Fits formulas to the page: a long one is broken into lines or scaled down."""

import re

from ..source import Source
from .arrays import MAX_ROWS, Row, read_rows, width_of
from .formulas import Reader
from .pieces import Piece, UnfitError, braced, joined

LINE = 66  # Characters that surely fit.
MAX_BOX = 600  # TeX cannot measure more than 16,384 points.
ROW_BY_ROW = re.compile(r"\\begin\{(align\*|gather\*|gathered)\}")
ONLY_TAG = re.compile(r"\s*+(?:\\tag|\Z)")
FACTOR = re.compile(r"[a-zA-Z0-9)]")
FENCED = re.compile(r"\\left(\\[a-zA-Z]+|\\?.)(.*)\\right(\\[a-zA-Z]+|\\?.)", re.DOTALL)


def inline_formula(tex: str) -> str:
    pieces = _breakable(Reader(Source(tex)).pieces())
    _check_size(pieces)
    return rf"\({joined(map(_fitted, pieces)).tex}\)"


def boxed_formula(tex: str) -> str:
    """For a place in which lines cannot break."""
    reader = Reader(Source(tex))
    whole = joined([*reader.pieces(), *(braced(r"\quad\text", tag) for tag in reader.tags)])
    _check_size([whole])
    return rf"\({whole.tex}\)"


def displayed_formula(tex: str) -> str:
    reader = Reader(Source(tex))
    pieces = reader.pieces()
    whole, tag = joined(pieces), joined(reader.tags)
    _check_size([tag])
    start = ROW_BY_ROW.match(tex)
    source = Source(tex, start.end() if start else 0)
    body = source.body(0) if start else None
    if (
        not start
        or body is None
        or any(piece.tex.strip() for piece in pieces[1:])
        or not ONLY_TAG.match(source.rest())
    ):
        return _display(pieces, tag)
    rows = read_rows(Reader(Source("")), body)
    if start[1] != "gathered" and not tag.tex and width_of(rows) <= LINE:
        lines = "\\\\\n".join(row.tex + _tag(row.tag) for row in rows)
        return f"\n\\begin{{{start[1]}}}\n{lines or '{}'}\n\\end{{{start[1]}}}\n"
    if whole.width <= 1.6 * LINE:
        return _display(pieces, tag)
    return _paragraphs([*rows[:-1], Row(rows[-1].cells, False, joined([rows[-1].tag, tag]))])


def _display(pieces: list[Piece], tag: Piece) -> str:
    whole = joined(pieces)
    if whole.width > 1.3 * LINE and max(piece.width for piece in _breakable(pieces)) <= LINE:
        return _paragraphs([Row([pieces], False, tag)])
    _check_size([whole])
    return f"\n\\[ {_fitted(whole).tex} {_tag(tag)}\\]\n"


def _paragraphs(rows: list[Row]) -> str:
    """Each row as a centred paragraph, which TeX breaks at its operators."""
    lines = []
    for row in rows:
        pieces = _breakable([piece for cell in row.cells for piece in cell])
        _check_size([*pieces, row.tag])
        tag = rf"\qquad{{}}{row.tag.tex}" if row.tag.tex else ""
        lines.append(rf"\(\displaystyle {joined(map(_fitted, pieces)).tex}\){tag}\par" + "\n")
    return f"\n\\begin{{pblines}}\n{''.join(lines)}\\end{{pblines}}\n"


def _breakable(pieces: list[Piece]) -> list[Piece]:
    """In a long formula, lines may also break after commas, in long numbers and within tall brackets."""
    if joined(pieces).width <= LINE / 2:
        return pieces
    broken: list[Piece] = []
    unbroken = 0.0
    for piece in pieces:
        fenced = FENCED.fullmatch(piece.tex) if piece.width > LINE else None
        if fenced and not re.search(r"\\(?:begin|middle|mkern|ensuremath|text)", piece.tex):
            inner = _breakable(Reader(Source(fenced[2])).pieces())
            broken += Piece(rf"\Bigl{fenced[1]}", 1), *inner, Piece(rf"\Bigr{fenced[3]}", 1)
            continue
        broken.append(piece)
        unbroken = 0 if piece.tex in ("+", "-", "=") else unbroken + piece.width
        if piece.tex == "," or (unbroken > LINE / 2 and FACTOR.match(piece.tex)):
            broken.append(Piece(r"\allowbreak", 0))
            unbroken = 0
    return broken


def _fitted(piece: Piece) -> Piece:
    return piece if piece.width <= LINE else Piece(rf"\pbfit{{\(\displaystyle {piece.tex}\)}}", LINE)


def _tag(tag: Piece) -> str:
    return rf"\tag*{{{tag.tex}}}" if tag.tex else ""


def _check_size(boxes: list[Piece]) -> None:
    if any(box.width > MAX_BOX or box.tex.count("\\\\") > 2 * MAX_ROWS for box in boxes):
        raise UnfitError
