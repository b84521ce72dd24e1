"""An answer as Markdown that a page can show."""

import re

_DELIMITED = re.compile(r"(?<!\\)\$.*(?<!\\)\$|\\\(.*\\\)|\\\[.*\\\]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z{,;]|[_^]\{")
_ALGEBRA_SYSTEM = re.compile(r"[\w)] ?\*\*? ?[\w(]|[A-Za-z]{2}[(\[]|\^(?:[(-]|\d\d)|_\d\d")
_WORD = re.compile(r"[^\W\d_]{3,}")
_LONGEST_FORMULA = 20_000


def answer_markup(answer: str) -> str:
    """Put `$` around bare LaTeX, and show computer algebra syntax as code, where `*` and `^12` survive."""
    text = answer.strip()
    if not text or len(text) > _LONGEST_FORMULA or _is_delimited(text):
        return text
    if _COMMAND.search(text):
        return "$" + re.sub(r"(?<!\\)([$%#])", r"\\\1", " ".join(text.split())) + "$"
    if _ALGEBRA_SYSTEM.search(text):
        return "`" + " ".join(text.replace("`", "").split()) + "`"
    if _WORD.search(text):
        return text
    return "$" + re.sub(r"([$%#{}&])", r"\\\1", " ".join(text.split())) + "$"


def _is_delimited(text: str) -> bool:
    # Dollars inside \text{...} belong to a bare formula.
    return bool(_DELIMITED.search(re.sub(r"\\text\w*\{[^{}]*\}", "", text)))
