"""HOL Light problems as s2n-bignum-bench lays them out: a folder each, with `setup.ml` and `query.txt`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from problembook.tabular import BadRow, Field, Fields, Parsed, Schema, UnreadableFile, collect, read_records
from problembook.tabular.limits import (
    MAX_BYTES,
    MAX_CELL_CHARACTERS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    check_size,
)
from problembook.tabular.text import clean, read_text
from questions.files.rows import QuestionRow

_PARTS = ("setup.ml", "query.txt", "answer.txt")
_LISTING = Schema(
    Field("id", ("problem id",), exact=True),
    Field("category"),
    Field("answer"),
    Field("time_limit", ("timeout",)),
    essential="id",
    label="id",
)

Files = Mapping[PurePosixPath, Callable[[], bytes | None]]


def _is_wanted(path: PurePosixPath) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return not hidden and (path.name in _PARTS or path.suffix.lower() == ".csv")


def read_goal_folder(folder: Path) -> Parsed[QuestionRow]:
    root = folder.resolve()
    found = {
        PurePosixPath(path.relative_to(root).as_posix()): path for path in root.rglob("*") if path.is_file()
    }
    wanted = {name: path for name, path in found.items() if _is_wanted(name)}
    check_size("The folder", sum(path.stat().st_size for path in wanted.values()), MAX_BYTES)
    return _read({name: path.read_bytes for name, path in wanted.items()}, root.name)


def read_goal_archive(content: bytes) -> Parsed[QuestionRow]:
    from problembook.tabular.archive import open_archive, read_member  # It loads Zstandard.

    archive = open_archive(
        content, max_unpacked=MAX_UNPACKED_BYTES, otherwise="The file is not a zip archive."
    )
    members = {PurePosixPath(name.replace("\\", "/")): name for name in archive.namelist()}
    return _read(
        {path: partial(read_member, archive, name) for path, name in members.items() if _is_wanted(path)}, ""
    )


def _read(files: Files, root_name: str) -> Parsed[QuestionRow]:
    folders = sorted({path.parent for path in files if path.name in _PARTS})
    if not 0 < len(folders) <= MAX_ROWS:
        raise UnreadableFile(
            f"It needs from 1 to {MAX_ROWS:,} folders, each with a setup.ml and a query.txt."
        )
    parsed: Parsed[QuestionRow] = Parsed([], [], [])
    listed: dict[str, dict[str, str]] = defaultdict(dict)
    for name, facts in _listings(files, parsed):
        listed[name] |= facts
    names = Counter(folder.name for folder in folders)
    in_categories = len({folder.parent for folder in folders}) > 1
    for folder in folders:
        name = folder.name or root_name
        try:
            if names[folder.name] > 1:
                raise UnreadableFile(
                    "Another folder has the same name, and a folder's name is its question's id."
                )
            facts = {"category": folder.parent.name if in_categories else ""} | listed[name]
            parsed.rows.append(_row(folder, name, files, facts))
        except UnreadableFile as error:
            parsed.bad_rows.append(BadRow(f"folder {folder}", str(error)))
    return parsed


def _listings(files: Files, parsed: Parsed[QuestionRow]) -> Iterator[tuple[str, dict[str, str]]]:
    """What the CSV files say of each problem: its category, its proof and its time limit."""

    def build(fields: Fields) -> tuple[str, dict[str, str]]:
        return fields.required("id"), {name: text for name in _LISTING.fields if (text := fields.text(name))}

    for path in sorted(path for path in files if path.name not in _PARTS):
        try:
            records = read_records(path.name, files[path]() or b"", _LISTING, {})
            listing = collect(records, _LISTING, build, identity=lambda row: row[0], identity_name="id")
        except UnreadableFile as error:
            raise UnreadableFile(f"{path}: {error}") from None
        parsed.bad_rows.extend(BadRow(f"{path}, {row.place}", row.message) for row in listing.bad_rows)
        yield from listing.rows


def _row(folder: PurePosixPath, name: str, files: Files, facts: dict[str, str]) -> QuestionRow:
    def text(part: str) -> str:
        content = files[folder / part]() if folder / part in files else None
        if content is None:
            raise UnreadableFile(f"Its {part} is missing or damaged.")
        if len(content) > MAX_CELL_CHARACTERS:
            raise UnreadableFile(f"Its {part} is over the limit of {MAX_CELL_CHARACTERS:,} bytes.")
        return clean(read_text(content))

    return QuestionRow(
        place=f"folder {folder}",
        id=name,
        kind="hol-light",
        statement="Prove this goal in HOL Light.",
        title=name[:200],
        header=text("setup.ml"),
        formal_statement=text("query.txt"),
        answer=facts.get("answer") or (text("answer.txt") if folder / "answer.txt" in files else ""),
        time_limit=facts.get("time_limit", ""),
        tags=(facts["category"],) if facts["category"] else (),
        needs_no_proof=True,
    )
