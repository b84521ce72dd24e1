"""Formulas as elements for `math.js`, with equation numbers written in as tags."""

import re
from html import escape
from typing import TYPE_CHECKING

from .arrays import column_pairs, environment, translate_environments, with_row_ends
from .definitions import READERS, katex_commands
from .elements import as_typed, element, not_drawn, shown_as_source
from .limits import MAX_FORMULA_CHARACTERS
from .numbering import Target
from .repairs import character, repair, stand_in, without_needless_ensuremath
from .source import CELLS, COMMAND, ROWS, Source, separator, split
from .verbatim import PICTURES

if TYPE_CHECKING:
    from .document import Document

# For each environment that makes a display, the one that KaTeX lays its rows out with.
DISPLAYS = {
    **dict.fromkeys(["equation", "displaymath", "dmath", "multline"], ""),
    **dict.fromkeys(["align", "flalign", "eqnarray", "IEEEeqnarray"], "align*"),
    "alignat": "alignat*",
    "gather": "gather*",
}
DISPLAY = re.compile(rf"\s*+\\begin[ ]*+\{{((?:{'|'.join(DISPLAYS)})\*?|aligned)\}}")
PICTURE = re.compile(
    rf"\\begin\{{(?:{PICTURES})\}}|\\(?:xymatrix|xy|tikz|ydiagram|ytableaushort|yng|young|includegraphics)\b"
)
# KaTeX would hide the arguments of the commands that it does not trust, and follow definitions unbounded.
WITHHELD = {*READERS, *(rf"\{name}" for name in ["futurelet", "href", "url"])} | {
    rf"\html{name}" for name in ["Class", "Id", "Style", "Data"]
}
IN_MATH_JS = {r"\mathds", r"\ensuremath"}
REFERENCES = r"\\(?:eq|c|C|auto|page|name)?ref"
REFERENCE = re.compile(rf"({REFERENCES}|\\cite[pt]?)\*?(?:\[([^][]*+)\])?\{{([^{{}}]*+)\}}")
MARKS = re.compile(r"\\(?:label|tag|nonumber|notag|l?eqno)(?![a-zA-Z])|\\.")
INTERTEXT = separator(r"\\intertext\b")


def formula(document: "Document", tex: str, *, display: bool) -> str:
    """HTML for what stood between two delimiters."""
    if PICTURE.search(tex):
        return not_drawn(tex.strip())
    if len(tex) > MAX_FORMULA_CHARACTERS:
        return shown_as_source(tex, f"Shown as typed: over {MAX_FORMULA_CHARACTERS:,} characters of formula.")
    name, body = _unwrap(tex)
    if not (display or name):
        tex, tag, _ = _take_marks(document, tex, numbered=False)
        return _element(document, "span.math", tex + (rf"\quad\text{{{tag}}}" if tag else ""))
    first, *others = split(body, INTERTEXT)[::2]
    html = _display(document, name, first)
    for other in others:
        source = Source(other)
        html += document.inline(source.group() or "") + _display(document, name, source.rest())
    return html


def _unwrap(tex: str) -> tuple[str, str]:
    """The name and body of the display environment that is all of `tex`, or no name and `tex`."""
    if match := DISPLAY.match(tex):
        source = Source(tex, match.end())
        body = source.body(tex.index("\\"))
        after = source.rest()
        # Models number the rows of `aligned`, which only `align` allows.
        if body is not None and (match[1] != "aligned" or body.count(r"\tag") > 1):
            source = Source(body)
            source.skip("{" if match[1].startswith(("alignat", "IEEE")) else "")
            return match[1].replace("aligned", "align*"), source.rest() + after
    return "", tex


def _display(document: "Document", name: str, body: str) -> str:
    numbered = name not in ("", "displaymath") and not name.endswith("*")
    layout = DISPLAYS.get(name.rstrip("*"), "")
    rows = split(with_row_ends(body), ROWS)
    if len(rows) > 1 and not rows[-1].strip():
        del rows[-2:]
    has_cells = "&" in body and len(split(body, CELLS)) > 1
    if not layout and len(rows) > 1 and body.count(r"\tag") > 1:
        layout = "align*" if has_cells else "gather*"
    if not layout:
        tex, _, tag = _take_marks(document, "".join(rows), numbered=numbered)
        if has_cells or len(rows) > 1:
            tex = environment("aligned" if has_cells else "gathered", tex)
        return _element(document, "span.math.display", tex + tag)
    for index in range(0, len(rows), 2):
        row, _, tag = _take_marks(document, rows[index], numbered=numbered)
        rows[index] = (_two_columns(row) if "eqnarray" in name else row) + tag
    columns = f"{{{column_pairs(body)}}}" if layout == "alignat*" else ""
    return _element(document, "span.math.display", environment(layout, columns + "".join(rows)))


def _two_columns(row: str) -> str:
    cells = split(row, CELLS)
    return "".join([*cells[:3], " ", *cells[4:]])


def _take_marks(document: "Document", tex: str, *, numbered: bool) -> tuple[str, str, str]:
    """One equation without its labels and tags; its number as printed; and the `\\tag` that prints it."""
    source, pieces, keys = Source(tex), [], []
    number, bare = "", False
    for match in MARKS.finditer(tex):
        if len(match[0]) == 2 or match.start() < source.position:
            continue
        pieces.append(source.read_to(match.start()))
        command = source.read_to(match.end())
        if command == r"\label":
            keys.append(source.group() or "")
        elif command == r"\tag":
            bare = source.star()
            number = ", ".join(filter(None, [number, source.argument()]))
        elif command.endswith("eqno"):
            bare, number = True, f"${source.rest().strip()}$"
        else:
            numbered = False
    if numbered and not number:
        number = document.numbering.step("equation")
    for key in keys:
        document.numbering.label(key, Target("Equation", number) if number else None)
    tex = "".join([*pieces, source.rest()])
    if not number:
        return tex, "", ""
    return (tex, number, rf"\tag*{{{number}}}") if bare else (tex, f"({number})", rf"\tag{{{number}}}")


def _element(document: "Document", selector: str, tex: str) -> str:
    tex = REFERENCE.sub(lambda match: rf"\text{{{_reference(document, match)}}}", tex)
    tex = translate_environments(repair(tex), document.budget)
    if not WITHHELD.isdisjoint(COMMAND.findall(tex)):
        return as_typed(tex)
    tex = without_needless_ensuremath(COMMAND.sub(lambda match: _known(document, match[0]), tex))
    # The space of a final `\ ` is part of the command.
    tex = tex.strip()
    is_cut = (len(tex) - len(tex.rstrip("\\"))) % 2
    return element(selector, escape(tex + " " * is_cut, quote=False)) if tex else ""


def _reference(document: "Document", match: re.Match[str]) -> str:
    command, note, keys = match.groups()
    return document.cite(keys, note) if "cite" in command else document.refer(command, keys)


def _known(document: "Document", command: str) -> str:
    """The command, or something in its place: one that is undefined should not spoil the formula."""
    name = command[1:]
    if command in katex_commands() or command in IN_MATH_JS or not (name.isascii() and name.isalpha()):
        return command
    if text := character(name):
        return text
    document.note_undefined(command)
    return stand_in(name)
