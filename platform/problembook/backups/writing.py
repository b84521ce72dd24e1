"""Makes a backup, while the site may be running."""

import json
from dataclasses import asdict
from importlib.metadata import version
from io import BufferedWriter
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from problembook.backups import layout
from problembook.backups.layout import Manifest
from problembook.backups.tables import BYTES_AT_ONCE, Table
from problembook.data_folder import secret_is_given, whole_file
from problembook.errors import Refusal
from problembook.operations import database, schema
from problembook.zstd_zip import zipfile


def back_up(path: Path, *, with_secret: bool = True) -> Manifest:
    """A secret that the environment gives is kept elsewhere on purpose, so it is never written."""
    if path.exists() and not _may_be_replaced(path):
        raise Refusal(f"{path} exists and is not a backup, so it was left alone. Choose another name.")
    if path.resolve().is_relative_to(layout.releases_folder()):
        raise Refusal("That folder is itself backed up. Choose another.")
    with (
        FileLock(settings.DATA / "backup.lock"),
        whole_file(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_ZSTANDARD, strict_timestamps=False) as archive,
    ):
        with database.snapshot():
            made_at, migrations = timezone.now(), schema.applied()
            tables = [Table(model) for model in schema.models_after(migrations)]
            rows = {table.name: _write_table(archive, table) for table in tables}
            last_ids = {table.name: table.last_id() for table in tables}
        manifest = Manifest(
            format=layout.FORMAT,
            version=version("problembook"),
            made_at=made_at.isoformat(),
            migrations=sorted(map(list, migrations)),
            columns={table.name: list(table.fields) for table in tables},
            rows=rows,
            last_ids=last_ids,
            files=_write_releases(archive),  # After the rows, so that every file that they name is there.
            secret=settings.SECRET_KEY if with_secret and not secret_is_given() else "",
            secret_check=layout.secret_check(),
        )
        archive.writestr(layout.MANIFEST, json.dumps(asdict(manifest)))
    return manifest


def _may_be_replaced(path: Path) -> bool:
    """An earlier backup, or the empty file that `mktemp` makes."""
    if not path.is_file():
        return False
    if not zipfile.is_zipfile(path):
        return path.stat().st_size == 0
    with zipfile.ZipFile(path) as archive:
        return layout.MANIFEST in archive.namelist()


def _write_table(archive: zipfile.ZipFile, table: Table) -> int:
    member = archive.open(layout.member_for(table.name), "w", force_zip64=True)
    with BufferedWriter(member, BYTES_AT_ONCE) as file:
        return table.dump(file)


def _write_releases(archive: zipfile.ZipFile) -> list[str]:
    folder, written = layout.releases_folder(), []
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name = path.relative_to(folder).as_posix()
        try:
            archive.write(path, f"{layout.RELEASES}/{name}")
        except FileNotFoundError:  # It was still being written, under a temporary name.
            continue
        written.append(name)
    return written
