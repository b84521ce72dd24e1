"""Checks formal proofs with Lean 4, HOL Light and Coq, inside the sandbox. Plain Python."""

from evaluations.checkers.installation import Checkers
from evaluations.checkers.problems import DEFAULT_SECONDS, KINDS, Check, Missing, Problem, Result
from evaluations.checkers.responses import FENCE_LANGUAGE, instructions, proof_in

__all__ = [
    "DEFAULT_SECONDS",
    "FENCE_LANGUAGE",
    "KINDS",
    "Check",
    "Checkers",
    "Missing",
    "Problem",
    "Result",
    "instructions",
    "proof_in",
]
