import re

import pytest

from tests.standin import Answer

PROOF = "Let $n$ be odd.\n\nThen $n = 2k + 1$.\n\nSo $n^2 = 4k(k+1) + 1$."


def opinion(seen, verdict, step="none"):
    seal = re.search(r"the mark (\w+)", seen.prompt)[1]
    return Answer(f"I read it.\nSTEP {seal}: {step}\nVERDICT {seal}: {verdict}")


@pytest.fixture
def theorem(workshop):
    return workshop.submitted(
        "Prove that an odd square is 1 modulo 8.",
        "",
        kind="proof",
        solution="REFERENCE-PROOF",
        marking_guide="MARKING-GUIDE",
    )


@pytest.fixture
def attempt(workshop, theorem):
    """A proof in three steps, which nobody has graded."""
    workshop.answering(Answer(PROOF))
    return workshop.run().attempts.get()
