"""Small changes to a formula, for what LaTeX takes and KaTeX does not, and for slips that TeX gets past."""

import re
from collections.abc import Callable

from .characters import LETTERS, SIGNS

TEXT_COMMAND = re.compile(r"\\(?:text|tag|emph|[rlc]lap|[a-z]+box)")
ENSUREMATH = re.compile(r"(?<![_^])\\ensuremath\{(\\operatorname\{\w+\})\}|\\ensuremath\b")
BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
ALPHABETS = {"": "mathbb", "bb": "mathbb", "c": "mathcal", "cal": "mathcal"}
OPERATOR = r"\\(?:max|min|sup|inf|lim|log|dim|deg|det|gcd|ker|dots|neq?|notin)(?![a-zA-Z])"
WITH_ARGUMENT = (
    r"\\(?:operatorname|boldsymbol|bm|(?:over|under)line|(?:wide)?(?:hat|tilde)|bar|vec|sqrt)"
    r"(?:\{[^{}]*+\}|[ ][a-zA-Z]|\\[a-zA-Z]++(?!\{))"
)

REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    # To KaTeX every % starts a comment, and "50%" would lose the rest of its line.
    r"(\\.)|(?<!\d)%(?=[ ]*+(?:[a-zA-Z]{2}|[%\n]))[^\n]{0,300}+(?=\n)": r"\1",
    r"\\.|[%#]": lambda match: match[0] if len(match[0]) == 2 else f"\\{match[0]}",
    r"\\(?:textsc|textsl|uline)\b": r"\\text",
    r"\\textsuperscript\b": r"\\raisebox{0.4em}",
    r"\\text(?:backslash|underscore|dollar|asciitilde|bar|less|greater|e[nm]dash)\b": r"\\text{\g<0>}",
    r"\\(?:em|sl|itshape)\b": r"\\it",
    r"\\(?:sc|upshape|normalfont|rmfamily|scshape)\b": r"\\rm",
    r"\\(bf|tt|sf)(?:series|family)\b": r"\\\1",
    r"\\par\b": " ",
    r"\\cfrac\[[lr]\]": r"\\cfrac",
    r"(\\[bB]igg?[lrm]?|\\left|\\right)[ ]?\{(\\[a-zA-Z]+|\\?[^\\{}]|\\[{}])\}": r"\1\2 ",
    r"\\(?:left|right)(?=[,;=+]|\s*+\Z)": r"\g<0>.",
    rf"(?<!\\)([_^])[ ]?({OPERATOR}|{WITH_ARGUMENT})": r"\1{\2}",
    # KaTeX's blackboard font has no digits; math.js draws this one.
    r"\\mathbb[ ]*+(?:\{1\}|1)": r"\\mathds{1}",
}
COMPILED_REWRITES = [(re.compile(pattern), replacement) for pattern, replacement in REWRITES.items()]
MAY_NEED_REWRITING = re.compile("|".join([r"[%#]", *list(REWRITES)[2:]]))


def repair(tex: str) -> str:
    if MAY_NEED_REWRITING.search(tex):
        for pattern, replacement in COMPILED_REWRITES:
            tex = pattern.sub(replacement, tex)
    return _show_stray_braces(tex)


def without_needless_ensuremath(tex: str) -> str:
    """So that a formula copied from the page reads as it was typed."""
    return tex if TEXT_COMMAND.search(tex) else ENSUREMATH.sub(r"\1", tex)


def character(name: str) -> str | None:
    """TeX for a letter or sign of running text that KaTeX lacks."""
    text = LETTERS.get(name) or SIGNS.get(name)
    return text and rf"\text{{{text}}}"


def stand_in(name: str) -> str:
    """An undefined command's likeliest meaning: `\\Q` is a field, `\\cO` a sheaf, `\\lcm` an operator."""
    if name[-1].isupper() and name[:-1] in ALPHABETS:
        return rf"{{\ensuremath{{\{ALPHABETS[name[:-1]]}{{{name[-1]}}}}}}}"
    return rf"\ensuremath{{\operatorname{{{name}}}}}"


def _show_stray_braces(tex: str) -> str:
    """A `}` that closes nothing is most often a `\\}`, and is drawn as one."""
    depth = 0

    def brace(match: re.Match[str]) -> str:
        nonlocal depth
        if match[0] == "}" and depth == 0:
            return r"\}"
        depth += (match[0] == "{") - (match[0] == "}")
        return match[0]

    return BRACES.sub(brace, tex) if "}" in tex else tex
