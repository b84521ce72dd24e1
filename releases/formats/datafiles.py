"""The formats that hold the rows and nothing else, and that `import-questions` reads back."""

from pathlib import Path

from problembook.tabular import json_line
from releases.formats.book import Book


def write_jsonl(book: Book, path: Path) -> None:
    with path.open("x", encoding="utf-8", newline="") as file:
        file.writelines(json_line(dict(row)) + "\n" for row in book.questions())
