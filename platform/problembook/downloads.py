"""Writes JSON Lines to a browser or to a file."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from problembook.errors import Refusal


def json_lines(lines: Iterable[str], name: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{slugify(name)}.jsonl")
    return StreamingHttpResponse(
        lines, content_type="application/jsonl; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def write_lines(lines: Iterable[str], path: Path) -> None:
    """`-` is standard output. An existing file is replaced only once the new one is whole."""
    if str(path) == "-":
        sys.stdout.writelines(lines)
        return
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Give a file's name, or - for standard output.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / path.name
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
        partial.replace(path)
