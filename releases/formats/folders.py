"""Files and folders whose bytes depend on neither the day nor the system."""

import hashlib
import stat
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FILES = Path(__file__).with_name("files")
_UNIX = 3


class TimelessZip(ZipFile):
    """A new zip whose members all have the same date and permissions."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "w", ZIP_DEFLATED, strict_timestamps=False)

    def open(
        self, name: str | ZipInfo, mode: Literal["r", "w"] = "r", *args: Any, **kwargs: Any
    ) -> IO[bytes]:
        """`write` and `writestr` both come through here."""
        if isinstance(name, ZipInfo):
            name.date_time = (1980, 1, 1, 0, 0, 0)
            name.create_system, name.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
        return super().open(name, mode, *args, **kwargs)


def template(name: str) -> Template:
    return Template((FILES / name).read_text(encoding="utf-8"))


def write_text(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_checksums(folder: Path) -> None:
    """SHA256SUMS, as `sha256sum --check` reads it."""
    write_text(folder / "SHA256SUMS", [f"{sha256(folder / name)}  {name}\n" for name in _names(folder)])


def pack(folder: Path, zip_path: Path, root_name: str) -> None:
    with TimelessZip(zip_path) as archive:
        for name in _names(folder):
            archive.write(folder / name, f"{root_name}/{name}")


def _names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
