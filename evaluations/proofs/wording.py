"""What verifiers are asked, how their replies are read, and what their votes come to. Plain Python."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluations.wording import QUOTATION_RULE, quoted, read_vote
from questions.answers import Outcome

VERIFIER_VERSION = "1"
PESSIMISTIC, MAJORITY = "pessimistic", "majority"
META_SCORES = {"exact": 1.0, "basic": 0.75, "poor": 0.5}

_VERIFIER = """\
Referee the proof below, one numbered step at a time. It is correct only if it establishes all that the
problem asks, and each step follows from what precedes it or from well-known results. A slip that any reader
would mend at once does not make it incorrect. A false claim, a missed case or a real gap does. A reference
proof, if one is given, is only one way to the result.

{rule}

{quotations}

List each error with the number of its step. Then end with two lines. The first holds the word STEP, a space,
the mark {seal}, a colon, and the number of the first step that is fatally wrong, or the word none. The second
holds the word VERDICT, a space, the mark {seal}, a colon, and one of correct, incorrect."""

_META = """\
A verifier and a person have each assessed the proof below, and they agree on whether it is correct. Take the
person to be right, and say how well the verifier's reasons match theirs.

- exact: it finds the same errors, in the same places, for the same reasons.
- basic: it finds the main point, but misses or adds something minor.
- poor: its reasons are other than the person's, or wrong.

{rule}

{quotations}

Give your reason in a sentence or two. Then end with one line: the word MATCH, a space, the mark {seal}, a
colon, and one of exact, basic, poor."""


class Opinion(NamedTuple):
    outcome: str  # Undecided if the reply could not be read.
    reason: str
    first_wrong_step: int | None


def numbered(steps: Sequence[str]) -> str:
    return "\n\n".join(f"[Step {number}] {step}" for number, step in enumerate(steps, 1))


def verifier_prompt(seal: str, *, statement: str, reference: str, guide: str, steps: Sequence[str]) -> str:
    texts = {"PROBLEM": statement, "REFERENCE": reference, "MARKING_GUIDE": guide, "PROOF": numbered(steps)}
    return _VERIFIER.format(seal=seal, rule=QUOTATION_RULE.format(seal=seal), quotations=quoted(seal, texts))


def read_opinion(seal: str, reply: str) -> Opinion:
    outcome, reason = read_vote(seal, reply)
    line = re.search(
        rf"^[*`_ ]*STEP {seal}[*`_]*:[*`_ ]*(?:step )?(\w{{1,9}})[^\n]*", reason, re.IGNORECASE | re.MULTILINE
    )
    named = int(line[1]) if line and line[1].isdecimal() else 0
    return Opinion(
        outcome,
        reason.replace(line[0], "").strip() if line else reason,
        named if named and outcome == Outcome.INCORRECT else None,
    )


def decision(outcomes: Sequence[str], rule: str) -> Outcome:
    """A vote that could not be read counts for neither side, so it can only leave the matter open."""
    right, wrong, everyone = outcomes.count(Outcome.CORRECT), outcomes.count(Outcome.INCORRECT), len(outcomes)
    if rule == PESSIMISTIC:
        return Outcome.INCORRECT if wrong else Outcome.CORRECT if right == everyone > 0 else Outcome.UNDECIDED
    return (
        Outcome.CORRECT
        if 2 * right > everyone
        else Outcome.INCORRECT
        if 2 * wrong > everyone
        else Outcome.UNDECIDED
    )


def leading_opinion(opinions: Iterable[Opinion], outcome: str) -> Opinion:
    """Of those with this outcome, one that names the step named most often; on a tie, the earlier step."""
    agreeing = [opinion for opinion in opinions if opinion.outcome == outcome]
    named = Counter(opinion.first_wrong_step for opinion in agreeing if opinion.first_wrong_step)
    return min(agreeing, key=lambda each: (-named[each.first_wrong_step or 0], each.first_wrong_step or 0))


def meta_prompt(seal: str, *, statement: str, steps: Sequence[str], label: str, opinion: Opinion) -> str:
    step = f"\n\nFirst wrong step: {opinion.first_wrong_step}" if opinion.first_wrong_step else ""
    texts = {
        "PROBLEM": statement,
        "PROOF": numbered(steps),
        "PERSON": label,
        "VERIFIER": opinion.reason + step,
    }
    return _META.format(seal=seal, rule=QUOTATION_RULE.format(seal=seal), quotations=quoted(seal, texts))


def read_match(seal: str, reply: str) -> float | None:
    found = re.search(rf"MATCH {seal}: ?(\w+)\.?\Z", re.sub(r"[*`_]", "", reply).strip(), re.IGNORECASE)
    return META_SCORES.get(found[1].lower()) if found else None
