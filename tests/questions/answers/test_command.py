import io
import json
import subprocess
import sys

import pytest

from questions.answers.command import main


def run(tmp_path, capsys, content):
    path = tmp_path / "pairs.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    status = main([str(path)])
    captured = capsys.readouterr()
    return status, [json.loads(line) for line in captured.out.splitlines()], captured.err


def test_a_line_for_each_row_in_order(tmp_path, capsys):
    rows = [
        {"id": "a", "reference": "1/2", "response": r"\boxed{0.5}"},
        {"id": 7, "reference": "1, 2", "response": "2, 1", "answer_type": "tuple"},
        {"reference": "1/3", "response": "The answer is 0.33.", "question": None},
        {"reference": "1/3", "response": "0.33", "tolerance": 0.01},
        {"reference": "1", "response": None},
    ]
    status, lines, errors = run(tmp_path, capsys, "\ufeff" + "\r\n".join(map(json.dumps, rows)) + "\n\n")
    assert (status, errors) == (0, "")
    assert [(line["id"], line["verdict"]) for line in lines] == [
        ("a", "correct"),
        (7, "incorrect"),
        (3, "undecided"),
        (4, "correct"),
        (5, "incorrect"),
    ]
    assert all(list(line) == ["id", "verdict", "reason"] for line in lines)


def test_numbers_stay_text(tmp_path, capsys):
    rows = '{"reference": 0.10000000000000000001, "response": "1/10 + 10^{-20}"}\n'
    rows += f'{{"reference": 1{"0" * 5000}, "response": "10^{{5000}}"}}'
    assert [line["verdict"] for line in run(tmp_path, capsys, rows)[1]] == ["correct", "correct"]


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"reference": "2", "response": "1+1"}')))
    assert main(["-"]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "correct"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"reference": "1"', "line 2: not valid JSON"),
        ("[" * 100_000, "line 2: not valid JSON"),
        ("[]", "line 2: expected one object a line"),
        ('{"reference": "1"}', 'line 2: "response" is missing'),
        ('{"reference": "", "response": "1"}', 'line 2: "reference" is empty'),
        ('{"reference": [1], "response": "1"}', 'line 2: "reference" must be text'),
        ('{"reference": "1", "response": "1", "answer_type": "x"}', "line 2: “x” is not an answer type"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_row_gives_one_message_and_no_verdicts(tmp_path, capsys, row, message):
    status, lines, errors = run(tmp_path, capsys, '{"reference": "1", "response": "1"}\n' + row)
    assert (status, lines, errors.count("\n")) == (1, [], 1)
    assert message in errors


def test_unreadable_file(tmp_path, capsys):
    assert "not UTF-8" in run(tmp_path, capsys, b'{"reference": "\xe9"}')[2]
    assert main([str(tmp_path / "absent")]) == 1
    assert "No such file" in capsys.readouterr().err


def test_importing_loads_neither_flint_nor_django():
    program = (
        "import sys, questions.answers.command; sys.exit('flint' in sys.modules or 'django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
