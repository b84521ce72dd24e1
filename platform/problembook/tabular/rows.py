"""From records to rows: each is either built or named as bad."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from problembook.tabular.columns import Field, Match, Schema
from problembook.tabular.limits import (
    MAX_BYTES,
    MAX_CELL_CHARACTERS,
    MAX_LIST_ITEMS,
    UnreadableFile,
    check_rows,
    check_size,
)
from problembook.tabular.records import Cell, Ignored, Record, Unusable, texts_of
from problembook.tabular.text import clean, excerpt

T = TypeVar("T")


class RowError(ValueError):
    """One row is bad. The rest of the file is still read."""


@dataclass(frozen=True)
class BadRow:
    place: str
    message: str


@dataclass(frozen=True)
class Parsed(Generic[T]):
    rows: list[T]
    bad_rows: list[BadRow]
    ignored_columns: list[str]


@dataclass
class Fields:
    """One record's clean text by field name: a value for each column that is present and not null."""

    place: str
    values: dict[str, list[str | list[str]]]
    items_left: int = MAX_LIST_ITEMS  # In the whole file. Short items take far more memory than their text.

    def __contains__(self, name: str) -> bool:
        return bool(self.values.get(name))

    def items(self, name: str, split: Callable[[str], list[str]] = lambda text: [text]) -> list[str]:
        """The field's non-empty items. Text is split; the members of a list are taken as they are."""
        lists = (split(value) if isinstance(value, str) else value for value in self.values.get(name, ()))
        found = [item for items in lists for item in map(str.strip, items) if item]
        if len(found) > 1:
            self.items_left -= len(found)
        if self.items_left < 0:
            raise UnreadableFile(
                f"The file's lists have over {MAX_LIST_ITEMS:,} items. Split it into smaller files."
            )
        return found

    def text(self, name: str) -> str:
        return "\n\n".join(self.items(name))

    def required(self, name: str) -> str:
        if text := self.text(name):
            return text
        raise RowError(f"The {name} is missing.")


def collect(
    records: Iterable[Record | Ignored],
    schema: Schema,
    build: Callable[[Fields], T],
    *,
    identity: Callable[[T], Hashable],
    identity_name: str,
) -> Parsed[T]:
    """Build a row from each record. A row is bad if it repeats an earlier one's non-empty identity."""
    rows: list[T] = []
    bad_rows: list[BadRow] = []
    ignored: dict[str, None] = {}
    places: dict[Hashable, str] = {}
    match_columns = lru_cache(maxsize=256)(schema.match)
    recognised, items_left = False, MAX_LIST_ITEMS
    for record in _within_limits(records):
        if isinstance(record, Ignored):
            ignored[record.name] = None
            continue
        match = match_columns(tuple(column for column, _ in record.cells))
        recognised = recognised or bool(record.fault) or schema.essential in match.positions
        if not record.fault:
            ignored.update(dict.fromkeys(match.ignored))
        place = _labelled_place(record, match.positions.get(schema.label, []))
        try:
            row = build(fields := Fields(place, _values(record, match, schema), items_left))
            items_left = fields.items_left
            if (key := identity(row)) in places:
                raise RowError(f"It repeats the {identity_name} of {places[key]}.")
        except RowError as error:
            bad_rows.append(BadRow(place, str(error)))
        else:
            rows.append(row)
            if key:
                places[key] = record.place
    if not rows and not bad_rows:
        raise UnreadableFile("The file has no rows. Check that it was saved in full.")
    if not recognised:
        raise UnreadableFile(schema.missing_essential(ignored))
    return Parsed(rows, bad_rows, list(ignored))


def _within_limits(records: Iterable[Record | Ignored]) -> Iterator[Record | Ignored]:
    size = 0
    for count, record in enumerate(records, 1):
        check_rows(count)
        if isinstance(record, Record):
            size += sum(map(len, record.texts()))
            check_size("The file's text", size, MAX_BYTES)
        yield record


def _labelled_place(record: Record, positions: list[int]) -> str:
    cell = record.cells[positions[0]][1] if positions else None
    label = excerpt(cell) if isinstance(cell, str) else ""
    return f"{record.place} ({label})" if label else record.place


def _values(record: Record, match: Match, schema: Schema) -> dict[str, list[str | list[str]]]:
    if fault := record.fault or match.conflict:
        raise RowError(fault)
    values: dict[str, list[str | list[str]]] = {}
    for name, positions in match.positions.items():
        for column, cell in (record.cells[position] for position in positions):
            if damage := _damage(cell, schema.fields[name], record):
                raise RowError(f"“{excerpt(column)}” {damage}")
            if isinstance(cell, str):
                values.setdefault(name, []).append(clean(cell))
            elif isinstance(cell, list):
                values.setdefault(name, []).append([clean(item) for item in cell])
    return values


def _damage(cell: Cell, field: Field, record: Record) -> str:
    if isinstance(cell, Unusable):
        return cell.reason
    if isinstance(cell, list) and not field.many:
        return "is a list. Write it as one text, in quotes."
    for text in texts_of(cell):
        if len(text) > MAX_CELL_CHARACTERS:
            return f"is longer than {MAX_CELL_CHARACTERS:,} characters."
        if record.find_damage and (damage := record.find_damage(text, field.exact)):
            return damage
    return ""
