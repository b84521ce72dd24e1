import json
import os
import subprocess
import sys

import pytest

from evaluations.solver_prompts import SOLVER_TEMPLATE, solver_prompt
from problembook.errors import Refusal
from questions.models import WorkingCopy
from questions.revisions import posed, reference
from tests.releases.formats.books import CANARY, PROOF_QUESTIONS, book, export
from tests.standin import Answer, StandIn

WITH_MACROS = {
    "statement": "% The answer is a half.\nWhat is $1/2$ in $\\Q$?",
    "macros": "\\newcommand{\\Q}{\\mathbb{Q}}\n\\newcommand{\\half}{\\frac{1}{2}}",
    "answer": r"\half",
}
CASES = [
    (WITH_MACROS, Answer(r"\boxed{0.5}"), "correct"),
    ({"statement": "Roots?", "answer": "1, 2", "answer_type": "set"}, Answer(r"\boxed{2, 1}"), "correct"),
    ({"statement": "Either?", "answer": "3", "also_accept": ["4"]}, Answer(r"\boxed{4}"), "correct"),
    ({"statement": "Seven?", "answer": "7"}, Answer(r"\boxed{8}"), "incorrect"),
    ({"statement": "Nine?", "answer": "9"}, Answer(r"\boxed{9}", stop="cut-off"), "incorrect"),
    (
        {"statement": "Which?", "answer": "A torus", "answer_type": "judge"},
        Answer(r"\boxed{S^1}"),
        "undecided",
    ),
]


def samples(folder):
    return [json.loads(line) for line in (folder / "samples.jsonl").read_text(encoding="utf-8").splitlines()]


def test_a_sample_has_the_prompt_and_reference_of_a_stage(tmp_path, monkeypatch):
    monkeypatch.setattr(WorkingCopy, "shared_macros", "")
    text = WorkingCopy(**WITH_MACROS)
    (sample,) = samples(export("inspect", book([WITH_MACROS]), tmp_path))
    assert sample["input"] == solver_prompt(SOLVER_TEMPLATE, posed(text))
    assert "half" not in sample["input"]
    assert sample["target"] == reference(text)
    assert sample["metadata"]["canary"] == CANARY


def test_proof_questions_are_left_out_and_counted(tmp_path):
    folder = export("inspect", book([WITH_MACROS, *PROOF_QUESTIONS]), tmp_path)
    assert [sample["id"] for sample in samples(folder)] == ["Q1"]
    assert "left out: 2 of 3" in (folder / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("unfit", "reason"),
    [(book(PROOF_QUESTIONS), "none of these"), (book(with_answers=False), "needs the answers")],
)
def test_a_book_with_nothing_to_grade_is_refused(unfit, reason, tmp_path):
    with pytest.raises(Refusal, match=reason):
        export("inspect", unfit, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_inspect_gets_the_score_of_our_grader(tmp_path):
    logs = pytest.importorskip("inspect_ai.log")
    folder = export("inspect", book([question for question, _, _ in CASES]), tmp_path)
    replies = {sample["input"]: reply for sample, (_, reply, _) in zip(samples(folder), CASES, strict=True)}
    with StandIn(lambda seen: replies[seen.prompt]) as server:
        settings = {"STANDIN_BASE_URL": server.base_url("openai-compatible"), "STANDIN_API_KEY": "key"}
        command = "-m inspect_ai eval task.py --model openai-api/standin/solver --epochs 2 --display none"
        environment = (
            os.environ | settings | {"XDG_DATA_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
        )
        subprocess.run(
            [sys.executable, *command.split()], cwd=folder, env=environment, check=True, timeout=120
        )
    log = logs.read_eval_log(next((folder / "logs").glob("*.eval")))
    assert (log.status, log.eval.task) == ("success", "spring-workshop")
    assert [sample.scores["final_answer"].value for sample in log.samples if sample.epoch == 1] == [
        {"correct": outcome == "correct", "undecided": outcome == "undecided"} for _, _, outcome in CASES
    ]
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert means == pytest.approx({"correct": 3 / 6, "undecided": 1 / 6})
