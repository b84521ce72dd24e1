import json

import pytest

from evaluations.attempt_files import AttemptRow, read_attempts

SLOT = {"question": "007", "stage": "one", "model": "m", "run": 1}


def attempt(line, run, **fields):
    return AttemptRow(f"line {line} (007)", "007", "one", "m", run, **fields)


def read(*changes, stage=""):
    lines = (json.dumps(SLOT | change) for change in changes)
    return read_attempts("a.jsonl", "\n".join(lines).encode(), stage=stage)


def test_a_filled_in_prompt_pack():
    content = (
        b"Question ID;Model;Run;prompt;Response;Error;Verdict;statement_hash;finish_reason;output_tokens\n"
        b"007;m;1;Solve;4, 5;;Correct;ab;stop;12.0\n"
        b"007;m;2;Solve;;;;;length;\n"
        b"007;m;3;Solve;;timed out;;;;0\n"
    )
    parsed = read_attempts("a.csv", content, stage="one")
    assert parsed.rows == [
        attempt(2, 1, response="4, 5", verdict="correct", statement_hash="ab", output_tokens=12),
        attempt(3, 2, cut_off=True),
        attempt(4, 3, error="timed out", output_tokens=0),
    ]
    assert (parsed.bad_rows, parsed.ignored_columns) == ([], ["prompt"])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"response": ""}, {}),
        ({"response": "x", "error": False, "id": "request-1"}, {"response": "x"}),
        ({"error": "down"}, {"error": "down"}),
        ({"response": None, "cut_off": True, "reasoning": "hm"}, {"cut_off": True, "reasoning": "hm"}),
    ],
)
def test_valid_rows(change, expected):
    assert read(change).rows == [attempt(1, 1, **expected)]


def test_the_given_stage_only_fills_gaps():
    parsed = read({"response": ""}, {"response": "", "stage": ""}, stage="two")
    assert [row.stage for row in parsed.rows] == ["one", "two"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"response": None}, "neither a response nor an error"),
        ({"response": None, "error": ""}, "neither a response nor an error"),
        ({"response": "\boxed{1}"}, r"has \boxed with one backslash"),
        ({"stage": None}, "stage is missing"),
        ({"model": ""}, "model is missing"),
        ({"run": None}, "run is missing"),
        ({"run": 0}, "from 1 up"),
        ({"run": 1.5}, "whole number"),
        ({"run": 2**31}, "whole number"),
        ({"input_tokens": "4.000"}, "“input_tokens” is “4.000”"),
        ({"verdict": "right"}, "correct, incorrect or undecided"),
        ({"cut_off": "partly"}, "true or false"),
    ],
)
def test_a_bad_row_is_named_and_the_next_is_read(change, cause):
    parsed = read({"response": "x"} | change, {"response": "y", "run": 2})
    assert [row.response for row in parsed.rows] == ["y"]
    assert [row.place for row in parsed.bad_rows] == ["line 1 (007)"]
    assert cause in parsed.bad_rows[0].message


def test_a_slot_is_filled_once_however_its_model_is_spelled():
    parsed = read(
        {"response": "", "model": "Modèle 1"}, {"response": "", "model": "Mode\u0300le\xa01", "run": "1.0"}
    )
    assert [row.message for row in parsed.bad_rows] == [
        "It repeats the question, stage, model and run of line 1."
    ]
