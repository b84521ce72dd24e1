"""Reads a file of labelled proofs. Plain Python."""

import re
from dataclasses import dataclass
from functools import partial

from evaluations.proofs.steps import MAX_STEPS, steps_of
from problembook.tabular import Field, Fields, Parsed, RowError, Schema, UnreadableFile, collect, read_records
from problembook.tabular.text import excerpt
from questions.files.list_cells import split_answers

MAX_POINTS, PASS_MARK = 7, 5
MAX_PROOF_CHARACTERS = 500_000
_SCHEMA = Schema(
    Field("id", ("proof id",), ("problem id",), exact=True),
    Field("statement", ("problem", "question", "problem statement")),
    Field("proof", ("response", "model response"), ("solution",)),
    Field("steps", many=True),
    Field("label", ("verdict", "correct", "is correct")),
    Field("points", ("score",)),
    Field("first_wrong_step", ("first error", "first fatal step")),
    Field("recoverable_steps", many=True),
    Field("comment", ("reason", "feedback")),
    Field("reference", ("reference proof", "reference solution")),
    Field("marking_guide", ("grading guidelines", "rubric")),
    Field("model", ("model name",)),
    Field("labelled_by"),
    essential="statement",
    label="id",
)
_UNLABELLED = "It has no label or points. Give one, or choose a label for such rows (--label)."
_LABELS = dict.fromkeys(("correct", "true", "yes", "1"), True) | dict.fromkeys(
    ("incorrect", "false", "no", "0"), False
)


@dataclass(frozen=True)
class LabelRow:
    place: str
    label: str
    statement: str
    steps: list[str]
    correct: bool
    points: float | None
    first_wrong_step: int | None
    recoverable_steps: list[int]
    comment: str
    reference: str
    marking_guide: str
    written_by: str
    labelled_by: str


def read_labels(filename: str, content: bytes, *, otherwise: str = "") -> Parsed[LabelRow]:
    """`otherwise` is the label of rows that have neither one nor points."""
    records = read_records(filename, content, _SCHEMA, {})
    parsed = collect(
        records, _SCHEMA, partial(_build, otherwise), identity=lambda row: row.label, identity_name="id"
    )
    if not parsed.rows and {row.message for row in parsed.bad_rows} == {_UNLABELLED}:
        raise UnreadableFile(
            "No row has a label or points. If the proofs are all correct, as reference proofs are, choose "
            "that for rows with no label (--label correct)."
        )
    return parsed


def _build(otherwise: str, fields: Fields) -> LabelRow:
    if len(fields.text("steps") or fields.text("proof")) > MAX_PROOF_CHARACTERS:
        raise RowError(f"The proof is longer than {MAX_PROOF_CHARACTERS:,} characters.")
    steps = fields.items("steps", split_answers) or steps_of(fields.required("proof"))
    if not 0 < len(steps) <= MAX_STEPS:
        raise RowError(f"A proof has from 1 to {MAX_STEPS} steps.")
    points = _points(fields.text("points"))
    stated = fields.text("label").lower() or (
        otherwise if points is None else str(points >= PASS_MARK).lower()
    )
    if not stated:
        raise RowError(_UNLABELLED)
    if stated not in _LABELS:
        raise RowError(f"Its label is “{excerpt(stated)}”. Write correct or incorrect, or give its points.")
    first = [_step(text, steps) for text in fields.items("first_wrong_step") if text.lower() != "none"]
    if first and _LABELS[stated]:
        raise RowError("It is labelled correct, but has a first wrong step.")
    recoverable = fields.items("recoverable_steps", lambda cell: re.split(r"[][,;\s]+", cell))
    return LabelRow(
        fields.place,
        fields.text("id")[:200],
        fields.required("statement"),
        steps,
        _LABELS[stated],
        points,
        first[0] if first else None,
        [_step(text, steps) for text in recoverable],
        *map(fields.text, ("comment", "reference", "marking_guide")),
        *(fields.text(name)[:200] for name in ("model", "labelled_by")),
    )


def _points(text: str) -> float | None:
    if text and not (re.fullmatch(r"[0-9](\.[0-9]{1,20})?", text) and float(text) <= MAX_POINTS):
        raise RowError(f"“points” is “{excerpt(text)}”. Write a number from 0 to {MAX_POINTS}.")
    return float(text) if text else None


def _step(text: str, steps: list[str]) -> int:
    if not (re.fullmatch(r"[0-9]{1,4}(\.0)?", text) and 1 <= float(text) <= len(steps)):
        raise RowError(
            f"“{excerpt(text)}” is no step of this proof. Its steps are numbered from 1 to {len(steps)}."
        )
    return int(float(text))
