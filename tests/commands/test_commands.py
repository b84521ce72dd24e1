"""The command line, as organisers script against it."""

import json
import subprocess
import sys

import pytest

from tests.installation import square_asked_for, stage_arguments
from tests.standin import Answer, Failure
from tests.workshop import boxed, vote


def test_from_import_to_export(site, provider):
    provider.script = lambda seen: boxed(min(square_asked_for(seen), 4))
    site.prepare(provider, questions=5)
    declined = site.run(*stage_arguments(runs=2)[:-1], typing="n\n", fails=True)
    assert "10 new calls" in declined.stderr
    assert (provider.requests, site.count("stage")) == ([], 0)

    assert site.run(*stage_arguments(runs=2)[:-1], typing="y\n").stdout == ""
    site.run(*stage_arguments(runs=2))
    assert len(provider.requests) == 10
    site.run(*stage_arguments(stage="again"), "--only-unsolved")
    results = site.results()
    counted = [
        [model[name] for name in ("runs", "answered", "correct", "solved")]
        for stage in results["stages"]
        for model in stage["models"]
    ]
    assert (results["questions"], counted) == (5, [[10, 10, 6, 3], [2, 2, 0, 0]])
    assert "Unsolved after this stage: 2" in site.run("results", "--project", "p").stdout

    provider.script = lambda seen: Answer('{"findings": [{"kind": "guessable", "message": "A square."}]}')
    site.run("lineup", "--project", "p", "--budget", 100, "--review-models", "m")
    site.run("review", "--project", "p")
    findings = json.loads(site.run("findings", "--project", "p", "--json").stdout)
    guessable = sorted((f["question"], f["status"]) for f in findings if f["kind"] == "guessable")
    assert guessable == [(f"q{n}", "open") for n in range(5)]

    out = site.folder / "out.jsonl"
    assert "left out" in site.run("export", "--project", "p", "--format", "jsonl", "--out", out).stderr
    assert [set(json.loads(line)) & {"id", "answer"} for line in out.read_text().splitlines()] == [{"id"}] * 5


def test_run_names_what_stopped_it_and_the_same_command_resumes(site, provider):
    provider.script = lambda seen: Failure("no-credit")
    site.prepare(provider, questions=3)
    assert "m is paused" in site.run(*stage_arguments(), fails=True).stderr
    provider.script = lambda seen: boxed("0", input_tokens=10, output_tokens=999)
    assert "the stage's budget" in site.run(*stage_arguments(budget=2.5), fails=True).stderr
    assert "3 of 3 finished (0 cut off), for $3.00" in site.run(*stage_arguments(budget=5)).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("results --project nowhere", "There is no project 'nowhere'"),
        ("project create a/b", "slug: Enter a valid"),
        ("model add m --provider openai-compatible --model-id m --price 1,2", "Give the server's address"),
        ("model add m --provider openai --model-id m --api-key-env sk-123", "not the key"),
    ],
)
def test_a_failure_is_one_message(site, arguments, message):
    result = site.run(*arguments.split(), fails=True)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr


def test_grade_loads_no_django(tmp_path):
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text(json.dumps({"id": "a", "reference": "2^{-100}", "response": "\\boxed{2^{-101}}"}))
    program = "import sys; from problembook.cli import main; main(); sys.exit('django' in sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", program, "grade", pairs], capture_output=True, text=True, check=True
    )
    assert json.loads(result.stdout)["verdict"] == "incorrect"


def test_run_names_a_stuck_judge_and_the_same_command_resumes_it(site, provider):
    def respond(judge):
        return lambda seen: (
            judge(seen) if "BEGIN CANDIDATE" in seen.prompt else Answer("It is a subtle matter.")
        )

    provider.script = respond(lambda seen: Failure("bad-key"))
    site.prepare(provider, questions=1)
    site.run("lineup", "--project", "p", "--budget", 100, "--judge-models", "m")
    assert "m is paused" in site.run(*stage_arguments(), fails=True).stderr
    provider.script = respond(lambda seen: vote(seen, "incorrect"))
    site.run(*stage_arguments())
    assert site.count("attempt", "outcome = 'incorrect'") == 1
