"""The answer grader beside Math-Verify, on labelled pairs: `python -m benchmarks.grading`."""

import argparse
import json
import logging
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import math_verify

from questions.answers import Outcome, grade

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PEER_CAP_SECONDS = 1

Pair = dict[str, Any]
Grader = Callable[[Pair], Outcome]


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    right_rejected: int = 0
    wrong_accepted: int = 0
    undecided: int = 0
    seconds: float = 0

    def count(self, grader: Grader, pair: Pair, cap: float = float("inf")) -> None:
        started = time.process_time()
        outcome = grader(pair)
        self.seconds += min(time.process_time() - started, cap)
        self.right += pair["correct"]
        self.wrong += not pair["correct"]
        self.right_rejected += pair["correct"] and outcome is Outcome.INCORRECT
        self.wrong_accepted += not pair["correct"] and outcome is Outcome.CORRECT
        self.undecided += outcome is Outcome.UNDECIDED

    def row(self, name: str) -> str:
        total = self.right + self.wrong
        cells = [
            _share(self.wrong_accepted, self.wrong),
            _share(self.right_rejected, self.right),
            _share(total - self.undecided, total),
            f"{self.seconds:.3f} s",
        ]
        return f"| {name} | {' | '.join(cells)} |"


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def problembook(pair: Pair) -> Outcome:
    return grade(pair["reference"], pair["response"], question=pair.get("question") or "").outcome


def peer(pair: Pair) -> Outcome:
    response = _delimited(pair["response"]) if pair["form"] == "bare" else pair["response"]
    gold, answer = (
        math_verify.parse(text, parsing_timeout=PEER_CAP_SECONDS)
        for text in (_delimited(pair["reference"]), response)
    )
    is_equal = math_verify.verify(gold, answer, timeout_seconds=PEER_CAP_SECONDS)
    return Outcome.CORRECT if is_equal else Outcome.INCORRECT


def _delimited(answer: str) -> str:
    """Math-Verify reads LaTeX only between delimiters or in a box."""
    return answer if "$" in answer or "\\boxed" in answer else f"${answer}$"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("answer-pairs-*.jsonl")))
    files = parser.parse_args().files
    if not files:
        sys.exit("Skipped: needs ../shared/data/answer-pairs-*.jsonl.")
    logging.disable()  # The peer logs each of its time-outs.
    warm_up = {"reference": r"\frac{x}{\sqrt2}", "response": r"\boxed{\sin x}", "form": "full"}
    problembook(warm_up)
    peer(warm_up)
    for file in files:
        lines = file.read_text(encoding="utf-8").split("\n")
        pairs = [pair for pair in map(json.loads, filter(None, lines)) if not pair.get("disputed")]
        ours, theirs = Tally(), Tally()
        for pair in pairs:
            ours.count(problembook, pair)
        for pair in pairs:
            theirs.count(peer, pair, PEER_CAP_SECONDS)
        print(f"\n| {file.stem} | Wrong accepted | Right rejected | Decided | CPU time |\n{'| --- ' * 5}|")
        print(ours.row("Problembook"), theirs.row(f"Math-Verify {version('math-verify')}"), sep="\n")
        print(f"\nMath-Verify takes {theirs.seconds / ours.seconds:.0f} times the CPU time.")


if __name__ == "__main__":
    main()
