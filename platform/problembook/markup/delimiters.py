"""Where a formula ends, and whether a dollar sign starts one at all."""

import re

from .limits import Budget
from .source import Source

CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
TEXT_GROUP = (
    r"\\(?:text[a-z]{0,6}|[hf]box|boxed|[rlc]lap|emph|tag\*?|intertext|footnote|raisebox\{[^{}]*+\})[ ]*+\{"
)
ARRAY = r"\\begin\{(?:tabular|array|aligned|d?cases\*?|\w?matrix)\}"
STOPS = re.compile(rf"(?P<text>{TEXT_GROUP})|(?P<array>{ARRAY})|\\.|\$|(?P<gap>\n[ \t]*+\n)", re.DOTALL)
WORD = re.compile(r"(?<!\S)(?:[A-Za-z][a-z]{2,}+|is|be|of|to|or|if|in|so|we|at|on)[,.:;]?(?!\S)")
SENTENCE = re.compile(r"(?<!\S)(?:[A-Za-z][a-z]++,?[ ]){3}[a-z]{2}|\*\*[A-Z][a-z]|^\#+[ ]", re.MULTILINE)
# What follows the dollar sign of a price: a number, and no TeX.
AMOUNT = re.compile(r"[ ]?\d[^\\^_{}=]*+")


def read_formula(source: Source, opener: str, budget: Budget) -> str | None:
    """Reads from just after `opener` past its closer. None if there is none, or if this is no formula."""
    text, start = source.text, source.position
    end, outside_text = _scan(source, opener)
    closer = CLOSERS[opener]
    if opener == "$" and not text.startswith("$", end) and _lacks_only_its_closer(text[start:end]):
        return source.read_to(end)
    if not text.startswith(closer, end) or not _is_formula(opener, outside_text, text, start, end):
        budget.spend(end - start)
        return None
    source.position = end + len(closer)
    formula = text[start:end]
    if "\n" in formula and text[text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">"):
        return re.sub(r"\n[ \t]*+>[> ]*", "\n", formula)
    return formula


def _scan(source: Source, opener: str) -> tuple[int, str]:
    """Where the formula must stop, and what it holds outside `\\text`, in which `$` may start over."""
    text, position = source.text, source.position
    is_display = opener in ("$$", r"\[")
    pieces, piece_start = [], position
    while match := STOPS.search(text, position):
        position = match.end()
        start = position - 1 if match["text"] else match.start()
        if (match["text"] or match["array"]) and start in source.closers:
            pieces.append(text[piece_start:position])
            piece_start = position = source.closers[start][1]
        elif text.startswith((opener, CLOSERS[opener]), start) or (match["gap"] and not is_display):
            return start, "".join([*pieces, text[piece_start:start]])
    return len(text), ""


def _lacks_only_its_closer(rest: str) -> bool:
    """As in an answer typed as `$\\frac{7}{18}`."""
    is_whole = rest.count("{") == rest.count("}") and "\n" not in rest.strip()
    return is_whole and rest.startswith("\\") and not WORD.search(rest)


def _is_formula(opener: str, formula: str, text: str, start: int, end: int) -> bool:
    if opener == "$$":
        # One missing `$$` must not turn the rest of the text inside out.
        return not ("\n" in formula and SENTENCE.search(formula))
    if opener != "$":
        return True
    before, after = text[max(start - 2, 0) : start - 1], text[end + 1 : end + 2]
    has_words = bool(WORD.search(formula))
    closer_opens = formula[-1] in " \n(*" and after.strip() != "" and after not in ".,;:?!)"
    if AMOUNT.fullmatch(formula):
        is_range = after.isdigit() and not formula[-1].isdigit()
        is_lopsided = closer_opens and formula[0] != " " and after not in "-*"
        if is_range or is_lopsided or (has_words and (formula[-1].isdigit() or before.isupper())):
            return False
    if before.isdigit() and formula[0] in " ,.;)" and formula[-1].isdigit():
        return False
    return not (closer_opens and has_words)
