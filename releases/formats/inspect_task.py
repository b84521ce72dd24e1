"""A task for Inspect AI that asks and grades as a stage does."""

from collections.abc import Iterator
from pathlib import Path

from evaluations.solver_prompts import solver_prompt
from problembook.errors import Refusal
from problembook.markup.preambles import as_shown, definitions_used, expand_macros
from questions.answers import GRADER_VERSION
from releases.formats.book import Book, Row
from releases.formats.datafiles import write_lines
from releases.formats.folders import template, write_checksums, write_text
from releases.formats.readme import readme

_OPTIONS = ("answer_type", "variables", "tolerance", "also_accept")


def write_inspect(book: Book, folder: Path) -> None:
    if not book.with_answers:
        raise Refusal("An Inspect task needs the answers. Export it with them.")
    kept = sum(1 for _ in _with_final_answers(book))
    if not kept:
        raise Refusal("An Inspect task grades final answers, and none of these questions has one.")
    write_lines((_sample(book, row) for row in _with_final_answers(book)), folder / "samples.jsonl")
    constants = {"name": repr(book.name), "version": repr(book.version or book.date.isoformat())}
    write_text(folder / "task.py", [template("task.py.in").substitute(constants)])
    left_out = (
        f"Proof questions cannot be graded here, and are left out: {book.size - kept:,} of {book.size:,}."
    )
    usage = template("inspect.md").substitute(grader=GRADER_VERSION, left_out=left_out * (kept < book.size))
    write_text(folder / "README.md", [readme(book, usage)])
    write_checksums(folder)


def _with_final_answers(book: Book) -> Iterator[Row]:
    return (row for row in book.questions() if row["kind"] == "answer")


def _sample(book: Book, row: Row) -> Row:
    statement = as_shown(row["statement"])
    posed = f"{definitions_used(statement, row['macros'])}\n\n{statement}".strip()
    return {
        "id": row["id"],
        "input": solver_prompt(book.prompt, posed),
        "target": expand_macros(row["answer"], row["macros"]),
        "metadata": {
            "statement": row["statement"],
            "options": {name: row[name] for name in _OPTIONS},
            "tags": row["tags"],
            "canary": book.canary,
        },
    }
