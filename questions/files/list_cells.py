"""Several tags, authors or answers written in one cell."""

import re
from collections.abc import Callable, Sequence

from problembook.tabular.text import plain_name

_QUOTED = r"""(?:"(?:[^"\\]|\\[\\"]|\\u00[01][0-9a-f])*+"|'(?:[^'\\]|\\[\\'])*+')"""
_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}\s*+,?\s*+)*+\]")
_ESCAPE = re.compile(r"\\(?:u([0-9a-f]{4})|(.))")


def list_cell(items: Sequence[str]) -> str:
    """A JSON list that each function here reads back. `\\n` is avoided, since it could be LaTeX."""
    escaped = (re.sub(r'[\\"\0-\x1f]', _escape, item) for item in items)
    return "[" + ", ".join(f'"{item}"' for item in escaped) + "]"


def readable_cell(field: str, items: Sequence[str]) -> str:
    """The items as a person would type them, unless they would then be read differently."""
    separator, split = _NAMES.get(field, ("\n", split_answers))
    cell = separator.join(items)
    return cell if not items or [item.strip() for item in split(cell)] == list(items) else list_cell(items)


def split_tags(cell: str) -> list[str]:
    return _read_list(cell) if _LIST.fullmatch(cell) else re.split(r"[,;|\n]", plain_name(cell))


def split_authors(cell: str) -> list[str]:
    """A comma parts “Emmy Noether, Emil Artin”, but not “Noether, Emmy”."""
    if _LIST.fullmatch(cell):
        return _read_list(cell)
    names = re.split(r"[;|\n]|\sand\s|\s&\s|\\and\b", plain_name(cell))
    if ";" in cell:
        return names
    return [name for group in names for name in _split_full_names(group.strip(", "))]


def split_answers(cell: str) -> list[str]:
    """Commas and semicolons belong to the answers."""
    return _read_list(cell) if _LIST.fullmatch(cell) else cell.split("\n")


_NAMES: dict[str, tuple[str, Callable[[str], list[str]]]] = {
    "tags": ("; ", split_tags),
    "authors": ("; ", split_authors),
}


def _split_full_names(group: str) -> list[str]:
    parts = group.split(",")
    return parts if all(" " in part.strip() or "@" in part for part in parts) else [group]


def _read_list(cell: str) -> list[str]:
    """As an export or a data frame writes a list into CSV."""
    return [
        _ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), item[1:-1])
        for item in re.findall(_QUOTED, cell)
    ]


def _escape(character: re.Match[str]) -> str:
    return f"\\{character[0]}" if character[0] >= " " else f"\\u{ord(character[0]):04x}"
