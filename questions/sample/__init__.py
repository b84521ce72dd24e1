"""Twelve questions to try the platform on, with answers for simulated models to give."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class SampleQuestion:
    id: str
    title: str
    statement: str
    answer: str
    solution: str
    references: str
    tags: tuple[str, ...]
    equivalent_answers: tuple[str, ...]  # the right answer, written differently
    wrong_answers: tuple[str, ...]  # plausible mistakes
    difficulty: int  # 1 (simulated models mostly solve it) to 5 (never)


@cache
def sample_questions() -> tuple[SampleQuestion, ...]:
    tables = tomllib.loads(files(__name__).joinpath("questions.toml").read_text(encoding="utf-8"))
    return tuple(
        SampleQuestion(**{name: _frozen(value) for name, value in table.items()})
        for table in tables["question"]
    )


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(value)
    return value.strip() if isinstance(value, str) else value
