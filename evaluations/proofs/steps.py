"""Cuts a proof into numbered steps. Marks are stored by these numbers, so the rule must not change."""

import re
from math import ceil

MAX_STEPS = 300

_WRAPPER = re.compile(r"\\(?:begin|end)\{(?:proof|document)\}")
_TOKEN = re.compile(
    r"\\\\|\\\$|^ *```|\$\$|\\\[|\\\]|\\(?:begin|end)\{[^{}\n]{1,40}\}|\n[ \t]*\n"
    r"|\n(?=(?:\*\*)?(?:\d{1,3}[.)](?:\*\*)? |Step \d))",
    re.MULTILINE,
)
_LEADS_ON = re.compile(r"#+ [^\n]*|\*\*[^*\n]+\*\*[.:]?|[-*_ ]{3,}|\\(?:sub)*section\*?\{[^\n]*\}|(?s:.*):")
_DISPLAY = re.compile(r"\$\$|\\\[|\\begin\{(?:equation|align|gather|multline)")


def steps_of(proof: str) -> list[str]:
    """A step is a paragraph or a numbered item, with its heading and the formulas displayed after it."""
    steps: list[list[str]] = []
    for paragraph in _paragraphs(_WRAPPER.sub("", proof)):
        if steps and (_DISPLAY.match(paragraph) or _LEADS_ON.fullmatch(steps[-1][-1])):
            steps[-1].append(paragraph)
        else:
            steps.append([paragraph])
    texts = ["\n\n".join(step) for step in steps]
    size = ceil(len(texts) / MAX_STEPS) or 1
    return ["\n\n".join(texts[start : start + size]) for start in range(0, len(texts), size)]


def _closer(token: str) -> str:
    return {"```": "```", "$$": "$$", r"\[": r"\]"}.get(token) or (
        token.replace("begin", "end", 1) if token.startswith(r"\begin") else ""
    )


def _paragraphs(text: str) -> list[str]:
    """A blank line inside a formula, an environment or code parts nothing, unless that is never closed."""
    tokens = [(match[0].strip(), match) for match in _TOKEN.finditer(text)]
    last = {token: place for place, (token, _) in enumerate(tokens)}
    cuts, awaited = [0], ""
    for place, (token, match) in enumerate(tokens):
        if awaited:
            awaited = "" if token == awaited else awaited
        elif not token:
            cuts.append(match.end())
        elif (closer := _closer(token)) and last.get(closer, 0) > place:
            awaited = closer
    pieces = (text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return list(filter(None, pieces))
