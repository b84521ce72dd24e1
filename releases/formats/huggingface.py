"""A dataset repository for the Hugging Face Hub."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from releases.formats.book import LIST_FIELDS, Book
from releases.formats.citations import citation_file, without_gaps
from releases.formats.croissant import croissant
from releases.formats.datafiles import write_lines
from releases.formats.folders import sha256, write_checksums, write_text
from releases.formats.readme import readme

_DATA = "data/test.jsonl"
# From JSON Lines, mlcroissant reads texts like "007" and "1.10" as numbers. From JSON it does not.
_CROISSANT_DATA = "croissant/questions.json"
# The Hub refuses a card whose licence is not on its list.
_HUB_LICENCES = {"apache-2.0", "mit", "cc0-1.0"} | {
    f"cc-by{terms}-4.0" for terms in ("", "-sa", "-nc", "-nd", "-nc-sa", "-nc-nd")
}
_MEANINGS = {
    "id": "The question's permanent id",
    "kind": "answer (a final answer is asked for), proof (in prose), lean4, hol-light or coq",
    "statement": "The question, in Markdown with LaTeX",
    "macros": "LaTeX definitions that the texts use",
    "tags": "Subjects",
    "authors": "The question's authors",
    "title": "A short name, which can give the answer away",
    "answer": "The reference answer, or a formal proof",
    "answer_type": "How answers are compared; inferred from the answer if empty",
    "variables": "The values that the answer's variables take",
    "tolerance": "How far a numerical answer may be off",
    "also_accept": "Further forms of the answer that count as correct",
    "solution": "A worked solution, or the reference proof",
    "references": "Sources",
    "script": "The author's own check of the answer",
    "script_language": "The script's language; Python if empty",
    "header": "Imports and definitions for the formal statement",
    "formal_statement": "What a formal proof must prove",
    "time_limit": "The seconds that checking a formal proof may take",
    "subquestions": "Questions with a final answer that go with a proof",
    "subanswers": "The answers to the subquestions",
    "marking_guide": "How a proof is marked",
    "canary": "A marker by which to keep this text out of training data",
}


def write_huggingface(book: Book, folder: Path) -> None:
    fields = {field: _MEANINGS.get(field, field) for field in [*book.fields, "canary"]}
    write_lines(({**row, "canary": book.canary} for row in book.questions()), folder / _DATA)
    write_text(folder / _CROISSANT_DATA, _as_one_list(folder / _DATA))
    card = f"---\n{_yaml(_front_matter(book, fields))}---\n\n{readme(book, _usage(fields))}"
    metadata = croissant(book, fields, _CROISSANT_DATA, sha256(folder / _CROISSANT_DATA))
    write_text(folder / "README.md", [card])
    write_text(folder / "croissant.json", [json.dumps(metadata, ensure_ascii=False, indent=2), "\n"])
    write_text(folder / "CITATION.cff", [_yaml(citation_file(book))])
    write_checksums(folder)


def _as_one_list(json_lines: Path) -> Iterator[str]:
    yield "["
    with json_lines.open(encoding="utf-8") as lines:
        yield from ("," * bool(number) + line for number, line in enumerate(lines))
    yield "]\n"


def _yaml(content: dict[str, Any]) -> str:
    import yaml

    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False)


def _front_matter(book: Book, fields: dict[str, str]) -> dict[str, Any]:
    licence = book.licence.lower()
    # The types are declared, since a column of empty lists would be misjudged.
    features = [{"name": field, "list" if field in LIST_FIELDS else "dtype": "string"} for field in fields]
    return without_gaps(
        {
            "pretty_name": book.title,
            "license": licence if licence in _HUB_LICENCES else licence and "other",
            "license_name": "" if licence in _HUB_LICENCES else licence,
            "task_categories": ["question-answering"],
            "tags": ["math", "benchmark"],
            "configs": [{"config_name": "default", "data_files": [{"split": "test", "path": _DATA}]}],
            "dataset_info": {"features": features},
        }
    )


def _usage(fields: dict[str, str]) -> str:
    rows = "\n".join(f"| `{field}` | {meaning} |" for field, meaning in fields.items())
    return f"""\
## Use

```python
from datasets import load_dataset

questions = load_dataset("path/to/this/folder", split="test")  # Or its name on the Hub.
```

Show a solver the statement with the macros that it uses. Macros that only a solution uses can give the answer
away. Every value is a string or a list of strings.

| Field | Holds |
| --- | --- |
{rows}
"""
