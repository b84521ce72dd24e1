"""`problembook grade FILE`: grade JSON Lines of references and responses, with no database."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from questions.answers import AnswerOptions, grade

_TEXT_FIELDS = ("reference", "response", "question", "answer_type", "variables", "tolerance")


class _NumberText(str):
    """A JSON number, digit for digit."""


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="problembook grade",
        description="Grade responses against reference answers, and print one JSON line for each.",
        epilog="A row has reference and response; optionally id, question, answer_type, variables, "
        "tolerance and also_accept.",
    )
    parser.add_argument("file", metavar="FILE", help="a JSON Lines file, or - for standard input")
    name = parser.parse_args(argv).file
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        rows = list(_read_rows(data.decode(json.detect_encoding(data))))
    except OSError as error:
        return _fail(f"cannot read {name}: {error.strerror}.")
    except UnicodeDecodeError:
        return _fail(f"{name} is not UTF-8 text. Save it as UTF-8 and try again.")
    except ValueError as error:
        return _fail(f"{name}, {error}")
    if not rows:
        print(f"problembook grade: {name} has no rows.", file=sys.stderr)
    try:
        for identifier, row, options in rows:
            result = grade(row["reference"], row["response"], options, question=row["question"])
            verdict = json.dumps({"verdict": result.outcome, "reason": result.reason})
            print(f'{{"id": {identifier}, {verdict[1:]}')
        sys.stdout.flush()
    except OSError as error:
        sys.stdout = None  # Or Python would fail again, flushing it at exit.
        return _fail(f"cannot write the verdicts: {error.strerror}.")
    return 0


def _fail(message: str) -> int:
    print(f"problembook grade: {message}", file=sys.stderr)
    return 1


def _read_rows(text: str) -> Iterator[tuple[str, dict[str, str], AnswerOptions]]:
    """Yield each row's id (as JSON), text fields and options."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line, parse_int=_NumberText, parse_float=_NumberText, parse_constant=_NumberText)
            fields = _text_fields(row)
            yield _identifier(row.get("id"), number), fields, _options(fields, row.get("also_accept") or [])
        except (json.JSONDecodeError, RecursionError) as error:
            problem = getattr(error, "msg", "nested too deeply")
            raise ValueError(
                f"line {number}: not valid JSON ({problem}). Give one object a line; double each backslash."
            ) from None
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None


def _text_fields(row: Any) -> dict[str, str]:
    if not isinstance(row, dict):
        raise ValueError('expected one object a line, with "reference" and "response".')
    for name in _TEXT_FIELDS:
        if name in ("reference", "response") and name not in row:
            raise ValueError(f'"{name}" is missing.')
        if not isinstance(row.get(name), str | None):
            raise ValueError(f'"{name}" must be text.')
    fields = {name: str(row.get(name) or "") for name in _TEXT_FIELDS}
    if not fields["reference"].strip():
        raise ValueError('"reference" is empty.')
    return fields


def _options(fields: dict[str, str], also_accept: Any) -> AnswerOptions:
    if not isinstance(also_accept, list) or not all(isinstance(form, str) for form in also_accept):
        raise ValueError('"also_accept" must be a list of answers.')
    answer_type = fields["answer_type"].strip().lower()
    return AnswerOptions(answer_type, fields["variables"], fields["tolerance"], tuple(also_accept))


def _identifier(value: Any, line: int) -> str:
    if value is None:
        return str(line)
    if not isinstance(value, str):
        raise ValueError('"id" must be text or a number.')
    return value if isinstance(value, _NumberText) and value[-1].isdigit() else json.dumps(value)
