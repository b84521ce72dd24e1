"""What a solver is told to give, and finding it in the response."""

import re
import textwrap

FENCE_LANGUAGE = {"lean4": "lean4", "hol-light": "ocaml", "coq": "coq"}

_INSTRUCTIONS = {
    "lean4": (
        "Give your proof in the last code block of your response: the `by ...` that follows `:=`, or the "
        "whole theorem, unchanged, after any helper lemmas. The header is already loaded, and you cannot "
        "import more. Do not use `sorry`, `admit`, `native_decide`, `bv_decide` or axioms of your own."
    ),
    "hol-light": (
        "Give your proof in the last code block of your response, as one OCaml expression of type `tactic`; "
        "bind any lemmas with `let ... in`. The set-up is already loaded, and you cannot load more. Do not "
        "use `CHEAT_TAC`, `mk_thm`, `new_axiom`, `Obj`, files or anything else outside HOL Light and plain "
        "OCaml."
    ),
    "coq": (
        "Give your proof in the last code block of your response: the script from `Proof.` to `Qed.`, or the "
        "whole theorem, unchanged, after any helper lemmas. The header is already loaded. Do not use "
        "`admit`, `Admitted` or axioms that the header does not bring, and do not switch off any of the "
        "kernel's checks."
    ),
}

# A fence may follow a list marker or a sentence. After it comes at most a language, with attributes.
_OPENING = re.compile(r"(?<![`~])(`{3,}+|~{3,}+)[ \t]*+(?:[\w+#.{}=\"-]++[ \t]*+){0,3}$")
_ON_ONE_LINE = re.compile(r"\s*```(?:(?:lean4?|coq|ocaml) )?(.+)```")


def instructions(kind: str) -> str:
    return _INSTRUCTIONS[kind]


def proof_in(response: str) -> str:
    """The last fenced code block that is not empty. It need not be closed."""
    blocks: list[list[str]] = []
    fence = ""
    for line in response.replace("\r\n", "\n").split("\n"):
        bare = line.rstrip()
        if not fence:
            if whole := _ON_ONE_LINE.fullmatch(bare):
                blocks.append([whole[1]])
            elif (opening := _OPENING.search(bare)) and opening[1] not in bare[: opening.start()]:
                fence = opening[1]
                blocks.append([])
        elif bare.endswith(fence):
            if bare.strip().strip(fence[0]):
                blocks[-1].append(bare.removesuffix(fence))
            fence = ""
        elif bare.lstrip().startswith(fence):  # The block before was never closed.
            blocks.append([])
        else:
            blocks[-1].append(line)
    texts = (textwrap.dedent("\n".join(block)).lstrip("\n").rstrip() for block in reversed(blocks))
    return next(filter(None, texts), "")
