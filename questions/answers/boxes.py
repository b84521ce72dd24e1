r"""Finds each \boxed{...} of a response, in one pass."""

import re
from collections import deque
from typing import NamedTuple

_MOST_BOXES = 60
_DEEPEST = 200
_OPENING = re.compile(r"\\(?:boxed|fbox|framebox)\s{0,9}(?:\{|(?P<bare>-?\d+(?![\d\\^/.,]\S)))")
_INSIDE = re.compile(rf"{_OPENING.pattern}|\\.|[{{}}]")
_PLACEHOLDER = re.compile(
    r"(?:\\[a-z]+\{)?[\s<\[]*(?:|\.\.\.|…|\\[lc]?dots|\\cdot|\\[,; ]|\\quad"
    r"|(?:your |final |the )*answer(?: here)?)[\s>\]]*\}?",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"\b(?:put|place|write|enclose|format|give|present)\b[^.\n]{0,50}"
    r"\b(?:in|within|inside|as|like|form)\W{1,6}\Z",
    re.IGNORECASE,
)


class Box(NamedTuple):
    start: int
    end: int
    content: str


def find_boxes(text: str) -> tuple[list[Box], bool]:
    """The last boxes that hold something, and whether a later one was left open or is nested too deeply."""
    spans: deque[tuple[int, int, int, int]] = deque(maxlen=_MOST_BOXES)
    stack: list[re.Match[str]] = []
    place = 0
    while found := (_INSIDE if stack else _OPENING).search(text, place):
        place = found.end()
        if found["bare"]:
            spans.append((found.start(), *found.span("bare"), place))
        elif found[0] == "}":
            if len((opening := stack.pop())[0]) > 1:
                while spans and spans[-1][0] > opening.start():  # Boxes inside this one.
                    spans.pop()
                spans.append((opening.start(), opening.end(), found.start(), place))
        elif found[0] != "\\{" and found[0].endswith("{"):
            stack.append(found)
            if len(stack) > _DEEPEST:
                return [], True
    boxes = [Box(start, end, text[first:last].strip()) for start, first, last, end in spans]
    is_cut_off = any(
        len(opening[0]) > 1 and (not spans or opening.start() > spans[-1][0]) for opening in stack
    )
    return [box for box in boxes if not _is_echo(box, text)], is_cut_off


def _is_echo(box: Box, text: str) -> bool:
    """Whether the box only repeats the instruction to use one."""
    if len(box.content) < 40 and _PLACEHOLDER.fullmatch(box.content):
        return True
    return (
        len(box.content) == 1
        and box.content.isalpha()
        and bool(_INSTRUCTION.search(text, max(0, box.start - 80), box.start))
    )
