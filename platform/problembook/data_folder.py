"""The folder that holds a site's database and its secret."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock
from platformdirs import user_data_path

SECRET_FILE = "secret.key"


def data_folder() -> Path:
    chosen = os.environ.get("PROBLEMBOOK_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("problembook", appauthor=False)


def stored_secret(folder: Path) -> str:
    """The site's secret key, made on first use and readable by its owner alone."""
    path = folder / SECRET_FILE
    with FileLock(folder / "secret.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def secret_is_given() -> bool:
    return bool(os.environ.get("PROBLEMBOOK_SECRET_KEY"))


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which gets its name only once all of it is on the disk."""
    folder = os.open(path.parent, os.O_RDONLY)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)  # Left by a process that was killed.
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
        os.fsync(folder)
    finally:
        os.close(folder)
        partial.unlink(missing_ok=True)
