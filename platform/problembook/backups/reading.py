"""Opens a backup, and refuses one that this release cannot restore whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path, PurePosixPath
from typing import IO

from problembook.backups import layout
from problembook.backups.layout import Manifest
from problembook.errors import Refusal
from problembook.operations import schema
from problembook.zstd_zip import ZstdError, zipfile

MAX_MANIFEST_BYTES = 2**26

# What zipfile raises for a spoilt header, offset, name or checksum, and what follows from a spoilt manifest.
_DAMAGE = (
    *(zipfile.BadZipFile, ZstdError, EOFError, OSError, RuntimeError),
    *(KeyError, TypeError, ValueError),
)


class Backup:
    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self.path = path
        try:
            self._archive = zipfile.ZipFile(file)
            self.manifest = self._read_manifest()
            self.migrations = {(app, name) for app, name in self.manifest.migrations}
            schema.require_known(self.migrations, str(path))
            self._verify()
        except _DAMAGE:
            raise self.damaged() from None

    def damaged(self) -> Refusal:
        return Refusal(
            f"{self.path} is damaged, cut short, or not a Problembook backup. Nothing was changed."
        )

    def table(self, name: str) -> IO[bytes]:
        return BufferedReader(self._archive.open(layout.member_for(name)))  # type: ignore[type-var]

    def release_file(self, name: str) -> IO[bytes]:
        return self._archive.open(f"{layout.RELEASES}/{name}")

    def _read_manifest(self) -> Manifest:
        with self._archive.open(layout.MANIFEST) as file:
            fields = json.loads(file.read(MAX_MANIFEST_BYTES))
        if fields["format"] > layout.FORMAT:
            raise Refusal(f"{self.path} was made by a newer release of Problembook. Install that one first.")
        return Manifest(**fields)

    def _verify(self) -> None:
        """Every checksum is tested before the database is touched."""
        paths = [PurePosixPath(name) for name in self.manifest.files]
        expected = {
            layout.MANIFEST,
            *map(layout.member_for, self.manifest.rows),
            *(f"{layout.RELEASES}/{name}" for name in self.manifest.files),
        }
        if (
            any(path.is_absolute() or ".." in path.parts for path in paths)
            or not expected <= set(self._archive.namelist())
            or self._archive.testzip()
        ):
            raise self.damaged()


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        yield Backup(path, file)
