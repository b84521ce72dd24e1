"""Several tags, authors or answers written in one cell."""

import re

from problembook.tabular.text import plain_name

_QUOTED = r"""(?:"(?:[^"\\]|\\[\\"])*+"|'(?:[^'\\]|\\[\\'])*+')"""
_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}\s*+,?\s*+)*+\]")


def split_tags(cell: str) -> list[str]:
    return _split(plain_name(cell), r"[,;|\n]")


def split_authors(cell: str) -> list[str]:
    """A comma parts “Emmy Noether, Emil Artin”, but not “Noether, Emmy”."""
    names = _split(plain_name(cell), r"[;|\n]|\sand\s|\s&\s|\\and\b")
    if _LIST.fullmatch(cell) or ";" in cell:
        return names
    return [name for group in names for name in _split_full_names(group.strip(", "))]


def split_answers(cell: str) -> list[str]:
    """Commas and semicolons belong to the answers."""
    return _split(cell, "\n")


def _split_full_names(group: str) -> list[str]:
    parts = group.split(",")
    return parts if all(" " in part.strip() or "@" in part for part in parts) else [group]


def _split(cell: str, separator: str) -> list[str]:
    if _LIST.fullmatch(cell):  # as a data frame writes a list into CSV
        return [re.sub(r"\\(.)", r"\1", item[1:-1]) for item in re.findall(_QUOTED, cell)]
    return re.split(separator, cell)
