"""Matrices, cases, alignments and commutative diagrams within a formula."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from ..source import CELLS, ROWS, Source, split
from ..tabular import RULES, read_columns
from .pieces import Piece, UnfitError, braced, joined
from .vocabulary import ENVIRONMENTS, INNER_NAMES

if TYPE_CHECKING:
    from .formulas import Reader

MAX_ROWS = 100
DEPTH = 4  # An environment opens many of TeX's groups, of which there are 255.
ARROW = re.compile(r"@[<>AV=|.]")
BEFORE_ARROW = re.compile(r"@|\Z")


@dataclass(frozen=True)
class Row:
    cells: list[list[Piece]]
    is_ruled: bool
    tag: Piece

    @property
    def tex(self) -> str:
        tex = "&".join(joined(cell).tex for cell in self.cells).lstrip()
        # The `\\` or `\begin` before it would take these for its own.
        return "{}" + tex if tex.startswith(("[", "*")) else tex


def read_rows(reader: "Reader", body: str) -> list[Row]:
    rows = []
    for text in split(body, ROWS)[::2]:
        source, earlier_tags = Source(text), len(reader.tags)
        is_ruled = bool(source.take(RULES))
        cells = [reader.within(cell, DEPTH).pieces() for cell in split(source.rest(), CELLS)[::2]]
        rows.append(Row(cells, is_ruled, joined(reader.tags[earlier_tags:])))
        del reader.tags[earlier_tags:]
    if len(rows) > MAX_ROWS:
        raise UnfitError
    return rows


def width_of(rows: list[Row]) -> float:
    columns = zip_longest(*([joined(cell).width for cell in row.cells] for row in rows), fillvalue=0)
    return sum(max(column) + 2 for column in columns) + max(row.tag.width for row in rows)


def environment(reader: "Reader", name: str, body: str | None) -> Piece:
    name = INNER_NAMES.get(name.rstrip("*"), name)
    if name not in ENVIRONMENTS or body is None:
        raise UnfitError
    if name == "CD":
        return _diagram(reader, body)
    source = Source(body)
    setting = source.option() if name.endswith("*") else None
    if name in ("array", "subarray", "alignedat"):
        setting = source.argument()
    rows = read_rows(reader, source.rest())
    columns = max(len(row.cells) for row in rows)
    if columns > ENVIRONMENTS[name]:
        raise UnfitError
    takes_rules = name == "array" or (name.endswith("matrix") and name != "smallmatrix")
    lines = (
        r"\hline " * (row.is_ruled and takes_rules)
        + row.tex
        + (rf"\qquad\text{{{row.tag.tex}}}" if row.tag.tex else "")
        for row in rows
    )
    opening = rf"\begin{{{name}}}{_setting(name, setting or '', columns)}"
    return Piece(opening + " " + r"\\ ".join(lines) + rf"\end{{{name}}}", width_of(rows) + 2)


def _setting(name: str, written: str, columns: int) -> str:
    letters = read_columns(written).replace(":", "|")
    if name == "array":
        return "{" + letters + "c" * (columns - len(letters.replace("|", ""))) + "}"
    if name == "subarray":
        return "{l}" if letters == "l" else "{c}"
    if name == "alignedat":
        return f"{{{(columns + 1) // 2}}}"
    return f"[{letters}]" if letters in ("l", "r") else ""


def _diagram(reader: "Reader", body: str) -> Piece:
    rows = [joined(_diagram_row(reader.within(row, 2 * DEPTH))) for row in split(body, ROWS)[::2]]
    if len(rows) > MAX_ROWS:
        raise UnfitError
    lines = r"\\ ".join(row.tex for row in rows)
    return Piece(rf"\begin{{CD}}{lines}\end{{CD}}", sum(row.width for row in rows) / min(len(rows), 2))


def _diagram_row(reader: "Reader") -> list[Piece]:
    pieces = [braced("", joined(reader.pieces(BEFORE_ARROW)))]
    while arrow := reader.source.take(ARROW):
        pieces.append(Piece(arrow, 6))
        end = re.compile(re.escape(arrow[1]))
        for _ in range(2 if arrow[1] in "<>AV" else 0):
            label = joined(reader.pieces(end))
            pieces += [braced("", label)] * bool(label.tex) + [Piece(reader.source.take(end), 0)]
        if (entry := joined(reader.pieces(BEFORE_ARROW))).tex.strip():
            pieces.append(braced("", entry))
    if reader.source.rest():
        raise UnfitError
    return pieces
