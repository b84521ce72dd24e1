"""A table of plain text that fits the line, however many columns and rows it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .characters import breakable_text, latex_text

PACKAGES = r"\usepackage{amsmath,amssymb,array,booktabs,longtable}"
# In digits' widths, on the narrowest line of the standard classes.
LINE, PADDING = 62, 2.4
SMALL_LINE, SMALL_PADDING = 80, 1.5
SMALL = r"\fontsize{8}{10}\selectfont\setlength{\tabcolsep}{3pt}\renewcommand{\arraystretch}{1.2}"
NAME_WIDTH = 16
LONG_WORD = re.compile(r"\S{14,}")


@dataclass(frozen=True)
class Column:
    index: int
    is_numeric: bool
    least: float  # The width with which it can be read, wrapped.
    whole: float


def longtables(
    title: str,
    headings: Sequence[str],
    numeric: Sequence[bool],
    rows: Sequence[Sequence[str]],
    notes: Sequence[str],
) -> str:
    """Columns that do not fit go on in a further panel, which repeats those that name the rows."""
    columns = [
        _measure(index, is_numeric, heading, [row[index] for row in rows])
        for index, (heading, is_numeric) in enumerate(zip(headings, numeric, strict=True))
    ]
    is_small = sum(column.whole + PADDING for column in columns) > LINE
    lines = [f"% Needs {PACKAGES}", r"\begingroup\setlength{\LTcapwidth}{\linewidth}" + SMALL * is_small]
    for number, panel in enumerate(_panels(columns) if is_small else [columns]):
        layout = _wrapped(panel) if is_small else "".join("r" if each.is_numeric else "l" for each in panel)
        head = rf"\toprule {_row(headings, panel)} \midrule"
        lines += [
            r"\addtocounter{table}{-1}" * bool(number) + rf"\begin{{longtable}}{{{layout}}}",
            rf"\caption[]{{{latex_text(title)}{' (continued)' * bool(number)}}}\\",
            rf"{head} \endfirsthead",
            rf"{head} \endhead",
            r"\bottomrule \endfoot",
            *(_row(row, panel) for row in rows),
            r"\end{longtable}",
        ]
    if notes:
        lines.append(rf"\nopagebreak\noindent\footnotesize {breakable_text(' '.join(notes))}\par\medskip")
    return "\n".join([*lines, "\\endgroup\n"])


def _width(text: str) -> float:
    narrow, wide = len(re.findall(r"[ .,:()il]", text)), len(re.findall(r"[A-Zmw%]|[^\0-\u2013]", text))
    return len(text) - 0.35 * narrow + 0.55 * wide + 7 * latex_text(text).count("[U+")


def _measure(index: int, is_numeric: bool, heading: str, cells: list[str]) -> Column:
    texts = {heading, *cells}
    whole = max(map(_width, texts))
    word = max((_width(word) for text in texts for word in text.split(" ")), default=0)
    least = max(min(word, NAME_WIDTH), 0 if is_numeric else min(whole, NAME_WIDTH), 1)
    return Column(index, is_numeric, least, max(whole, least))


def _panels(columns: list[Column]) -> list[list[Column]]:
    """As few as will do, and as even as can be."""
    tries = [list(_filled(columns, line)) for line in range(SMALL_LINE, SMALL_LINE // 2, -1)]
    return [panels for panels in tries if len(panels) == len(tries[0])][-1]


def _filled(columns: list[Column], line: int) -> Iterator[list[Column]]:
    names = columns[: 2 if len(columns) > 1 and not columns[1].is_numeric else 1]
    panel = list(names)
    for column in columns[len(names) :]:
        if sum(each.least + SMALL_PADDING for each in [*panel, column]) > line:
            yield panel
            panel = list(names)
        panel.append(column)
    yield panel


def _wrapped(panel: list[Column]) -> str:
    """The room that is left is shared among the columns that are wrapped."""
    room = SMALL_LINE - sum(column.least + SMALL_PADDING for column in panel)
    share = min(1, room / max(1, sum(column.whole - column.least for column in panel)))
    return "".join(
        rf">{{\ragged{'left' if column.is_numeric else 'right'}}}"
        rf"p{{{(column.least + share * (column.whole - column.least)) / SMALL_LINE:.3f}\linewidth}}"
        for column in panel
    )


def _row(texts: Sequence[str], panel: list[Column]) -> str:
    cells = (breakable_text(texts[column.index], LONG_WORD) for column in panel)
    return r"\relax " + " & ".join(cells) + r" \tabularnewline"
