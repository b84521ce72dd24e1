"""Expanding macros, before anything else is read: `\\be ... \\ee` may well stand for an equation."""

import re

from .definitions import Definitions, Macro
from .limits import Budget, check_depth
from .source import ENVIRONMENT, Source
from .verbatim import VERBATIM

CALLS = re.compile(rf"{VERBATIM}|(?P<call>{ENVIRONMENT}|\\(?:[a-zA-Z@]+|.))", re.VERBOSE | re.MULTILINE)
PARAMETER = re.compile(r"\\.|##|#([1-9])")
ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")


def expand(text: str, definitions: Definitions, budget: Budget) -> str:
    """Definitions met on the way are taken out of the text and added to `definitions`."""
    output: list[str] = []
    # Expansions that are still being read, each with its depth, above the text itself.
    stack = [(Source(text), 0)]
    while stack:
        source, depth = stack[-1]
        match = _next_call(source, definitions)
        _append(output, source.read_to(match.start()) if match else source.rest())
        if not match:
            stack.pop()
            continue
        call = source.read_to(match.end())
        if definitions.read(call, source):
            continue
        macro = definitions.macros.get(call)
        # A macro at the very end of an expansion takes its arguments from what follows that.
        while len(stack) > 1 and stack[-1][0].after_space() == len(stack[-1][0].text) and _is_hungry(macro):
            stack.pop()
        expansion = macro and _apply(macro, stack[-1][0], budget)
        if macro is None or expansion is None:
            _append(output, call)
        elif macro.final:
            _append(output, expansion)
        else:
            check_depth(depth + 1, f"the macro {call}")
            is_script = output and output[-1].endswith(("^", "_")) and _is_whole(macro)
            stack.append((Source(f"{{{expansion}}}" if is_script else expansion), depth + 1))
    return "".join(output)


def _next_call(source: Source, definitions: Definitions) -> re.Match[str] | None:
    matches = CALLS.finditer(source.text, source.position)
    return next((match for match in matches if definitions.acts_on(match["call"])), None)


def _is_hungry(macro: Macro | None) -> bool:
    return macro is not None and bool(macro.parameters)


def _is_whole(macro: Macro) -> bool:
    """False for another name of a command, such as `\\bb` for `\\mathbb`, whose argument is still to come."""
    return bool(macro.parameters) or not ENDS_IN_COMMAND.search(macro.body[-40:])


def _apply(macro: Macro, source: Source, budget: Budget) -> str | None:
    """The macro's body with its arguments in place, or None if they are missing."""
    start = source.position
    body = macro.body
    if (macro.starred_body is not None or (macro.parameters and not body)) and source.star():
        body = macro.starred_body or ""
    arguments = []
    for number, default in enumerate(macro.parameters, 1):
        argument = source.argument() if default is None else source.option()
        # An argument that is thrown away must not be the first letter of the next word.
        eats_a_letter = argument and source.text[source.position - 1] == argument and f"#{number}" not in body
        if eats_a_letter or (argument is None and default is None):
            source.position = start
            return None
        arguments.append(default or "" if argument is None else argument)
    budget.spend(len(body))
    pieces: list[str] = []
    rest = Source(body)
    for match in PARAMETER.finditer(body):
        if match[0] == "##" or (match[1] and int(match[1]) <= len(arguments)):
            value = arguments[int(match[1]) - 1] if match[1] else "#"
            budget.spend(len(value))
            _append(pieces, rest.read_to(match.start()))
            _append(pieces, value)
            rest.position = match.end()
    _append(pieces, rest.rest())
    return "".join(pieces)


def _append(pieces: list[str], text: str) -> None:
    """Keeps `\\alpha` and a following `x` from becoming `\\alphax`."""
    if text[:1].isalpha() and pieces and ENDS_IN_COMMAND.search(pieces[-1][-40:]):
        pieces.append(" ")
    if text:
        pieces.append(text)
