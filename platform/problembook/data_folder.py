"""The folder that holds a site's database and its secret."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("PROBLEMBOOK_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("problembook", appauthor=False)


def stored_secret(folder: Path) -> str:
    """The site's secret key, made on first use and readable by its owner alone."""
    path = folder / "secret.key"
    with FileLock(folder / "secret.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
