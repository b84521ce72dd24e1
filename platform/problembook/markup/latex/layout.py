"""Rendered markup as LaTeX, which needs the `definitions()` in its preamble."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from .. import render
from ..limits import LimitError
from .characters import breakable_text
from .displays import boxed_formula, displayed_formula, inline_formula
from .nodes import Node, parse
from .pieces import UnfitError
from .tabular import tabular

MAX_LIST_DEPTH = 4  # LaTeX's own limit.
MAX_STYLE_DEPTH = 12
MAX_BOXED = 200  # Characters of LaTeX, in a box that cannot break over lines.
MAX_URL = 1000
# By tag or class: the command for a few words, and the declaration for paragraphs.
STYLES = {
    "em": (r"\emph", r"\em"),
    "code": (r"\texttt", r"\ttfamily"),
    "sans": (r"\textsf", r"\sffamily"),
    "small-caps": (r"\textsc", r"\scshape"),
    **dict.fromkeys(["i", "slanted", "note"], (r"\textit", r"\itshape")),
    **dict.fromkeys(["strong", "th"], (r"\textbf", r"\bfseries")),
    **dict.fromkeys(["upright", "lead"], (r"\textup", r"\upshape")),
}
BOXES = {"u": r"\underline", "sup": r"\textsuperscript", "sub": r"\textsubscript", "boxed": r"\fbox"}
HEADINGS = ("h3", "h4", "h5", "h6")
BLOCKS = ("p", "div", "pre", "ul", "ol", "li", "table", "blockquote", "hr", *HEADINGS)
LONG_LINE = re.compile(r"(.{100,}?)(?<![\\ ]) +(?=\S)")


def definitions() -> str:
    return Path(__file__).with_name("definitions.tex").read_text(encoding="utf-8")


def latex_markup(text: str, macros: str = "", *, one_line: bool = False) -> str:
    """Markdown with LaTeX in it, with its macros written out. `one_line` is for a heading."""
    tree = parse(render(text, macros))
    return _tidy(Place().line(tree) if one_line else Place().content(tree))


def latex_code(code: str) -> str:
    lines = (
        r"\mbox{}" + "~" * min(len(line) - len(line.lstrip()), 40) + breakable_text(line.strip()) + "\\par\n"
        for line in code.expandtabs(4).split("\n")
    )
    return f"\n\\begin{{pbcode}}\n{''.join(lines)}\\end{{pbcode}}\n"


def latex_link(url: str, label: str = "") -> str:
    """An address is always printed, since paper cannot be clicked."""
    shown = breakable_text(url)
    target = re.sub("[%#&]", r"\\\g<0>", quote(url, safe="%#&/:?=@+,;()!*"))
    if len(target) <= MAX_URL:
        shown = rf"\href{{{target}}}{{{shown}}}"
    return f"{label} ({shown})" if label else shown


@dataclass(frozen=True)
class Place:
    """What LaTeX allows at some point. `one_line` holds in a cell, a label or a box."""

    one_line: bool = False
    lists: int = 0
    styles: int = 0

    def content(self, node: Node) -> str:
        return "".join(map(self._write, node.children))

    def line(self, node: Node) -> str:
        return replace(self, one_line=True)._styled(node).strip()

    def _write(self, node: Node) -> str:
        if not node.tag:
            return breakable_text(node.data)
        if "math" in node.classes:
            return self._formula(node.text, "display" in node.classes)
        if node.tag == "a":
            url = node.attributes["href"]
            return latex_link(url, "" if node.text == url else self.content(node))
        if node.tag == "br":
            return " " if self.one_line else "\\leavevmode\\\\{}\n"
        if "qed" in node.classes:
            return r"\hspace*{\fill}\(\square\)"
        if node.tag == "s":
            return rf"[struck out: {self.content(node)}]"
        if node.tag not in BLOCKS:
            return self._styled(node)
        return f" {self._styled(node)} " if self.one_line else self._block(node)

    def _formula(self, tex: str, is_display: bool) -> str:
        write = boxed_formula if self.one_line else displayed_formula if is_display else inline_formula
        try:
            return write(tex)
        except (UnfitError, LimitError):
            return (
                latex_code(tex) if is_display and not self.one_line else rf"\texttt{{{breakable_text(tex)}}}"
            )

    def _styled(self, node: Node) -> str:
        if self.styles > MAX_STYLE_DEPTH:
            return self.content(node)
        names = [node.tag, *node.classes]
        box = next((BOXES[name] for name in names if name in BOXES), "")
        if box and len(node.text) <= MAX_BOXED / 2:
            return f"{box}{{{Place(True, self.lists, self.styles + 4).content(node).strip()}}}"
        command, declaration = next((STYLES[name] for name in names if name in STYLES), ("", ""))
        tex = replace(self, styles=self.styles + bool(command)).content(node)
        if not command:
            return tex
        return f"{{{declaration} {tex}}}" if "\n" in tex else f"{command}{{{tex}}}"

    def _block(self, node: Node) -> str:
        if node.tag == "pre":
            return latex_code(node.text)
        if node.tag == "hr":
            return "\n\n\\noindent\\hrulefill\n\n"
        if node.tag == "table":
            return tabular(node, self.line)
        if node.tag in HEADINGS:
            return f"\n\n\\medskip\\noindent\\textbf{{{self.line(node)}}}\\par\\nopagebreak\n"
        if node.tag in ("ul", "ol"):
            return self._list(node)
        if self.lists < MAX_LIST_DEPTH and (node.tag == "blockquote" or "center" in node.classes):
            name = "quote" if node.tag == "blockquote" else "center"
            return _environment(name, r"\relax " + replace(self, lists=self.lists + 1).content(node))
        return f"\n\n{self._styled(node)}\n\n"

    def _list(self, node: Node) -> str:
        inner = replace(self, lists=self.lists + 1)
        items, number = [], int(node.attributes.get("start", 1)) - 1
        for item in node.elements("li"):
            number = int(item.attributes.get("value", number + 1))
            label = f"{number}." if node.tag == "ol" else ""
            if item.children and "label" in item.children[0].classes:
                label, item = self.line(item.children[0]), replace(item, children=item.children[1:])
            items.append((label, inner.content(item).strip()))
        longest = max((len(label) for label, _ in items), default=MAX_BOXED + 1)
        if self.lists >= MAX_LIST_DEPTH or longest > MAX_BOXED:
            return "".join(f"\n\n{label or '--'} {body}\n\n" for label, body in items)
        lines = (rf"\item{f'[{{{label}}}]' if label else '{}'} {body}" for label, body in items)
        tex = _environment("description" if longest > 6 else "itemize", "\n".join(lines))
        return f"\n\n{{\\footnotesize{tex}}}\n\n" if "footnotes" in node.classes else tex


def _environment(name: str, body: str) -> str:
    return f"\n\\begin{{{name}}}\n{body.strip()}\n\\end{{{name}}}\n"


def _tidy(tex: str) -> str:
    """A line of spaces, as between two displays, must not end a paragraph; and TeX's lines have a limit."""
    tex = re.sub(r"\n +(?=\n)", "", tex)
    return LONG_LINE.sub("\\1\n", re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^ +", "", tex))).strip("\n")
