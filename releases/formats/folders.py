"""Folders of files: their checksums, and the zip that they download as."""

import hashlib
import shutil
import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def write_checksums(folder: Path) -> None:
    """SHA256SUMS, as `sha256sum --check` reads it."""
    lines = []
    for name in _names(folder):
        with (folder / name).open("rb") as file:
            lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n")
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def pack(folder: Path, zip_path: Path, root_name: str) -> None:
    """The same files give the same zip, whatever their dates and permissions."""
    with ZipFile(zip_path, "w") as archive:
        for name in _names(folder):
            member = ZipInfo(f"{root_name}/{name}")
            member.compress_type = ZIP_DEFLATED
            member.create_system = _UNIX
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            member.file_size = (folder / name).stat().st_size
            with (folder / name).open("rb") as source, archive.open(member, "w") as target:
                shutil.copyfileobj(source, target)


def _names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
