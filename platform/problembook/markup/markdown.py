"""markdown-it, set up to lay out blocks and emphasis without ever losing a word."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from .limits import MAX_DEPTH, check_depth

# A line that starts like an item of a list is one, even where Markdown has no such list.
ITEM = re.compile(r"(?:\(?(?:[a-zA-Z]|[ivx]{1,4}|\d{1,2})\)|[•‣◦–]|(?:Case|Step) \d+[.:]|\d{1,2}\.)\s")
DASHES = re.compile(r"(?<![-<!])(?:---|(?<!\s)--|--(?![a-zA-Z]))(?![->])")
ALIGNMENT = re.compile(r'<(t[hd]) style="text-align:(\w+)">')


@cache
def parser() -> MarkdownIt:
    """Code, links and escapes are read earlier, with the LaTeX that they can be mistaken for."""
    markdown = MarkdownIt("zero", {"maxNesting": 2 * MAX_DEPTH + 4})
    markdown.enable(["blockquote", "hr", "list", "heading", "table"])
    markdown.enable(["newline", "emphasis", "strikethrough", "entity"])
    markdown.block.ruler.at("table", _whole_table, {"alt": ["paragraph"]})
    markdown.core.ruler.push("typeset", _typeset)
    return markdown


def render_blocks(text: str) -> str:
    html = ALIGNMENT.sub(r'<\1 class="\2">', parser().render(text))
    return html.replace("<table>", '<div class="table"><table>').replace("</table>", "</table></div>")


def render_inline(text: str) -> str:
    return str(parser().renderInline(text))


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it drops the cells of a row that is too long, and pads one that is too short without limit."""
    if (is_table := table(state, start, end, True)) is False or silent:
        return is_table

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()

    width = line(start + 1).strip("|").count("|") + 1
    stop = next((row for row in range(start + 2, end) if 2 * line(row).count("|") < width), end)
    first_token = len(state.tokens)
    table(state, start, stop, False)
    row = ""
    for index, token in enumerate(state.tokens[first_token:], first_token):
        if token.type == "tr_open" and token.map:
            row = line(token.map[0]).removeprefix("|").removesuffix("|")
        elif token.type == "tr_close" and row.count("|") >= width:
            state.tokens[index - 2].content = row.split("|", width - 1)[-1].strip()
    return True


def _typeset(state: StateCore) -> None:
    depth = 0
    for token in state.tokens:
        if token.tag in ("li", "blockquote"):
            # markdown-it would skip, in silence, whatever is nested deeper than its own limit.
            depth += token.nesting
            check_depth(depth)
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", int(token.info))
        _typeset_inline(token.children or [])


def _typeset_inline(tokens: list[Token]) -> None:
    for index, token in enumerate(tokens):
        if token.type == "text":
            token.content = DASHES.sub(lambda match: "—" if match[0] == "---" else "–", token.content)
        elif token.type == "softbreak" and 0 < index < len(tokens) - 1:
            before, after = tokens[index - 1], tokens[index + 1]
            starts_item = ITEM.match(after.content) and not before.content[-1:].isalpha()
            if starts_item or before.type == "strong_close" or _starts_with_a_lead(tokens, index):
                token.type = "hardbreak"


def _starts_with_a_lead(tokens: list[Token], index: int) -> bool:
    """As in "... is proved.⏎**Step 2.**", where markdown-it leaves an empty text before the emphasis."""
    is_bold = any(token.type == "strong_open" for token in tokens[index + 1 : index + 3])
    return is_bold and not tokens[index + 1].content and tokens[index - 1].content.endswith((".", ":"))
