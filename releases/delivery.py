"""Hands an export to a browser, or puts it where a command was told to."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.http import FileResponse

from problembook.errors import Refusal
from releases.exports import Export

CHECKSUMS = "SHA256SUMS"


def download(export: Export, path: Path) -> FileResponse:
    """The open file outlives its name, so a temporary one may be deleted at once."""
    return FileResponse(
        path.open("rb"), as_attachment=True, filename=export.filename, content_type=export.format.content_type
    )


def as_folder(export: Export, out: Path) -> bool:
    return export.format.is_folder and str(out) != "-" and out.suffix != ".zip"


def check_destination(export: Export, out: Path) -> None:
    if not out.exists() or str(out) == "-":
        return
    if not as_folder(export, out):
        if not out.is_file():
            raise Refusal(f"{out} is not a file. Give a file's name, or - for standard output.")
    elif not out.is_dir():
        raise Refusal(
            f"This format is a folder, and {out} is a file. Give a folder, or a name ending in .zip."
        )
    elif not (out / CHECKSUMS).is_file() and any(not each.name.startswith(".") for each in out.iterdir()):
        raise Refusal(f"{out} holds other files. Give a new folder, an empty one, or an earlier export's.")


def deliver(export: Export, path: Path, out: Path) -> None:
    """What was there is replaced only once the new export is whole."""
    if str(out) == "-":
        with path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        if not as_folder(export, out):
            Path(shutil.copyfile(path, Path(folder) / out.name)).replace(out)
            return
        with ZipFile(path) as archive:
            archive.extractall(folder)
        _remove_earlier_export(out)
        shutil.copytree(Path(folder) / export.stem, out, dirs_exist_ok=True)


def _remove_earlier_export(out: Path) -> None:
    """Its files may hold answers that this one leaves out. Anything else in the folder stays."""
    if (out / CHECKSUMS).is_file():
        for line in (out / CHECKSUMS).read_text(encoding="utf-8").splitlines():
            listed = (out / line.partition("  ")[2]).resolve()
            if listed.is_relative_to(out.resolve()) and listed.is_file():
                listed.unlink()
