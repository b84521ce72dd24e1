"""An answer as Markdown that a page can show."""

import re

_DELIMITED = re.compile(r"(?<!\\)\$.*(?<!\\)\$|\\\(.*\\\)|\\\[.*\\\]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z{,;]|[_^]\{")
_ALGEBRA_SYSTEM = re.compile(r"[\w)] ?\*\*? ?[\w(]|[A-Za-z]{2}[(\[]|\^(?:[(-]|\d\d)|_\d\d")
_WORD = re.compile(r"[^\W\d_]{3,}|(?:^| )(?:or|no|is|if|of|to)(?: |$)", re.IGNORECASE)
_GROUPED = re.compile(r"-?\d{1,3}(?:,\d{3})+")
_PROSE = re.compile(r"\\text\w*\{[^{}]*\}")
_LONGEST_FORMULA = 20_000


def answer_markup(answer: str) -> str:
    """Put `$` around bare LaTeX, and show computer algebra syntax as code, where `*` and `^12` survive."""
    text = answer.strip()
    if not text or len(text) > _LONGEST_FORMULA or _DELIMITED.search(_PROSE.sub("", text)):
        return text
    line = " ".join(text.split())
    if _COMMAND.search(line):
        return _formula(line, "%#" if "$" in "".join(_PROSE.findall(line)) else "$%#")
    if _ALGEBRA_SYSTEM.search(line):
        return f"`{line.replace('`', '')}`"
    return text if _WORD.search(line) else _formula(line, "$%#{}&")


def _formula(text: str, literal: str) -> str:
    escaped = re.sub(rf"(?<!\\)[{literal}]", r"\\\g<0>", text)
    # LaTeX puts a space after a comma, which does not belong inside a number.
    return "$" + (escaped.replace(",", "{,}") if _GROUPED.fullmatch(text) else escaped) + "$"
