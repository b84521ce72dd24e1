"""Markdown and LaTeX, as people and models type them, turned into safe HTML. See docs/writing.md.

A text goes through four steps: comments are removed (`verbatim`), macros are expanded (`macros`), formulas
and LaTeX are taken out and left as placeholders (`prose`), and markdown-it lays out the rest (`markdown`).
Formulas stay TeX, which `math.js` hands to KaTeX in the browser.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

from .elements import element, shown_as_source
from .limits import MAX_CHARACTERS, LimitError
from .source import printable

if TYPE_CHECKING:
    from .document import Document

__all__ = ["MAX_CHARACTERS", "render", "undefined_macros"]


def render(text: str, macros: str = "") -> str:
    """Safe HTML in one `<div class="markup">`. `macros` is a preamble, in which later definitions win."""
    document = _document(text, macros)
    try:
        html = document.render()
    except LimitError as error:
        html = shown_as_source(document.text, f"Shown as typed: {error}.")
    return element("div.markup", html)


def undefined_macros(text: str, macros: str = "") -> list[str]:
    """The commands, with their backslash and in order of first use, that nothing defines."""
    document = _document(text, macros)
    with suppress(LimitError):
        document.render()
    return list(document.undefined)


def _document(text: str, macros: str) -> "Document":
    # Imported on first use: most commands and workers never render anything.
    from .document import Document

    return Document(printable(text), printable(macros))
