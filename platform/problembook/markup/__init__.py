"""Markdown and LaTeX, as people and models type them, turned into safe HTML. See docs/writing.md.

A text goes through four steps: comments are removed (`verbatim`), macros are expanded (`macros`), formulas
and LaTeX are taken out and left as placeholders (`prose`), and markdown-it lays out the rest (`markdown`).
Formulas stay TeX, which `math.js` hands to KaTeX in the browser.
"""

from functools import lru_cache
from typing import NamedTuple

from .elements import element, shown_as_source
from .limits import MAX_CHARACTERS, LimitError
from .source import printable

__all__ = ["MAX_CHARACTERS", "render", "rendering", "undefined_macros"]

_REMEMBERED_CHARACTERS = 50_000


class Rendering(NamedTuple):
    html: str
    undefined: tuple[str, ...]


def render(text: str, macros: str = "") -> str:
    """Safe HTML in one `<div class="markup">`. `macros` is a preamble, in which later definitions win."""
    return _render(text, macros).html


def undefined_macros(text: str, macros: str = "") -> list[str]:
    """The commands, with their backslash and in order of first use, that nothing defines."""
    return list(rendering(text, macros).undefined)


def rendering(text: str, macros: str = "") -> Rendering:
    """For previews and polls, which show mostly what they showed a moment ago."""
    return (_render_again if len(text) + len(macros) <= _REMEMBERED_CHARACTERS else _render)(text, macros)


def _render(text: str, macros: str) -> Rendering:
    # Imported on first use: most commands and workers never render anything.
    from .document import Document

    document = Document(printable(text), printable(macros))
    try:
        html = document.render()
    except LimitError as error:
        html = shown_as_source(document.text, f"Shown as typed: {error}.")
    return Rendering(element("div.markup", html), tuple(document.undefined))


_render_again = lru_cache(maxsize=512)(_render)
