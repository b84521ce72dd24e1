"""What a command does in running text. Each handler returns Markdown, with its HTML as placeholders."""

import re
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from .characters import read_character
from .definitions import READERS, katex_commands
from .delimiters import SENTENCE
from .elements import as_typed, element, link, shown_as_source, unescaped_url
from .formulas import PICTURE, formula
from .numbering import Target
from .source import LENGTH, LINE_END, TAKES_OPERAND, Source, separator

if TYPE_CHECKING:
    from .document import Document

STYLES = {
    "emph": "em", "textit": "i", "textsl": "i", "textbf": "strong", "texttt": "code", "underline": "u",
    "uline": "u", "sout": "s", "textsc": "span.small-caps", "textsf": "span.sans", "textrm": "span.upright",
    "textup": "span.upright", "textnormal": "span.upright", "textmd": "span", "text": "span", "hbox": "span",
    "textsuperscript": "sup", "textsubscript": "sub", "fbox": "span.boxed", "centerline": "div.center",
    "textcolor": "span", "colorbox": "span", "fcolorbox": "span.boxed", "raisebox": "span", "hl": "u",
}  # fmt: skip
DECLARATIONS = {
    "em": "em", "it": "i", "itshape": "i", "sl": "i", "slshape": "i", "bf": "strong", "bfseries": "strong",
    "tt": "code", "ttfamily": "code", "sc": "span.small-caps", "scshape": "span.small-caps",
    "sf": "span.sans", "sffamily": "span.sans", "rm": "span.upright", "rmfamily": "span.upright",
    "upshape": "span.upright", "normalfont": "span.upright", "mdseries": "span",
}  # fmt: skip
IGNORED = (
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge color relax nobreak "
    "allowbreak displaystyle textstyle begingroup endgroup global long left right middle limits "
    "nonumber notag"
)
SETTINGS = {"textcolor": "[{", "colorbox": "[{", "fcolorbox": "{{", "raisebox": "{[[", "color": "[{"}
HEADINGS = {"part": 0, "chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3}
NEXT_DECLARATION = separator(rf"\\(?:{'|'.join(DECLARATIONS)})(?![a-zA-Z])")
SKIP = re.compile(rf"[ ]?=?[ ]?{LENGTH}(?:[ ](?:plus|minus)[ ]?{LENGTH})*")
FONT_COMMAND = re.compile("text[a-z]{2}")
SCRIPT = re.compile(r"[_^](?=[{\w\\])")
BARE_OPERAND = re.compile(r"[ ]?(?:\d++|[a-zA-Z](?![a-zA-Z])|\\[a-zA-Z]++(?![{\[a-zA-Z]))")
DELIMITER = re.compile(r"[][()|]|\\[{}|]|\\[lr][a-zA-Z]+")
COMMAND_END = re.compile(r"\{\}|[ \t]*+\n?")
NO_DELIMITER = re.compile(r"\.")
DIAGRAM_SETTINGS = re.compile(r"(?:@[^\s{@]{0,20}+)*+")

Handler = Callable[["Document", str, Source], str | None]


def command(document: "Document", name: str, source: Source) -> str:
    """Markdown for the command `name`, just read, and its arguments."""
    start = source.position
    if name in HANDLERS:
        if (markdown := HANDLERS[name](document, name, source)) is not None:
            return markdown
        source.position = start
    elif (text := read_character(name, source)) is not None:
        return document.literal(text)
    elif PICTURE.match(f"\\{name}"):
        source.take(DIAGRAM_SETTINGS)
        source.star()
        source.skip("[{")
        return document.keep(
            formula(document, f"\\{name}{source.text[start : source.position]}", display=True)
        )
    elif f"\\{name}" in katex_commands() and f"\\{name}" not in READERS and name not in ("begin", "end"):
        return _bare_formula(document, name, source)
    else:
        document.note_undefined(f"\\{name}")
        if FONT_COMMAND.fullmatch(name) and (text := source.group()) is not None:
            return document.keep(document.inline(text))
    return document.keep(as_typed(f"\\{name}"))


def _bare_formula(document: "Document", name: str, source: Source) -> str:
    """Models write `\\boxed{42}` and `\\alpha_1` without dollars."""
    start = source.position
    if name.lower().startswith("big"):
        source.take(DELIMITER)
    elif TAKES_OPERAND.fullmatch(name) or name == "not":
        source.take(BARE_OPERAND)
        source.skip("[" if name == "sqrt" else "{" if name == "pmod" else "")
    while source.text.startswith("{", source.position) or source.take(SCRIPT):
        if source.argument() is None:
            return document.keep(as_typed(f"\\{name}{source.text[start : source.position]}"))
    return document.keep(formula(document, f"\\{name}{source.text[start : source.position]}", display=False))


def _with_argument(write: Callable[["Document", str, str], str]) -> Handler:
    """A handler for a command with one group, from a function that turns the group into HTML."""

    def handler(document: "Document", name: str, source: Source) -> str | None:
        source.star()
        source.skip(SETTINGS.get(name, "[" if name in ("caption", "footnote") else ""))
        argument = source.argument() if name in STYLES else source.group()
        return None if argument is None else document.keep(write(document, name, argument))

    return handler


def _style(document: "Document", name: str, text: str) -> str:
    return element(STYLES[name], document.inline(text))


def _boxed(document: "Document", name: str, text: str) -> str:
    if re.search(r"(?<!\\)\$|\\[(\[]", text) or (SENTENCE.search(text) and r"\text" not in text):
        return element("span.boxed", document.inline(text))
    return formula(document, rf"\boxed{{{text}}}", display=False)


def _ensuremath(document: "Document", name: str, tex: str) -> str:
    return formula(document, tex, display=False)


def _paragraph(document: "Document", name: str, title: str) -> str:
    return element("strong.lead", document.inline(title)) + " "


def _caption(document: "Document", name: str, text: str) -> str:
    target = document.numbering.current
    lead = f"{target.kind} {target.number}. " if target and target.kind in ("Figure", "Table") else ""
    return element("div.caption", document.inline(lead + text))


def _footnote(document: "Document", name: str, text: str) -> str:
    document.footnotes.append("")
    number = len(document.footnotes)
    document.footnotes[number - 1] = document.inline(text)
    return element("sup", str(number))


def _reference(document: "Document", name: str, keys: str) -> str:
    return document.inline(document.refer(f"\\{name}", keys))


def _tag(document: "Document", name: str, text: str) -> str:
    return f"\u2003({document.inline(text)})"


def _url(document: "Document", name: str, url: str) -> str:
    return link(unescaped_url(url))


def _external(document: "Document", name: str, path: str) -> str:
    return shown_as_source(f"\\{name}{{{path}}}", "This file is not part of the text.")


def _href(document: "Document", name: str, source: Source) -> str | None:
    url, label = source.group(), source.group()
    if url is None or label is None:
        return None
    return document.keep(link(unescaped_url(url), document.inline(label)))


def _cite(document: "Document", name: str, source: Source) -> str | None:
    source.star()
    first, second, keys = source.option(), source.option(), source.group()
    if keys is None:
        return None
    before, after = (None, first) if second is None else (first, second)
    return document.keep(document.inline(document.cite(keys, after, before)))


def _label(document: "Document", name: str, source: Source) -> str | None:
    if (key := source.group()) is None:
        return None
    document.numbering.label(key, document.numbering.current)
    # On a line of its own it would leave a blank one, which ends the paragraph.
    return " " if source.take(LINE_END) else ""


def _heading(document: "Document", name: str, source: Source) -> str | None:
    level = HEADINGS[name]
    is_numbered = not source.star() and level > 0
    source.option()
    if (title := source.group()) is None:
        return None
    number = ""
    if is_numbered:
        number = document.numbering.section(level)
        document.numbering.current = Target("Section", number)
    html = (f"{escape(number)}\u2002" if number else "") + document.inline(title)
    return f"\n\n{document.keep(element(f'h{level + 1}', html))}\n\n"


def _declaration(document: "Document", name: str, source: Source) -> str:
    """It holds to the end of its group, or to the next declaration that follows some text."""
    source.take(COMMAND_END)
    later = (match.start() for match in source.find(NEXT_DECLARATION) if match.start() > source.position)
    text = source.read_to(next(later, len(source.text)))
    return document.keep(element(DECLARATIONS[name], document.inline(text)))


def _ignore(document: "Document", name: str, source: Source) -> str:
    source.skip(SETTINGS.get(name, ""))
    if name in ("left", "right"):
        source.take(NO_DELIMITER)
    return ""


def _space(document: "Document", name: str, source: Source) -> str:
    source.star()
    if not source.take(SKIP):
        source.skip("[{{" if name == "rule" else "{")
    return " "


HANDLERS: dict[str, Handler] = {
    name: handler
    for names, handler in {
        " ".join(STYLES): _with_argument(_style),
        " ".join(DECLARATIONS): _declaration,
        " ".join(HEADINGS): _heading,
        IGNORED: _ignore,
        "hspace hskip vskip kern rule parindent parskip itemsep arraycolsep tabcolsep": _space,
        "boxed": _with_argument(_boxed),
        "ensuremath": _with_argument(_ensuremath),
        "paragraph subparagraph": _with_argument(_paragraph),
        "caption": _with_argument(_caption),
        "footnote footnotetext": _with_argument(_footnote),
        "ref eqref cref Cref autoref pageref nameref": _with_argument(_reference),
        "tag": _with_argument(_tag),
        "url nolinkurl path": _with_argument(_url),
        "input include bibliography": _with_argument(_external),
        "href": _href,
        "cite citep citet citealp citeauthor parencite textcite autocite": _cite,
        "label": _label,
        "par": lambda *_: "\n\n",
        "hrule hrulefill hline": lambda document, *_: document.keep("<hr>"),
        "newline break": lambda document, *_: document.keep("<br>"),
        "item": lambda document, *_: f"\n\n{document.literal('•')}",
    }.items()
    for name in names.split()
}
