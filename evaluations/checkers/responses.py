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
_ON_ONE_LINE = re.compile(r"\s*```(?:(?:lean4?|coq|ocaml) )?((?:(?!```).)++)```")


def instructions(kind: str) -> str:
    return _INSTRUCTIONS[kind]


def proof_in(response: str) -> str:
    """The last fenced code block that is not empty. It need not be closed."""
    blocks: list[list[str]] = []
    fence = quote = ""
    for line in response.replace("\r\n", "\n").split("\n"):
        text = line.removeprefix(quote).rstrip()
        opening = _OPENING.search(text)
        if not fence:
            if whole := _ON_ONE_LINE.fullmatch(text):
                blocks.append([whole[1]])
            elif opening and opening[1] not in text[: opening.start()]:
                fence, quote = opening[1], ">" if line.startswith(">") else ""
                blocks.append([])
        elif text.lstrip().startswith(fence):
            if text.lstrip().lstrip(fence[0]).isalnum():  # A new block, though the last was never closed.
                blocks.append([])
            else:
                fence = quote = ""
        elif text.endswith(fence):
            blocks[-1].append(text.removesuffix(fence))
            fence = quote = ""
        else:
            blocks[-1].append(text)
    texts = (textwrap.dedent("\n".join(block)).strip("\n") for block in reversed(blocks))
    return next(filter(None, texts), "")
