"""Reads just enough of a formal statement to vet it, compare it and join it to a proof. Plain Python.

No verdict rests on it.
"""

import re
from dataclasses import dataclass

SYSTEMS = {"lean4": "Lean 4", "hol-light": "HOL Light", "coq": "Coq"}

_COMMENTS = {"lean4": ("/-", "-/"), "coq": ("(*", "*)")}
_NOT_CODE = {
    "lean4": re.compile(r"""/-|--[^\n]*|"(?:[^"\\]|\\.)*+"?|(?<![\w'])'(?:[^'\\]|\\.)'""", re.DOTALL),
    "coq": re.compile(r'\(\*|"[^"]*+"?'),
}
_KEYWORD = {
    "lean4": r"(?<![\w.'])(theorem|lemma)\s+((?:«[^»\n]{0,200}»|[^\s.:(){}\[\]⦃«]|\.(?!\{))++)",
    "coq": r"(?<![\w.'])(Theorem|Lemma|Fact|Remark|Corollary|Proposition|Example)\s+([\w']++)",
}
_BEFORE_KEYWORD = {
    "lean4": re.compile(r"(?:\s|@\[[^\]]*\]|private|protected|nonrec|(?:open|set_option)\s[^\n]*?\sin\s)*+"),
    "coq": re.compile(r"(?:\s|#\[[^\]]*\]|Local|Global|Polymorphic)*+"),
}
_PLACEHOLDER = {
    "lean4": re.compile(r":=\s*+(?:by\b\s*+)?(?:sorry\s*+)?\Z"),
    "coq": re.compile(r"\.\s*+(?:Proof\.\s*+)?(?:admit\.\s*+)?(?:Admitted\.\s*+)?\Z"),
}
_LEAN_TOKEN = re.compile(
    r":=|[:(\[{⟨⦃)\]}⟩⦄]|(?<![\w.'])(?:let|have|letI|haveI)(?![\w'])|^(?:def|axiom|instance|example)\s|^#[a-z]{4}",
    re.MULTILINE,
)
_BOUND = re.compile(
    r"(?:[!?\\∀∃λ]|(?<![\w'])(?:forall|exists|fun)\b|[({](?=[\w'\s]{1,200}+:))"
    r"([\w'\s]{1,200}+)(?=[.,:]|=>|↦)"
)
_EXAMPLE = {"lean4": "theorem t (n : Nat) : n + 0 = n", "coq": "Theorem t (n : nat) : n + 0 = n."}
_PROOF_INCLUDED = "Leave the proof out of the formal statement, and put definitions in the header."


@dataclass(frozen=True)
class Theorem:
    name: str
    declaration: str  # Up to the end of its type.


def code_of(kind: str, source: str) -> str:
    """The source with its comments and strings blanked, so that every position stays."""
    opening, closing = _COMMENTS[kind]
    brackets = re.compile(f"{re.escape(opening)}|{re.escape(closing)}")
    pieces, position = [], 0
    while found := _NOT_CODE[kind].search(source, position):
        end, depth = found.end(), int(found[0] == opening)
        while depth and (bracket := brackets.search(source, end)):
            end, depth = bracket.end(), depth + (1 if bracket[0] == opening else -1)
        end = len(source) if depth else end
        blank = '"' if found[0][0] in "\"'" else " "
        pieces += [source[position : found.start()], re.sub(r"[^\n]", blank, source[found.start() : end])]
        position = end
    return "".join([*pieces, source[position:]])


def declarations(kind: str, code: str) -> list[re.Match[str]]:
    """Each match holds the keyword and the name."""
    return list(re.finditer(_KEYWORD[kind], code))


def read_theorem(kind: str, formal_statement: str) -> Theorem:
    """Raises ValueError, with a message for the author."""
    code = code_of(kind, formal_statement)
    found = declarations(kind, code)
    if not found:
        raise ValueError(f"The formal statement must be a named theorem, such as “{_EXAMPLE[kind]}”.")
    if len(found) > 1 or not _BEFORE_KEYWORD[kind].fullmatch(code, 0, found[0].start()):
        raise ValueError("The formal statement must be one theorem. Put everything else in the header.")
    placeholder = _PLACEHOLDER[kind].search(code)
    end = len(code[: placeholder.start() if placeholder else None].rstrip())
    signature = code[found[0].end() : end]
    if _has_lean_proof(signature) if kind == "lean4" else re.search(r"\.(?<!\.\.)(\s|\Z)", signature):
        raise ValueError(_PROOF_INCLUDED)
    if not re.search(r":\s*\S", signature):
        raise ValueError("The theorem states nothing: its claim follows a colon.")
    return Theorem(found[0][2], formal_statement[:end].strip())


def _has_lean_proof(signature: str) -> bool:
    depth = bindings = 0
    for token in _LEAN_TOKEN.findall(signature):
        if token in "([{⟨⦃":
            depth += 1
        elif token in ")]}⟩⦄":
            depth -= 1
        elif depth == 0 and token != ":":
            bindings += 1 if token.startswith(("let", "have")) else -1
            if bindings < 0:
                return True
    return False


def statement_fault(kind: str, formal_statement: str) -> str:
    if kind == "hol-light":
        goal = hol_goal(formal_statement)
        return "" if goal and "`" not in goal else "The formal statement must be one term, the goal."
    try:
        read_theorem(kind, formal_statement)
    except ValueError as fault:
        return str(fault)
    return ""


def hol_goal(formal_statement: str) -> str:
    """The term, without the backquotes and whatever OCaml comments, `g` or `;;` stand around them."""
    before, *quoted = formal_statement.split("`")
    if len(quoted) == 2 and re.fullmatch(r"[\s(]*+g?[\s();]*+", code_of("coq", before + quoted[1])):
        return quoted[0].strip()
    return formal_statement.strip().removesuffix(";;").strip()


def normal_form(kind: str, formal_statement: str) -> str:
    """Without its layout, its name and the names of its bound variables."""
    claim = hol_goal(formal_statement)
    if kind != "hol-light" and not statement_fault(kind, formal_statement):
        declaration = read_theorem(kind, formal_statement).declaration
        claim = declaration[declarations(kind, code_of(kind, declaration))[0].end() :]
    bound = dict.fromkeys(name for names in _BOUND.findall(claim) for name in names.split())
    numbers = {name: f"#{number}" for number, name in enumerate(bound) if name[0].isalpha()}
    return " ".join(numbers.get(token, token) for token in re.findall(r"[\w']+|\S", claim))


def without_header(kind: str, header: str, response: str) -> str:
    """Models often repeat the header, which would then be declared twice. Lines keep their numbers."""
    wanted = "".join(code_of(kind, header).split())
    code = code_of(kind, response)
    if not wanted or not "".join(code.split()).startswith(wanted):
        return response
    end = [visible.end() for visible in re.finditer(r"\S", code)][len(wanted) - 1]
    if code[end : end + 1].strip():
        return response
    return "\n" * response.count("\n", 0, end) + response[end:]
