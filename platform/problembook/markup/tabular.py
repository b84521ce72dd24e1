"""LaTeX's tables."""

import re
from typing import TYPE_CHECKING

from .elements import element
from .limits import MAX_COLUMNS
from .source import CELLS, ROWS, Source, split

if TYPE_CHECKING:
    from .document import Document

RULES = re.compile(r"(?:\s*+\\(?:hline|hdashline|cmidrule(?:\(\w*\))?\{[\d-]*\}))*+")
SPAN = re.compile(r"\s*+\\multicolumn\b")
REPEAT = re.compile(r"\*[ ]?\{?(\d{1,3})\}?[ ]?\{((?:[^{}]|\{[^{}]*+\}){1,40}+)\}")
ALIGNMENTS = {"l": "", "c": ".center", "r": ".right"}


def read_columns(specification: str) -> str:
    """A column specification reduced to `l`, `c`, `r` and rules."""
    source = Source(REPEAT.sub(lambda match: match[2] * int(match[1]), specification[:1000]))
    columns = ""
    while len(columns) < 2 * MAX_COLUMNS and (token := source.argument()) is not None:
        if token in ("@", "!", ">", "<"):
            source.argument()
        elif token in ("|", ":"):
            columns += token
        elif token.isalpha():
            source.skip("[{" if token not in ALIGNMENTS else "")
            columns += token.lower() if token.lower() in ALIGNMENTS else "l"
    return columns


def read_span(source: Source) -> tuple[int, str, str]:
    """The width, columns and content of a `\\multicolumn`."""
    width, columns, content = (source.argument() or "" for _ in range(3))
    span = int(width) if re.fullmatch("[1-9][0-9]?", width) else 1
    return span, read_columns(columns), content


def tabular(document: "Document", name: str, source: Source) -> str:
    source.skip("{[" if name in ("tabularx", "tabular*", "tabulary") else "[")
    styles = _column_styles(read_columns(source.group() or ""))
    rows: list[tuple[str, str]] = []
    for text in split(source.rest(), ROWS)[::2]:
        row = Source(text)
        classes = ".rule-above" if row.take(RULES) else ""
        if (content := row.rest()).strip():
            rows.append((classes, _cells(document, content, styles)))
        elif classes and rows:
            rows[-1] = (rows[-1][0] + ".rule-below", rows[-1][1])
    body = "".join(element(f"tr{classes}", cells) for classes, cells in rows)
    return element("div.table", element("table.tabular", element("tbody", body)))


def _column_styles(columns: str) -> list[str]:
    return [
        ALIGNMENTS[letter] + (".rule-left" if left else "") + (".rule-right" if right else "")
        for left, letter, right in re.findall(r"([|:]*+)([lcr])([|:]*+)", columns)
    ]


def _cells(document: "Document", row: str, styles: list[str]) -> str:
    cells, column = [], 0
    for text in split(row, CELLS)[::2]:
        source = Source(text)
        span, own_columns, content = read_span(source) if source.take(SPAN) else (1, "", "")
        style = "".join(_column_styles(own_columns)[:1] or styles[column : column + 1])
        html = document.inline((content + source.rest()).strip())
        cells.append(element(f"td{style}", html, **({"colspan": span} if span > 1 else {})))
        column += span
    return "".join(cells)
