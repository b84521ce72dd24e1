"""A table of figures, which a page shows and which downloads as CSV or LaTeX. Plain Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from textwrap import wrap

from problembook.tabular.writing import latex_text, write_csv

LATEX_PACKAGES = ("booktabs", "longtable")


@dataclass(frozen=True)
class Value:
    """`text` is for readers, and `figures` for programs: one for each of its column's `parts`."""

    text: str
    figures: Sequence[str | float | None] = ()
    behind: Mapping[str, object] | None = None  # The query that lists the attempts behind it.


@dataclass(frozen=True)
class Column:
    heading: str
    parts: Sequence[str] = ()  # Its headings in CSV, if it holds several figures.
    numeric: bool = True


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    notes: Sequence[str] = field(default_factory=list)

    def csv(self) -> str:
        headings = [part for column in self.columns for part in column.parts or [column.heading]]
        rows = ([figure for value in row for figure in value.figures or [value.text]] for row in self.rows)
        write_csv([headings, *rows], file := StringIO())
        return file.getvalue()

    def latex(self) -> str:
        """A `longtable`, so that it may run over pages. Wide ones get smaller type and wrapped text."""
        wide = len(self.columns) > 6
        texts = sum(not column.numeric for column in self.columns)
        text_width = (0.2 if wide else 0.9 - 0.1 * (len(self.columns) - texts)) / max(texts, 1)
        layout = "".join(
            "r" if column.numeric else rf"p{{{text_width:.2f}\linewidth}}" for column in self.columns
        )
        caption = latex_text(" ".join([f"{self.title}.", *self.notes]))
        headings = _latex_row([_heading(column) for column in self.columns])
        return "\n".join(
            [
                f"% Needs \\usepackage{{{','.join(LATEX_PACKAGES)}}}",
                rf"\begingroup{_SMALL if wide else ''}\setlength{{\LTcapwidth}}{{\linewidth}}",
                rf"\begin{{longtable}}{{{layout}}}",
                rf"\caption{{{caption}}}\\",
                rf"\toprule {headings} \midrule \endfirsthead",
                rf"\toprule {headings} \midrule \endhead",
                r"\bottomrule \endfoot",
                *(
                    _latex_row(
                        [_cell(value, column) for value, column in zip(row, self.columns, strict=True)]
                    )
                    for row in self.rows
                ),
                r"\end{longtable}\endgroup",
                "",
            ]
        )


_SMALL = r"\scriptsize\setlength{\tabcolsep}{3pt}"


def _heading(column: Column) -> str:
    if not column.numeric:
        return latex_text(column.heading)
    return r"\shortstack[r]{" + r"\\{}".join(map(latex_text, wrap(column.heading, 10))) + "}"


def _cell(value: Value, column: Column) -> str:
    return latex_text(value.text) if column.numeric else rf"\raggedright {latex_text(value.text)}"


def _latex_row(cells: Sequence[str]) -> str:
    return "{}" + " & ".join(cells) + r" \tabularnewline"
