"""A table in an author's text."""

from collections.abc import Callable
from itertools import zip_longest

from .nodes import Node

ROWS_PER_PART = 25  # A page can break only between two parts.
LINE = 90  # Characters.
MAX_WIDTH = 1200  # In characters of LaTeX: TeX cannot measure more than 16,384 points.
MAX_NARROW = 30


def tabular(table: Node, write: Callable[[Node], str]) -> str:
    rows = [row for part in table.elements("thead", "tbody") for row in part.elements("tr")]
    cells = [[(cell, write(cell)) for cell in row.elements("th", "td")] for row in rows]
    spread = [
        [length for cell, tex in row for length in [len(tex), *[0] * (_span(cell) - 1)]] for row in cells
    ]
    widths = [max(column) + 3 for column in zip_longest(*spread, fillvalue=0)]
    if sum(widths) > MAX_WIDTH:
        return "".join("\n\n" + r" \textbar{} ".join(tex for _, tex in row) + "\n\n" for row in cells)
    # Prose is wrapped, and anything else that is too wide is scaled down.
    wraps = sum(widths) > LINE and len(widths) <= 8
    lines = []
    for row, row_cells in zip(rows, cells, strict=True):
        is_heading = bool(row.elements("th"))
        written = (_cell(cell, tex, 0.9 / len(widths) if wraps else 0) for cell, tex in row_cells)
        above = r"\hline " * (is_heading or "rule-above" in row.classes)
        below = r"\hline" * (is_heading or "rule-below" in row.classes)
        lines.append(rf"{above}{' & '.join(written)} \tabularnewline{below}" + "\n")
    parts = ("".join(lines[start : start + ROWS_PER_PART]) for start in range(0, len(lines), ROWS_PER_PART))
    return "".join(
        f"\n\\begin{{center}}\\pbfit{{\\begin{{tabular}}{{{'l' * len(widths)}}}\n{part}"
        "\\end{tabular}}\\end{center}\n"
        for part in parts
    )


def _span(cell: Node) -> int:
    return int(cell.attributes.get("colspan", 1))


def _cell(cell: Node, tex: str, share_of_line: float) -> str:
    classes = cell.classes
    tex = f"{{{tex}}}"  # The braces hide a matrix's `&` from the table.
    column = "c" if "center" in classes else "r" if "right" in classes else "l"
    if share_of_line and any(not child.tag and len(child.data) > MAX_NARROW for child in cell.children):
        column, tex = rf"p{{{share_of_line:.2f}\linewidth}}", rf"\raggedright {tex}"
    column = "|" * ("rule-left" in classes) + column + "|" * ("rule-right" in classes)
    if column == "l" and _span(cell) == 1:
        return tex
    return rf"\multicolumn{{{_span(cell)}}}{{{column}}}{{{tex}}}"
