"""Writes CSV whose text a spreadsheet shows as it is."""

import csv
from collections.abc import Iterable
from decimal import Decimal
from typing import IO

from problembook.tabular.apostrophes import protect

Figure = str | float | Decimal | None


def write_csv(rows: Iterable[Iterable[Figure]], file: IO[str], *, quote_all: bool = False) -> None:
    """Numbers stay numbers, and text stays text."""
    csv.writer(file, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(
        [protect(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
