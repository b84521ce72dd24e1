"""A backup is a zip file: a manifest, each table as JSON Lines, and the releases' files."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

FORMAT = 1
MANIFEST = "problembook-backup.json"
RELEASES = "releases"


@dataclass(frozen=True)
class Manifest:
    format: int
    version: str
    made_at: str
    migrations: list[list[str]]
    columns: dict[str, list[str]]  # These three are by table.
    rows: dict[str, int]
    last_ids: dict[str, int]
    files: list[str]
    secret: str  # Empty if it was left out.
    secret_check: str


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def releases_folder() -> Path:
    return Path(settings.DATA) / RELEASES


def secret_check() -> str:
    """Tells whether two sites have the same secret, without giving it away."""
    return salted_hmac("backup", "secret check", algorithm="sha256").hexdigest()
