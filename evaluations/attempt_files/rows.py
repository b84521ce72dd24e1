"""The columns of a file of attempts, and the row that they make."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from problembook.tabular import Field, Fields, Parsed, Record, RowError, Schema, collect, read_records
from problembook.tabular.text import clean, excerpt, plain_name

_SCHEMA = Schema(
    Field("question", ("question id", "problem id", "sample id"), ("problem", "id"), exact=True),
    Field("stage", ("stage name",)),
    Field("model", ("model name",), ("model id",)),
    Field("run", ("run number", "epoch"), ("attempt", "trial")),
    Field("response", ("model response", "completion"), ("output", "model output")),
    Field("reasoning", ("reasoning content", "thinking")),
    Field("error", ("error message",)),
    Field("verdict"),
    Field("statement_hash"),
    Field("cut_off", ("truncated",)),
    Field("stop_reason", ("finish reason",)),
    Field("input_tokens", ("prompt tokens",)),
    Field("output_tokens", ("completion tokens",)),
    essential="question",
    label="question",
)
_VERDICTS = ("correct", "incorrect", "undecided")
_YES, _NO = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0")
_LIMIT_REACHED = (
    "length",
    "max_tokens",
    "max_output_tokens",
    "model_length",
    "model_context_window_exceeded",
)
# 12.0 is how data frames write 12. 12.000 is refused: it may mean twelve thousand.
_COUNT = re.compile(r"\d{1,10}(?:\.00?)?|\d(?:\.\d{1,20})?[eE]\+?0?\d")
_MAX_COUNT = 2**31 - 1


@dataclass(frozen=True)
class AttemptRow:
    place: str
    question: str
    stage: str
    model: str
    run: int
    response: str = ""
    reasoning: str = ""
    error: str = ""
    verdict: str = ""
    statement_hash: str = ""
    cut_off: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


def read_attempts(filename: str, content: bytes, *, stage: str = "") -> Parsed[AttemptRow]:
    """`stage` is used for rows that name none, and in place of an Inspect log's task name."""
    stage = clean(stage)

    def read_log(content: bytes, schema: Schema) -> Iterator[Record]:
        from evaluations.attempt_files.inspect_log import read_inspect_log  # loads Zstandard

        return read_inspect_log(content, stage)

    return collect(
        read_records(filename, content, _SCHEMA, {".eval": read_log}),
        _SCHEMA,
        partial(_build, stage),
        identity=lambda row: (row.question, row.stage, row.model, row.run),
        identity_name="question, stage, model and run",
    )


def _build(default_stage: str, fields: Fields) -> AttemptRow:
    error = fields.text("error")
    if error.lower() in ("false", "none", "null", "0", "n/a", "na", "nan", "-"):
        error = ""
    cut_off = _choice(fields, "cut_off", _YES + _NO, "true or false") in _YES
    row = AttemptRow(
        place=fields.place,
        question=fields.required("question"),
        stage=plain_name(fields.text("stage") or default_stage or fields.required("stage")),
        model=plain_name(fields.required("model")),
        run=_count("run", fields.required("run"), least=1),
        response=fields.text("response"),
        reasoning=fields.text("reasoning"),
        error=error,
        verdict=_choice(fields, "verdict", _VERDICTS, "correct, incorrect or undecided"),
        statement_hash=fields.text("statement_hash"),
        cut_off=cut_off or fields.text("stop_reason").lower() in _LIMIT_REACHED,
        input_tokens=_tokens(fields, "input_tokens"),
        output_tokens=_tokens(fields, "output_tokens"),
    )
    if "response" not in fields and not row.error and not row.cut_off:
        raise RowError(
            "It has neither a response nor an error. If the model gave none, leave the response empty."
        )
    return row


def _choice(fields: Fields, name: str, choices: tuple[str, ...], wanted: str) -> str:
    text = fields.text(name)
    if text and text.lower() not in choices:
        raise RowError(f"“{name}” is “{excerpt(text)}”. Write {wanted}, or leave it empty.")
    return text.lower()


def _tokens(fields: Fields, name: str) -> int | None:
    text = fields.text(name)
    return _count(name, text, least=0) if text else None


def _count(name: str, text: str, *, least: int) -> int:
    if _COUNT.fullmatch(text) and least <= (number := Decimal(text)) <= _MAX_COUNT and number % 1 == 0:
        return int(number)
    raise RowError(f"“{name}” is “{excerpt(text)}”. Write a whole number from {least} up, in digits alone.")
