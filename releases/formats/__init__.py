"""Writes a `Book` in each export format. Plain Python. See docs/formats.md."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from releases.formats import appendix, datafiles, huggingface, inspect_task, website
from releases.formats.book import Book, Credit
from releases.formats.citations import citation
from releases.formats.folders import pack

__all__ = ["FORMATS", "Book", "Credit", "Format", "citation", "pack"]

Writer = Callable[[Book, Path], None]  # Makes the file or folder at a path that does not exist yet.


@dataclass(frozen=True)
class Format:
    label: str
    summary: str
    suffix: str  # Of the download, which for a folder is the zip that `pack` makes.
    content_type: str
    needs_answers: bool
    write: Writer
    is_folder: bool


def _file(label: str, summary: str, suffix: str, content_type: str, write: Writer) -> Format:
    return Format(label, summary, suffix, content_type, needs_answers=False, write=write, is_folder=False)


def _folder(label: str, summary: str, write: Writer, *, needs_answers: bool = False) -> Format:
    return Format(label, summary, ".zip", "application/zip", needs_answers, write, is_folder=True)


FORMATS = {
    "jsonl": _file(
        "JSON Lines",
        "One question a line, for programs.",
        ".jsonl",
        "application/jsonl",
        datafiles.write_jsonl,
    ),
    "csv": _file(
        "CSV",
        "One question a row, for any table tool.",
        ".csv",
        "text/csv; charset=utf-8",
        datafiles.write_csv,
    ),
    "xlsx": _file(
        "Excel",
        "A workbook in which every cell stays text.",
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        datafiles.write_xlsx,
    ),
    "parquet": _file(
        "Parquet",
        "Typed columns, for data frames.",
        ".parquet",
        "application/vnd.apache.parquet",
        datafiles.write_parquet,
    ),
    "huggingface": _folder(
        "Hugging Face",
        "A dataset with its card, Croissant metadata and citation file.",
        huggingface.write_huggingface,
    ),
    "inspect": _folder(
        "Inspect AI",
        "A task that runs any model with this site's grader.",
        inspect_task.write_inspect,
        needs_answers=True,
    ),
    "latex": _file(
        "LaTeX",
        "A paper's appendix, with tables and contributors.",
        ".tex",
        "application/x-tex",
        appendix.write_latex,
    ),
    "html": _folder("HTML", "The whole problem book, for reading offline.", website.write_html),
}
