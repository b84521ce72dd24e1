"""Arrays, matrices and cases within a formula, rewritten as the ones that KaTeX has."""

import re

from .limits import MAX_COLUMNS, Budget, check_depth
from .source import CELLS, ENVIRONMENT, PARAGRAPH_BREAK, ROWS, Source, split
from .tabular import RULES, read_columns, read_span

RENAMED = {
    "split": "aligned",
    "multlined": "gathered",
    "lgathered": "gathered",
    "smallmatrix*": "smallmatrix",
    "cases*": "cases",
    "dcases*": "dcases",
    "rcases*": "rcases",
    "tabular": "array",
    "NiceMatrix": "matrix",
    "pNiceMatrix": "pmatrix",
    "bNiceMatrix": "bmatrix",
}
SMALL_MATRICES = {"p": ("(", ")"), "b": ("[", "]"), "B": (r"\{", r"\}"), "v": ("|", "|"), "V": (r"\|", r"\|")}
PLACEMENT = re.compile(r"\s*+\[[tbclr]\]")
STRUCTURES = re.compile(rf"{ENVIRONMENT}|\\multicolumn\b|\\.")


def translate_environments(tex: str, budget: Budget, depth: int = 0) -> str:
    if "\\begin" not in tex and "\\multicolumn" not in tex:
        return tex
    check_depth(depth)
    budget.spend(len(tex))
    source = Source(tex)
    pieces: list[str] = []
    written = 0
    while match := STRUCTURES.search(tex, source.position):
        source.position = match.end()
        if match[0] == r"\multicolumn":
            span, _, content = read_span(source)
            replacement = content + "&" * (span - 1)
        elif match["edge"] == "begin" and (body := source.body(match.start())) is not None:
            replacement = _environment(match["environment"], translate_environments(body, budget, depth + 1))
        else:
            continue
        pieces += tex[written : match.start()], replacement
        written = source.position
    return "".join([*pieces, tex[written:]])


def environment(name: str, body: str) -> str:
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


def _environment(name: str, body: str) -> str:
    if name == "group":
        return body
    source, settings = Source(body), ""
    if not name.endswith("matrix*") or "small" in name:
        source.take(PLACEMENT)
    if name in ("array", "darray", "tabular"):
        settings = f"{{{read_columns(source.argument() or '')}}}"
    elif name.startswith(("alignedat", "alignat")):
        # KaTeX makes as many columns as it is told to.
        source.argument()
        settings = f"{{{column_pairs(body)}}}"
    body = with_row_ends(source.rest())
    if name == "tabular" or name.endswith("cases*"):
        body = _cells_as_text(body, first=0 if name == "tabular" else 1)
    if name[1:].rstrip("*") == "smallmatrix" and name[0] in SMALL_MATRICES:
        left, right = SMALL_MATRICES[name[0]]
        return rf"\left{left}{environment('smallmatrix', body)}\right{right}"
    return environment(RENAMED.get(name, name), settings + body)


def with_row_ends(body: str) -> str:
    """Some exports turn every `\\\\` into a blank line."""
    rows = PARAGRAPH_BREAK.split(body.strip())
    is_damaged = len(rows) > 1 and "\\\\" not in body and all("&" in row for row in rows)
    return r"\\ ".join(rows) if is_damaged else body


def column_pairs(body: str) -> int:
    return min(max(row.count("&") for row in split(body, ROWS)) // 2 + 1, MAX_COLUMNS)


def _cells_as_text(body: str, first: int) -> str:
    rows = split(body, ROWS)
    for index in range(0, len(rows), 2):
        row = Source(rows[index])
        rules = row.take(RULES)
        cells = split(row.rest(), CELLS)[::2]
        cells[first:] = (rf"\text{{{cell.strip()}}}" if cell.strip() else "" for cell in cells[first:])
        rows[index] = rules + "&".join(cells)
    return "".join(rows)
