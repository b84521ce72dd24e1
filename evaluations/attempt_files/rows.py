"""The columns of a file of attempts, and the row that they make."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from problembook.money import parse_dollars
from problembook.tabular import Field, Fields, Parsed, Record, RowError, Schema, collect, read_records
from problembook.tabular.text import clean, excerpt, plain_name

# What an export adds, so that importing it gives the same results.
_EXPORTED = (
    *("attempt_id", "counted", "only_unsolved", "stage_release", "refused", "contaminated", "cost_usd"),
    *("model_id", "effort", "token_limit", "model_weights", "model_parameters", "stage_tools", "stage_turns"),
    "provider",
)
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
    Field("query"),
    Field("answer"),
    *map(Field, _EXPORTED),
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
    goal: str = ""  # The formal statement that the response was written for.
    cut_off: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: int | None = None
    refused: bool = False
    contaminated: bool = False
    uncounted: str = ""  # The id of an attempt that stands for no run, such as a screening.
    only_unsolved: bool = False
    release: str = ""
    tools: tuple[str, ...] = ()
    turns: int | None = None
    provider: str = ""
    model_id: str = ""
    effort: str = ""
    token_limit: int | None = None
    weights: str = ""
    parameters: str = ""


def read_attempts(
    filename: str, content: bytes, *, stage: str = "", model: str = "", run: int = 1
) -> Parsed[AttemptRow]:
    """`stage` is used for rows that name none, and in place of an Inspect log's task name.

    With `model`, rows need name neither a model nor a run.
    """
    stage = clean(stage)

    def read_log(content: bytes, schema: Schema) -> Iterator[Record]:
        from evaluations.attempt_files.inspect_log import read_inspect_log  # loads Zstandard

        return read_inspect_log(content, stage)

    return collect(
        read_records(filename, content, _SCHEMA, {".eval": read_log}),
        _SCHEMA,
        partial(_build, {"stage": stage} | ({"model": clean(model), "run": str(run)} if model else {})),
        identity=lambda row: (row.question, row.stage, row.model, row.run, row.uncounted),
        identity_name="question, stage, model and run",
    )


def _build(defaults: dict[str, str], fields: Fields) -> AttemptRow:
    def required(name: str) -> str:
        return fields.text(name) or defaults.get(name) or fields.required(name)

    # Elsewhere a column named "answer" may be the reference. Beside "query" it is s2n-bignum-bench's proof.
    said = "answer" if "query" in fields and "response" not in fields else "response"
    error = fields.text("error")
    if error.lower() in ("false", "none", "null", "0", "n/a", "na", "nan", "-"):
        error = ""
    row = AttemptRow(
        place=fields.place,
        question=fields.required("question"),
        stage=plain_name(required("stage")),
        model=plain_name(required("model")),
        run=_count("run", required("run"), least=1),
        response=fields.text(said),
        reasoning=fields.text("reasoning"),
        error=error,
        verdict=_choice(fields, "verdict", _VERDICTS, "correct, incorrect or undecided"),
        statement_hash=fields.text("statement_hash"),
        goal=fields.text("query"),
        cut_off=_flag(fields, "cut_off") or fields.text("stop_reason").lower() in _LIMIT_REACHED,
        input_tokens=_tokens(fields, "input_tokens"),
        output_tokens=_tokens(fields, "output_tokens"),
        cost=_dollars(fields.text("cost_usd")),
        refused=_flag(fields, "refused"),
        contaminated=_flag(fields, "contaminated"),
        uncounted="" if _flag(fields, "counted", default=True) else fields.text("attempt_id") or fields.place,
        only_unsolved=_flag(fields, "only_unsolved"),
        release=fields.text("stage_release")[:40],
        tools=tuple(fields.text("stage_tools").split()),
        turns=_tokens(fields, "stage_turns"),
        provider=fields.text("provider").lower(),
        model_id=fields.text("model_id")[:200],
        effort=fields.text("effort")[:20],
        token_limit=_tokens(fields, "token_limit"),
        weights=_choice(fields, "model_weights", ("open", "proprietary"), "open or proprietary"),
        parameters=fields.text("model_parameters"),
    )
    if said not in fields and not row.error and not row.cut_off:
        raise RowError(
            "It has neither a response nor an error. If the model gave none, leave the response empty."
        )
    return row


def _choice(fields: Fields, name: str, choices: tuple[str, ...], wanted: str) -> str:
    text = fields.text(name)
    if text and text.lower() not in choices:
        raise RowError(f"“{name}” is “{excerpt(text)}”. Write {wanted}, or leave it empty.")
    return text.lower()


def _flag(fields: Fields, name: str, *, default: bool = False) -> bool:
    text = _choice(fields, name, _YES + _NO, "true or false")
    return text in _YES if text else default


def _dollars(text: str) -> int | None:
    try:
        return parse_dollars(text) if text else None
    except ValueError as error:
        raise RowError(f"“cost_usd” is “{excerpt(text)}”. {error}") from None


def _tokens(fields: Fields, name: str) -> int | None:
    text = fields.text(name)
    return _count(name, text, least=0) if text else None


def _count(name: str, text: str, *, least: int) -> int:
    if _COUNT.fullmatch(text) and least <= (number := Decimal(text)) <= _MAX_COUNT and number % 1 == 0:
        return int(number)
    raise RowError(f"“{name}” is “{excerpt(text)}”. Write a whole number from {least} up, in digits alone.")
