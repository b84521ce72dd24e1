import pytest

from evaluations.checkers import FENCE_LANGUAGE, KINDS, instructions, proof_in


@pytest.mark.parametrize(
    ("response", "proof"),
    [
        ("No block, only `simp`.", ""),
        ("```lean\nby simp\n```\nBetter:\n```lean4\nby\n  omega\n```\nDone.", "by\n  omega"),
        ("```\r\nauto.\r\n```\r\n", "auto."),
        ("~~~coq\nauto.\n~~~", "auto."),
        ("1. Proof:\n   ```lean\n   by\n     omega\n   ```", "by\n  omega"),
        ("Here it is: ```lean\nby omega\n```", "by omega"),
        ('``` lean title="Main.lean"\nby omega\n```', "by omega"),
        ("```lean\nby omega```", "by omega"),
        ("```by omega```", "by omega"),
        ("```coq auto.```", "auto."),
        ("```lean\nby\n  omega", "by\n  omega"),
        ("```lean\nby simp\n```lean\nby omega\n```", "by omega"),
        ("```lean\nby omega\n```\n```\n```", "by omega"),
        ("```lean\nby omega\n``` That is all.\nReally.", "by omega"),
        ("Use ```simp``` or ```omega```\n```lean\nby omega\n```", "by omega"),
        ("````\n/- ```\n``` -/\nby omega\n````", "/- ```\n``` -/\nby omega"),
        ("```ocaml\nEXISTS_TAC `1`\n```", "EXISTS_TAC `1`"),
        ("```ocaml\nEXISTS_TAC `1````", "EXISTS_TAC `1`"),
        ("```lean\nby omega\n`````", "by omega"),
        ("> ```coq\n> intros.\n>   auto.\n> ```", "intros.\n  auto."),
    ],
)
def test_the_proof_is_the_last_block(response, proof):
    assert proof_in(response) == proof


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_asked_for(kind):
    assert "last code block" in instructions(kind)
    assert proof_in(f"```{FENCE_LANGUAGE[kind]}\nproof\n```") == "proof"
