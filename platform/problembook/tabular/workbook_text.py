"""Text in a workbook's cells, which hold no control characters and have a limited length."""

import re
from collections.abc import Iterable

from problembook.tabular.records import Cell, Unusable

MAX_LENGTH = 32_767  # In UTF-16 code units.
_CONTINUED = re.compile(r"(.+) \(part \d+\)")
# The escapes are those of ST_Xstring in ECMA-376.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")


def into_cells(text: str) -> list[str]:
    """The text escaped, in as many pieces as it takes."""
    escaped = _UNWRITABLE.sub(lambda character: f"_x{ord(character[0]):04X}_", text)
    if len(escaped.encode("utf-16-le")) < 2 * MAX_LENGTH:
        return [escaped]
    middle = len(text) // 2
    return into_cells(text[:middle]) + into_cells(text[middle:])


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def column_names(name: str, pieces: int) -> list[str]:
    return [name, *(f"{name} (part {number})" for number in range(2, pieces + 1))]


def rejoined(cells: Iterable[tuple[str, Cell]]) -> list[tuple[str, Cell]]:
    """Named cells, with the further parts of a text put back in its first column."""
    columns: list[tuple[str, list[Cell]]] = []
    for name, cell in cells:
        continued = _CONTINUED.fullmatch(name)
        if continued and columns and columns[-1][0] == continued[1]:
            columns[-1][1].append(cell)
        else:
            columns.append((name, [cell]))
    return [(name, _whole(pieces)) for name, pieces in columns]


def _whole(pieces: list[Cell]) -> Cell:
    spoilt = next((piece for piece in pieces if isinstance(piece, Unusable)), None)
    return spoilt or "".join(piece for piece in pieces if isinstance(piece, str))
