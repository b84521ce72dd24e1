"""Rewriting a formula from the LaTeX that people write to the part of it that KaTeX reads."""

import re
from collections.abc import Callable

from .limits import MAX_COLUMNS, Budget, check_depth
from .source import CELLS, ENVIRONMENT, ROWS, Source, split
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
TEXT_COMMAND = re.compile(r"\\(?:text|[hf]box)")

REPAIRS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # To KaTeX every % starts a comment, and "50%" would lose the rest of its line.
        (r"(\\.)|(?<!\d)%(?=[ ]*+(?:[a-zA-Z]{2}|[%\n]))[^\n]{0,300}+(?=\n)", r"\1"),
        (r"\\.|[%#]", lambda match: match[0] if len(match[0]) == 2 else f"\\{match[0]}"),
        (r"\\(?:textsc|textsl|uline)\b", r"\\text"),
        (r"\\textsuperscript\b", r"\\raisebox{0.4em}"),
        (r"\\(?:em|sl|itshape)\b", r"\\it"),
        (r"\\(?:sc|upshape|normalfont|rmfamily|scshape)\b", r"\\rm"),
        (r"\\bfseries\b", r"\\bf"),
        (r"\\par\b", " "),
        (r"(\\[bB]igg?[lrm]?|\\left|\\right)[ ]?\{(\\[a-zA-Z]+|\\?[^\\{}]|\\[{}])\}", r"\1\2 "),
        (r"(?<!\\)([_^])[ ]?(\\(?:max|min|sup|inf|lim|log|dim|deg|det|gcd|ker|dots|neq?|notin))\b", r"\1{\2}"),
        (r"(?<!\\)([_^])[ ]?(\\(?:operatorname|boldsymbol|bm|[a-z]{3,5}line|(?:wide)?(?:hat|tilde)|bar|vec)"
         r"(?:\{[^{}]*+\}|[ ][a-zA-Z]|\\[a-zA-Z]++(?!\{)))", r"\1{\2}"),
        (r"\\cfrac\[[lr]\]", r"\\cfrac"),
        # KaTeX's blackboard font has no digits; math.js draws this one.
        (r"\\mathbb[ ]*+(?:\{1\}|1)", r"\\mathds{1}"),
    )
]  # fmt: skip


def repair(tex: str) -> str:
    for pattern, replacement in REPAIRS:
        tex = pattern.sub(replacement, tex)
    return tex.replace(r"\ensuremath", r"\ensuremath" if TEXT_COMMAND.search(tex) else "")


def translate_environments(tex: str, budget: Budget, depth: int = 0) -> str:
    if "\\begin" not in tex and "\\multicolumn" not in tex:
        return tex
    check_depth(depth)
    budget.spend(len(tex))
    source, pieces = Source(tex), []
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
    elif name.startswith("aligned") and name != "aligned" or name.startswith("alignat"):
        # KaTeX makes as many columns as it is told to.
        source.argument()
        settings = f"{{{column_pairs(body)}}}"
    body = source.rest()
    if name == "tabular" or name.endswith("cases*"):
        body = _cells_as_text(body, first=0 if name == "tabular" else 1)
    if name[1:].rstrip("*") == "smallmatrix" and name[0] in SMALL_MATRICES:
        left, right = SMALL_MATRICES[name[0]]
        return rf"\left{left}{environment('smallmatrix', body)}\right{right}"
    return environment(RENAMED.get(name, name), settings + body)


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
