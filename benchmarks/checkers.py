"""Time per check, warm and after a fresh load. Kinds named on the command line run alone."""

import json
import statistics
import sys
import time

from evaluations.checkers import KINDS, Checkers, Problem, Result
from tests.shared_data import FOLDER

HOL_LIGHT_TARGET = 200
RUNS = 20
SMALL = {
    "lean4": (Problem("lean4", "", "theorem t (a b : Nat) : a + b = b + a"), "by omega"),
    "hol-light": (Problem("hol-light", "", "!a b. a + b = b + a"), "ARITH_TAC"),
    "coq": (Problem("coq", "Require Import Lia.", "Theorem t (a b : nat) : a + b = b + a."), "lia."),
}


def seconds_to_prove(checkers: Checkers, problem: Problem, proof: str) -> float:
    start = time.perf_counter()
    check = checkers.check(problem, proof)
    if check.result != Result.PROVED:
        raise SystemExit(f"{problem.formal_statement}: {check.result}. {check.message}")
    return time.perf_counter() - start


def published_proofs() -> list[tuple[Problem, str]]:
    path = FOLDER / "hol-light-goals.jsonl"
    if not path.exists():
        print(f"Without ../shared/data/{path.name}, only a small proof is timed.")
        return []
    rows = map(json.loads, path.read_text().splitlines())
    return [(Problem("hol-light", "", row["goal"], seconds=600), row["proof"]) for row in rows]


def measure(kind: str) -> float:
    """The smallest ratio of a fresh load to a mean check."""
    work = {"a small proof": [SMALL[kind]] * RUNS}
    if kind == "hol-light" and (published := published_proofs()):
        work[f"{len(published)} published proofs"] = published
    ratios = []
    with Checkers() as checkers:
        fresh = seconds_to_prove(checkers, *SMALL[kind])
        print(f"{kind}: the first check, with loading and the self-test, {fresh:.1f} s")
        for name, proofs in work.items():
            times = [seconds_to_prove(checkers, *proof) for proof in proofs]
            mean, median = statistics.mean(times), statistics.median(times)
            ratios.append(fresh / mean)
            print(f"  {name}: mean {mean * 1000:.0f} ms, median {median * 1000:.0f} ms, {ratios[-1]:,.0f} x")
        time.sleep(5)
        print(f"  a small proof after a pause: {seconds_to_prove(checkers, *SMALL[kind]) * 1000:.0f} ms")
    return min(ratios)


def main() -> None:
    ratios = {kind: measure(kind) for kind in sys.argv[1:] or KINDS}
    if ratios.get("hol-light", HOL_LIGHT_TARGET) < HOL_LIGHT_TARGET:
        raise SystemExit(f"HOL Light missed the target of {HOL_LIGHT_TARGET} x.")


if __name__ == "__main__":
    main()
