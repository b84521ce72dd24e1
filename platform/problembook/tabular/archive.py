"""Opens the zip archives that workbooks and Inspect logs are, within a limit on their unpacked size."""

import io
import zlib

from problembook.tabular.limits import UnreadableFile, check_size
from problembook.zstd_zip import ZstdError, zipfile

Archive = zipfile.ZipFile
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ZstdError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD)


def open_archive(content: bytes, *, max_unpacked: int, otherwise: str) -> Archive:
    """`otherwise` is the message for a file that is no such archive."""
    try:
        archive = Archive(io.BytesIO(content))
    except _DAMAGE:
        raise UnreadableFile(otherwise) from None
    if any(member.compress_type not in _METHODS for member in archive.infolist()):
        raise UnreadableFile(otherwise)
    check_size("Unpacked, the file", sum(member.file_size for member in archive.infolist()), max_unpacked)
    return archive


def read_member(archive: Archive, name: str) -> bytes | None:
    """A member's bytes, or None if it is missing or damaged."""
    try:
        with archive.open(name) as member:
            # zipfile checks the declared size only between reads, so they are kept small.
            return b"".join(iter(lambda: member.read(4096), b""))
    except (KeyError, *_DAMAGE):
        return None
