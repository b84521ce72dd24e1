"""What `\\begin` starts in running text."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from .definitions import Theorem
from .elements import element, not_drawn, shown_as_source
from .formulas import DISPLAYS, formula
from .lists import item_list
from .numbering import Target
from .source import Source
from .tabular import tabular

if TYPE_CHECKING:
    from .document import Document

INNER_MATHS = re.compile(r"\w*[mM]atrix\*?|d?array|[dr]*cases\*?|aligned(?:at)?|gathered|split|CD")
# The element of each, and the settings that follow its name.
WRAPPERS = {
    **dict.fromkeys(["quote", "quotation", "verse", "displayquote"], ("blockquote", "")),
    **dict.fromkeys(["document", "group", "subequations", "flushleft", "sloppypar", "samepage"], ("div", "")),
    **dict.fromkeys(["small", "footnotesize", "large", "em", "appendices"], ("div", "")),
    **dict.fromkeys(["framed", "mdframed", "tcolorbox", "shaded"], ("div.boxed", "[")),
    **dict.fromkeys(["figure", "table"], ("div.center", "[")),
    **dict.fromkeys(["minipage", "subfigure", "subtable"], ("div", "[[[{")),
    **dict.fromkeys(["multicols", "spacing", "adjustbox"], ("div", "{")),
    "wrapfigure": ("div.center", "[{{"),
    "center": ("div.center", ""),
    "flushright": ("div.right", ""),
}
THEOREMS = {
    name: Theorem(names.split()[0].capitalize(), names.split()[0])
    for names in [
        "theorem thm theo",
        "lemma lem",
        "proposition prop",
        "corollary cor coro",
        "conjecture conj",
        "definition defn def dfn defi",
        "example exmp",
        "remark rem rmk",
        "claim",
    ]
    for name in names.split()
}
SLANTED = {"Theorem", "Lemma", "Proposition", "Corollary", "Conjecture", "Claim"}
REST_OF_PARAGRAPH = re.compile(r"(?:.|\n(?![ \t]*+\n))*+")
ENDS_IN_SQUARE = re.compile(r"\\(?:black)?square\W*+\Z")


def environment(document: "Document", name: str, source: Source, begin: int) -> str:
    """HTML for the environment that starts at `begin`. One that was cut off runs to the end."""
    body = source.body(begin)
    if name == "math" and body is not None:
        return formula(document, body, display=False)
    if name.rstrip("*") in DISPLAYS or INNER_MATHS.fullmatch(name):
        if body is None:
            source.take(REST_OF_PARAGRAPH)
            return shown_as_source(source.text[begin : source.position], "This formula is never closed.")
        return formula(document, source.text[begin : source.position], display=True)
    body = source.rest() if body is None else body
    if name.startswith("algorithm"):
        return not_drawn(source.text[begin : source.position])
    outer = document.numbering.current
    with document.nested(body):
        html = _handler(document, name)(document, name, Source(body))
    document.numbering.current = outer
    return html


def _handler(document: "Document", name: str) -> Callable[["Document", str, Source], str]:
    if name in document.definitions.theorems:
        return _theorem
    if re.fullmatch(r"(?:enumerate|itemize|description)\*?|(?:compact|inpara)\w+|list|thebibliography", name):
        return item_list
    if re.fullmatch(r"tabular[xy*]?|longtable", name):
        return tabular
    return _wrapper if name.rstrip("*") in WRAPPERS else _proof if name in ("proof", "pf") else _theorem


def _wrapper(document: "Document", name: str, source: Source) -> str:
    selector, settings = WRAPPERS[name.rstrip("*")]
    source.skip(settings)
    if name.rstrip("*") in ("figure", "table"):
        document.numbering.current = Target(
            name.rstrip("*").title(), document.numbering.step(name.rstrip("*"))
        )
    return element(selector, document.blocks(source.rest()))


def _theorem(document: "Document", name: str, source: Source) -> str:
    """An unknown environment is most likely a theorem of the author's, and is headed by its name."""
    plain = name.rstrip("*")
    theorem = document.definitions.theorems.get(name) or THEOREMS.get(
        plain, Theorem(plain.capitalize(), None)
    )
    # Problem sheets have `\begin{problem}{2.1}`.
    has_group = source.text.startswith("{") and not source.text.startswith("{\\")
    note, body = source.group() if has_group else source.option(), source.rest()
    counter = theorem.counter or (plain if body.lstrip().startswith(r"\label") else None)
    heading = theorem.title
    if counter and name == plain:
        document.numbering.current = Target(theorem.title, document.numbering.step(counter))
        heading += f" {document.numbering.current.number}"
    lead = element("strong", document.inline(heading if note else f"{heading}."))
    lead = element("span.lead", f"{lead} ({document.inline(note)})." if note else lead)
    selector = "div.theorem.slanted" if theorem.title in SLANTED else "div.theorem"
    return element(selector, document.blocks(body, lead))


def _proof(document: "Document", name: str, source: Source) -> str:
    lead = element("em.lead", document.inline((source.option() or "Proof").rstrip(".")) + ".")
    body = source.rest().strip()
    square = "" if ENDS_IN_SQUARE.search(body[-40:]) else element("span.qed", "□")
    return element("div.proof", document.blocks(body, lead, square))
