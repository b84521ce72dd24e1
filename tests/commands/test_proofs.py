"""Formal proofs through the command line, with real workers and checkers."""

import csv
import io
import json

import pytest

from tests.evaluations.proofs.conftest import PROOF, opinion
from tests.programs import required, wait_until
from tests.shared_data import shared_file

pytestmark = pytest.mark.slow


def test_s2n_bignum_benchs_layout_is_scored_by_category(site):
    required("HOL Light", "hol-light")
    goals = list(map(json.loads, shared_file("hol-light-goals.jsonl").read_text().splitlines()))[:20]
    rows = [
        (f"p{n}", "even" if n % 2 else "odd", f"`{goal['goal']}`", goal["proof"])
        for n, goal in enumerate(goals)
    ]
    rows += [
        ("false", "odd", "`double 1 = 3`", "CHEAT_TAC"),
        ("true", "odd", "`double 1 = 2`", "REWRITE_TAC[double] THEN ARITH_TAC"),
    ]
    for name, _, query, _ in rows:
        (folder := site.folder / "goals" / name).mkdir(parents=True)
        (folder / "setup.ml").write_text(
            "let double = new_definition `double n = n + n`;;" * ("double" in query)
        )
        (folder / "query.txt").write_text(query)
    for path, columns in ((site.folder / "goals/problems.csv", 3), (site.folder / "answers.csv", 4)):
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(
                row[:columns] for row in [("problem_id", "category", "query", "answer"), *rows]
            )
    site.run("project", "create", "p")
    site.run("import-questions", site.folder / "goals", "--project", "p", "--accept")
    site.run("import-attempts", site.folder / "answers.csv", "--project", "p", "--stage", "s", "--model", "m")
    (model,) = site.results()["stages"][0]["models"]
    assert (model["correct"], model["cheating"], model["undecided"]) == (21, 1, 0)
    site.run("export", "--project", "p", "--format", "results", "--out", site.folder / "out")
    table = csv.reader(io.StringIO((site.folder / "out/tables/1-s/subjects.csv").read_text("utf-8-sig")))
    assert [row[:3] for row in table][1:] == [["odd", "12", "91.6667"], ["even", "10", "100.0"]]


def test_proofs_wait_for_a_worker_on_the_checkers_queue(scaled_site):
    required("Lean", "lean")
    site, theorem = scaled_site, "theorem t (a b : Nat) : a + b = b + a"
    question = {
        "id": "q",
        "kind": "lean4",
        "statement": "Addition commutes.",
        "formal_statement": theorem,
        "answer": "by omega",
    }
    site.run("project", "create", "p")
    site.start("worker", "--queue", "calls")
    site.run("import-questions", site.write_lines("q.jsonl", [question]), "--project", "p", "--accept")
    wait_until(lambda: site.count("check", "state = 'reserved'"), "the check to be published")
    assert site.count("check", "state IN ('running', 'done')") == 0
    site.start("worker", "--queue", "checkers")
    attempts = [
        {"question": "q", "stage": "s", "model": "m", "run": run, "response": f"```lean\n{proof}\n```"}
        for run, proof in enumerate(("by omega", "by sorry", "rfl"), 1)
    ]
    site.run("import-attempts", site.write_lines("a.jsonl", attempts), "--project", "p")
    assert site.query("SELECT check_result FROM evaluations_attempt ORDER BY id") == [
        ("proved",),
        ("cheating",),
        ("failed",),
    ]
    assert json.loads(site.run("findings", "--project", "p", "--json").stdout) == []


def test_verifiers_that_are_chosen_late_are_asked_on_request(site, provider):
    provider.script = lambda seen: opinion(seen, "correct")
    question = {"id": "q", "kind": "proof", "statement": "Prove it.", "solution": "So."}
    attempt = {"question": "q", "stage": "s", "model": "m", "run": 1, "response": PROOF}
    address = ("--provider", "vllm", "--base-url", provider.base_url("openai-compatible"))
    site.run("project", "create", "p")
    site.run("import-questions", site.write_lines("q.jsonl", [question]), "--project", "p", "--accept")
    assert (
        "verifiers ask"
        in site.run("import-attempts", site.write_lines("a.jsonl", [attempt]), "--project", "p").stderr
    )
    site.run("model", "add", "v", *address, "--model-id", "v", "--price", "1,1")
    site.run("lineup", "--project", "p", "--budget", 10, "--verifier-models", "v", "--verifications", 2)
    assert provider.requests == []
    site.run("verifiers", "ask", "--project", "p", "--yes")
    assert (site.count("attempt", "outcome = 'correct'"), len(provider.requests)) == (1, 2)
