"""One text being rendered: its definitions, numbers and footnotes, and the HTML set aside from Markdown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from .definitions import definitions_with
from .elements import element
from .limits import MAX_CHARACTERS, Budget, LimitError, check_depth
from .macros import expand
from .markdown import render_blocks, render_inline
from .numbering import Numbering
from .prose import Scanner
from .source import CLOSE, OPEN, PARAGRAPH_BREAK
from .verbatim import is_from_a_paper, without_comments

PLACEHOLDER = re.compile(rf"{OPEN}([0-9]+){CLOSE}")
PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
BLOCK = re.compile(r"<(?:p|div|[uo]l|h[1-6r]|blockquote)[ >]")
HEADING = re.compile(r"<(/?)h([1-6])>")
BREAK_AFTER_DISPLAY = re.compile(r'(<span class="math display">[^<]*</span>)\s*<br>')
INLINE_MARKDOWN = re.compile(r"[*_~&\n]|--")
TOP_HEADING = 3


class Document:
    def __init__(self, text: str, preamble: str) -> None:
        self.text = text
        self.preamble = preamble
        self.is_from_a_paper = is_from_a_paper(text)
        self.budget = Budget(len(text))
        self.numbering = Numbering({})
        self.undefined: dict[str, None] = {}
        self.footnotes: list[str] = []
        self.kept: list[str] = []
        self.depth = 0
        self.list_depth = 0

    def render(self) -> str:
        if max(len(self.text), len(self.preamble)) > MAX_CHARACTERS:
            raise LimitError(f"it or its macros are longer than {MAX_CHARACTERS:,} characters")
        self.definitions = definitions_with(self.preamble).copy()
        text = expand(without_comments(self.text), self.definitions, self.budget)
        work_left = self.budget.left
        html = self.blocks(text)
        if self.numbering.has_forward_references():
            # As with LaTeX, a second run knows every label.
            self.numbering, self.footnotes, self.budget.left = Numbering(self.numbering.labels), [], work_left
            html = self.blocks(text)
        if self.footnotes:
            html += element("ol.footnotes", "".join(element("li", note) for note in self.footnotes))
        return _lower_headings(BREAK_AFTER_DISPLAY.sub(r"\1", html))

    def blocks(self, text: str, lead: str = "", mark: str = "") -> str:
        """HTML for text that may hold paragraphs and lists, run in between the HTML `lead` and `mark`."""
        with self.nested(text):
            markdown = Scanner(self, text).markdown()
            if lead:
                markdown = f"{self.keep(lead)} {markdown.lstrip()}"
            if mark:
                markdown = f"{markdown.rstrip()} {self.keep(mark)}"
            return self._lay_out(markdown)

    def inline(self, text: str) -> str:
        """HTML for text within a paragraph."""
        with self.nested(text):
            markdown = Scanner(self, text).markdown()
            if PARAGRAPH_BREAK.search(markdown.strip()):
                return self._lay_out(markdown)
            if not INLINE_MARKDOWN.search(markdown):
                return self._restore(escape(markdown))
            return self._restore(render_inline(markdown))

    @contextmanager
    def nested(self, text: str) -> Iterator[None]:
        check_depth(self.depth)
        self.budget.spend(len(text))
        self.depth += 1
        yield
        self.depth -= 1

    def keep(self, html: str) -> str:
        """A placeholder that carries `html` through Markdown, which writes no attribute from its input."""
        self.kept.append(html)
        return f"{OPEN}{len(self.kept) - 1}{CLOSE}"

    def literal(self, text: str) -> str:
        return text if text.isalpha() or text == " " else self.keep(escape(text))

    def refer(self, command: str, keys: str) -> str:
        reference = self.numbering.refer(command, keys)
        self.budget.spend(len(reference))
        return reference

    def cite(self, keys: str, after: str | None = None, before: str | None = None) -> str:
        """Text-mode TeX: a work's number if the text has a bibliography, and otherwise its key."""
        works = (self.refer(r"\ref", f"cite {key.strip()}").removeprefix("cite ") for key in keys.split(","))
        return f"[{f'{before} ' if before else ''}{', '.join(filter(None, [*works, after]))}]"

    def note_undefined(self, command: str) -> None:
        if command[1:].isascii() and command[1:].isalpha() and not self.definitions.acts_on(command):
            self.undefined[command] = None

    def _lay_out(self, markdown: str) -> str:
        return self._restore(PARAGRAPH.sub(self._paragraph, render_blocks(markdown)))

    def _paragraph(self, match: re.Match[str]) -> str:
        """In LaTeX a list can stand within a paragraph, which a `<p>` does not allow."""
        held = [self.kept[int(number)] for number in PLACEHOLDER.findall(match[1])]
        if not any(BLOCK.search(html) for html in held):
            return match[0]
        is_one_block = PLACEHOLDER.fullmatch(match[1]) and BLOCK.match(held[0])
        return match[1] if is_one_block else element("div", match[1])

    def _restore(self, html: str) -> str:
        return PLACEHOLDER.sub(lambda match: self.kept[int(match[1])], html)


def _lower_headings(html: str) -> str:
    """The text's own top level, whichever it is, comes just below the headings of the page."""
    levels = sorted({level for _, level in HEADING.findall(html)})
    return HEADING.sub(lambda match: f"<{match[1]}h{min(TOP_HEADING + levels.index(match[2]), 6)}>", html)
