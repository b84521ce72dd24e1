"""A scoresheet as JSON, in which releases keep it. A field added later needs a default."""

import json
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from evaluations.scores.sheet import Entry, Item, Round, Scoresheet, Tally


def dumps(sheet: Scoresheet) -> str:
    return json.dumps(sheet, default=_plain, sort_keys=True, separators=(",", ":"))


def _plain(part: Scoresheet | Round | Entry | Callable[[], object]) -> object:
    return part() if callable(part) else {field.name: getattr(part, field.name) for field in fields(part)}


def loads(text: str) -> Scoresheet:
    stored = json.loads(text)
    questions = {int(key): Item(*item) for key, item in stored["questions"].items()}
    return Scoresheet(
        dict(sorted(questions.items(), key=lambda pair: pair[1].number)),
        [Round(**stage | {"entries": list(map(_entry, stage["entries"]))}) for stage in stored["rounds"]],
    )


def _entry(stored: dict[str, Any]) -> Entry:
    cells = {int(key): Tally(counts) for key, counts in stored["cells"].items()}
    blocs = {int(key): list(map(tuple, own)) for key, own in stored["blocs"].items()}
    return replace(Entry(**stored), cells=cells, blocs=lambda: blocs)
