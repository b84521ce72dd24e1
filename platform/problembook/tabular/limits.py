"""How large a file may be, and the error that refuses one."""

MAX_BYTES = 2**30
MAX_UPLOAD_BYTES = 100 * 2**20  # Larger files go through the command line.
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELL_CHARACTERS = 5_000_000
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_EXPANSION = 8  # Past MAX_UNPACKED_BYTES, of a file's text over the file.
MAX_LIST_ITEMS = 5_000_000


class UnreadableFile(ValueError):  # noqa: N818
    """The whole file is refused. The message names the cause and the cure."""


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise UnreadableFile(f"The file has over {MAX_ROWS:,} rows. Split it into smaller files.")


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableFile(
            f"{what} is over the limit of {limit // 2**20:,} MiB. Split it into smaller files."
        )
