"""Which column of a file fills which field."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from problembook.tabular.text import excerpt


@dataclass(frozen=True)
class Field:
    name: str
    aliases: tuple[str, ...] = ()
    # Vaguer names, which count only if no column has one of the others.
    fallbacks: tuple[str, ...] = ()
    # Several columns, or a list, may fill it.
    many: bool = False
    # A short value such as an id or an answer, in which one changed character changes the meaning.
    exact: bool = False


@dataclass(frozen=True)
class Match:
    positions: dict[str, list[int]]  # by field name
    ignored: list[str]
    conflict: str


class Schema:
    """The fields of one kind of row. `essential` marks a file as being of that kind; `label` names a row."""

    def __init__(self, *fields: Field, essential: str, label: str) -> None:
        self.fields = {field.name: field for field in fields}
        self.essential = essential
        self.label = label
        self._usual = {_key(name): field.name for field in fields for name in (field.name, *field.aliases)}
        self._vague = {_key(name): field.name for field in fields for name in field.fallbacks}

    def match(self, columns: Sequence[str]) -> Match:
        keys = [_key(column) for column in columns]
        positions = _claims(keys, self._vague) | _claims(keys, self._usual)
        used = {position for claim in positions.values() for position in claim}
        conflicts = [
            f"The columns {_quoted((columns[i] for i in claim), ' and ')} each give the {name}. "
            "Keep one, and rename or remove the rest."
            for name, claim in positions.items()
            if len(claim) > 1 and not self.fields[name].many
        ]
        ignored = [excerpt(column) for i, column in enumerate(columns) if i not in used]
        return Match(positions, ignored, " ".join(conflicts))

    def header_score(self, columns: Sequence[str]) -> int:
        """How many fields these names would fill, or 0 without the essential one."""
        positions = self.match(columns).positions
        return len(positions) if self.essential in positions else 0

    def missing_essential(self, found: Iterable[str]) -> str:
        field = self.fields[self.essential]
        names = _quoted(filter(None, found), ", ")
        return (
            f"No column is named {_quoted((field.name, *field.aliases[:2]), ' or ')}"
            + (f" (found: {excerpt(names, 300)})" if names else "")
            + ". Name the columns, and import the file again."
        )


def _key(column: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", column[:100]).casefold())


def _claims(keys: list[str], fields: dict[str, str]) -> dict[str, list[int]]:
    claims: dict[str, list[int]] = {}
    for position, key in enumerate(keys):
        if key in fields:
            claims.setdefault(fields[key], []).append(position)
    return claims


def _quoted(names: Iterable[str], separator: str) -> str:
    return separator.join(f"“{excerpt(name)}”" for name in names)
