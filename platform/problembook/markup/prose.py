"""The scan that takes formulas, code, links and LaTeX out of running text before Markdown sees it."""

import re
from html import escape
from typing import TYPE_CHECKING

from .characters import ACCENTS, LETTERS
from .commands import HANDLERS, command
from .delimiters import read_formula
from .elements import as_typed, code_block, element, link, not_drawn, unescaped_url
from .environments import environment
from .formulas import formula
from .source import ENVIRONMENT, LINE_END, ROW_END, Source
from .verbatim import URL, verbatim_or

if TYPE_CHECKING:
    from .document import Document

# Braces are TeX's when they hold such a command. Otherwise they are the writer's, as in {1, 2, 3}.
GROUPED = "|".join(sorted({*HANDLERS, *LETTERS, *filter(str.isalpha, ACCENTS)} - {"left", "boxed"}))

# The outermost group of each branch names the method of `Scanner` that reads it.
TOKENS = verbatim_or(
    rf"""
    (?P<opener>\$\$?|\\[(\[])
  | (?P<begin_or_end>{ENVIRONMENT})
  | (?P<line_break>(?=\\\\){ROW_END})
  | (?P<command>\\(?:[a-zA-Z]+|[\s\S]))
  | (?P<group>\{{(?=[ \n]*+\\(?:(?:{GROUPED})(?![a-zA-Z])|['"`^~=.])|\$[^${{}}]*+\$\}}))
  | (?P<nothing>(?<=[a-zA-Z-])\{{\}})
  | (?P<word>(?<![\w}}^])\{{(?P<protected>[A-Z][a-zA-Z -]{{0,80}}+)\}})
  | (?P<link>(?P<image>!)?\[(?P<label>(?:[^][\n]|\[[^][\n]*+\]){{0,300}}+)\]
        \((?P<target>{URL}|mailto:[^\s()]{{1,200}}+)\))
  | (?P<autolink><(?P<address>{URL})>)
  | (?P<quote>(?<!`)``?(?=[^\s`])|''|"|'(?![a-zA-Z]))
  | (?P<tie>(?<![\s~(=])~(?!~)|(?<!~)~(?=[\\$]))
  | (?P<operator>  # As in 2*3*4, x**2 and (a)_n, where Markdown would see emphasis.
        (?<=[a-zA-Z0-9)])(?:\*(?=[a-zA-Z0-9(])|\*\*(?=[0-9(]))
      | (?<=[)}}\]|'])_(?=[\w{{(\\]) | _(?=\{{) | (?<=\^)\*)
    """,
    initials="${!<'\"~*_",
)
CUT_OFF = re.compile(r"(?:[^\\\n]|\\[^(\[]|\n(?![ \t]*+\n))*+")


class Scanner:
    """Each method reads the token it is named after, and returns Markdown."""

    def __init__(self, document: "Document", text: str) -> None:
        self.document = document
        self.keep = document.keep
        self.source = Source(text)
        self.open_quotes: set[str] = set()

    def markdown(self) -> str:
        source, pieces = self.source, []
        while match := TOKENS.search(source.text, source.position):
            pieces.append(source.read_to(match.start()))
            source.position = match.end()
            pieces.append(getattr(self, str(match.lastgroup))(match))
        return "".join([*pieces, source.rest()])

    def fenced(self, match: re.Match[str]) -> str:
        margin, language = match["margin"], match["language"].strip()
        indent = rf"(?m)^[ \t{'>' if '>' in margin else ''}]{{0,{len(margin)}}}"
        listing = re.sub(indent, "", match["listing"]) if margin else match["listing"]
        if language == "math":
            return margin + self.keep(formula(self.document, listing, display=True))
        return margin + self.keep(code_block(listing, language))

    def listed(self, match: re.Match[str]) -> str:
        return self.keep(code_block(match["lines"]))

    def picture(self, match: re.Match[str]) -> str:
        return self.keep(not_drawn(match[0]))

    def verb(self, match: re.Match[str]) -> str:
        return self.keep(element("code", escape(match["verb_text"] or match["code_text"] or "")))

    code = verb

    def url(self, match: re.Match[str]) -> str:
        return self.keep(link(unescaped_url(match["address"] or match[0])))

    autolink = url

    def link(self, match: re.Match[str]) -> str:
        if match["image"]:
            return self.document.literal(match[0])
        return self.keep(link(unescaped_url(match["target"]), self.document.inline(match["label"])))

    def opener(self, match: re.Match[str]) -> str:
        opener = match[0]
        tex = read_formula(self.source, opener, self.document.budget)
        if tex is not None:
            return self.keep(formula(self.document, tex, display=opener in ("$$", r"\[")))
        return opener if "$" in opener else self.keep(as_typed(opener + self.source.take(CUT_OFF)))

    def begin_or_end(self, match: re.Match[str]) -> str:
        if match["edge"] == "end":
            return self.keep(as_typed(match[0]))
        return self.keep(environment(self.document, match["environment"], self.source, match.start()))

    def line_break(self, match: re.Match[str]) -> str:
        self.source.take(LINE_END)
        return self.keep("<br>")

    def command(self, match: re.Match[str]) -> str:
        return command(self.document, match[0][1:], self.source)

    def group(self, match: re.Match[str]) -> str:
        self.source.position = match.start()
        if (text := self.source.group()) is not None:
            return self.keep(self.document.inline(text))
        return self.source.read_to(match.end())

    def word(self, match: re.Match[str]) -> str:
        return match["protected"] if self.document.is_from_a_paper else match[0]

    def nothing(self, match: re.Match[str]) -> str:
        return self.keep("")

    def quote(self, match: re.Match[str]) -> str:
        """A closing mark is curled only after an opening one: f'' is no quotation."""
        mark = match[0]
        kind = "‘’" if mark in ("`", "'") else "“”"
        if "`" in mark:
            self.open_quotes.add(kind)
            return kind[0]
        if kind in self.open_quotes:
            self.open_quotes.remove(kind)
            return kind[1]
        return mark

    def tie(self, match: re.Match[str]) -> str:
        return "\xa0"

    def operator(self, match: re.Match[str]) -> str:
        return self.document.literal(match[0])
