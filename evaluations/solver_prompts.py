"""What a solver is asked, for each kind of question, and how it asks for a tool. Plain Python."""

import re
from collections.abc import Collection
from typing import NamedTuple

from evaluations import checkers
from questions.formal_statements import SYSTEMS

PLACEHOLDER = "{statement}"
_BOX_IT = (
    r"End your reply with your final answer in \boxed{}, in exact form unless the problem asks otherwise."
)
SOLVER_TEMPLATE = f"Solve this mathematics problem.\n\n{PLACEHOLDER}\n\n{_BOX_IT}"
_PROVE_IT = "Give a complete and rigorous proof, with a blank line between its steps."
_ANSWER_PARTS = (
    r"After it, give the answer to each numbered part on a line of its own, as in: Part 1: $\boxed{...}$"
)

COMPILE = "compile"
TOOLS = {COMPILE: "the proof checker", "python": "Python", "gp": "PARI/GP"}
OUTPUT_CHARACTERS = 8000
_OFFERS = {
    COMPILE: "a try at the proof, which is checked",
    "python": "a Python program, in a block marked python",
    "gp": "a PARI/GP program, in a block marked gp",
}
_RUN = re.compile(r"(?:```|~~~)\s+[*_`]*RUN[*_`.]*\Z")
_LANGUAGE = re.compile(r"^ *(?:`{3,}|~{3,}) *([\w/-]+)", re.MULTILINE)
_FENCES = {
    "python": "python",
    "py": "python",
    "python3": "python",
    "gp": "gp",
    "pari": "gp",
    "parigp": "gp",
    "pari/gp": "gp",
}


class ToolUse(NamedTuple):
    language: str
    source: str


def tools_for(kind: str, tools: Collection[str]) -> list[str]:
    return [tool for tool in TOOLS if tool in tools and (tool != COMPILE or kind in checkers.KINDS)]


def solver_prompt(
    template: str,
    posed: str,
    kind: str = "answer",
    *,
    has_parts: bool = False,
    tools: Collection[str] = (),
    turns: int = 0,
) -> str:
    """For a proof, the request for a boxed answer gives way to the kind's own instructions."""
    closing = []
    if kind in checkers.KINDS:
        closing = [f"Prove the formal statement in {SYSTEMS[kind]}. {checkers.instructions(kind)}"]
    elif kind == "proof":
        closing = [f"{_PROVE_IT} {_ANSWER_PARTS}" if has_parts else _PROVE_IT]
    if closing:
        template = template.replace(_BOX_IT, "").strip()
    if offered := tools_for(kind, tools):
        closing.append(
            f"First you may use a tool, up to {turns} times: end a reply with one code block and then a "
            f"line that says only RUN. The block holds {', or '.join(_OFFERS[tool] for tool in offered)}. "
            "You will be shown the output. Nothing is kept between runs, and there is no network. A reply "
            "that does not end in RUN is final."
        )
    return "\n\n".join([template.replace(PLACEHOLDER, posed), *closing])


def tool_wanted(reply: str, kind: str, offered: Collection[str]) -> ToolUse | None:
    """A request for a tool that is not on offer gets an empty language, and so an explanation."""
    if not offered or not _RUN.search(reply.rstrip()[-200:]):
        return None
    fences = _LANGUAGE.findall(reply)
    tool = _FENCES.get(fences[-1].lower() if fences else "", COMPILE)
    return ToolUse("" if tool not in offered else kind if tool == COMPILE else tool, checkers.proof_in(reply))


def tool_report(output: str, *, turns_left: int) -> str:
    ending = f"Runs left: {turns_left}." if turns_left else "No runs are left. Give your final reply now."
    return f"Output:\n\n````\n{output}\n````\n\n{ending}"
