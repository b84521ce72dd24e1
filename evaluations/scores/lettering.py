"""How names are written in charts: in any script, and never so wide that they crowd out the plot."""

from functools import cache
from textwrap import fill
from unicodedata import east_asian_width

# Matplotlib's own font has Latin, Greek and Cyrillic. These are the usual ones for East Asian scripts.
_FALLBACKS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Droid Sans Fallback", "Hiragino Sans GB", "Arial Unicode MS", "Microsoft YaHei"),
)
LINE = 36


@cache
def families() -> tuple[str, ...]:
    from matplotlib.font_manager import fontManager

    installed = set(fontManager.get_font_names())
    return ("DejaVu Sans", *(name for name in _FALLBACKS if name in installed))


@cache
def _drawable() -> frozenset[int]:
    from matplotlib.font_manager import findfont, get_font

    return frozenset(code for name in families() for code in get_font(findfont(name)).get_charmap())


def embeddable(text: str) -> str:
    """With its code point, as in the LaTeX export, for each character that no installed font has."""
    return "".join(each if ord(each) in _drawable() else f"[U+{ord(each):04X}]" for each in text)


def wrapped(name: str, *, lines: int) -> str:
    """What does not fit goes from the middle, since names tend to differ at their ends."""
    wide = sum(east_asian_width(character) in "WF" for character in name)
    width = LINE * len(name) // (len(name) + wide) if wide else LINE
    kept = len(name) if len(name) <= width * lines else width * lines - 1
    while True:
        short = name if kept == len(name) else f"{name[: kept // 2]}…{name[len(name) - (kept + 1) // 2 :]}"
        if (text := fill(short, width)).count("\n") < lines:
            return text
        kept -= 1
