"""From bytes to text that a database can store."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from problembook.tabular.limits import UnreadableFile

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_lines(content: bytes) -> Iterator[str]:
    with _opened(content) as file:
        yield from file


def read_text(content: bytes) -> str:
    with _opened(content) as file:
        return file.read()


@contextmanager
def _opened(content: bytes) -> Iterator[io.TextIOWrapper]:
    """A UTF-8 or UTF-16 file. Legacy code pages can only be guessed at, so they are refused."""
    try:
        yield io.TextIOWrapper(io.BytesIO(content), encoding=json.detect_encoding(content))
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 25) : error.end + 15].decode(errors="replace")
        raise UnreadableFile(
            f"The file is not UTF-8 text: see “{excerpt(near)}”. "
            "Save it again as UTF-8 (in Excel, as “CSV UTF-8” or as a workbook)."
        ) from None


def clean(text: str) -> str:
    text = text.rstrip("\0").strip()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _UNSTORABLE.sub("\ufffd", text)


def plain_name(name: str) -> str:
    """Names that look the same are the same: a pasted no-break space must not make a second model or tag."""
    return unicodedata.normalize("NFC", name).replace("\N{NO-BREAK SPACE}", " ")


def excerpt(text: str, length: int = 80) -> str:
    """The start of a text, on one line and safe to print."""
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return " ".join(shown.split()) + ("…" if len(text) > length else "")
