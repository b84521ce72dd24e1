"""Expanding macros, before anything else is read: `\\be ... \\ee` may well stand for an equation."""

import re

from .conditionals import CONDITIONALS, NO_STAR, STAR_GIVEN, chosen_branch
from .definitions import Definitions, Macro
from .limits import Budget, check_depth
from .source import ENVIRONMENT, TAKES_OPERAND, Source
from .verbatim import verbatim_or

CALLS = verbatim_or(rf"(?P<call>{ENVIRONMENT}|\\(?:[a-zA-Z@]+|.))")
PARAMETER = re.compile(r"\\.|##|#([1-9])")
BEFORE_ARGUMENT = re.compile(
    rf"(?:(?<!\\)[_^]|\\(?:{TAKES_OPERAND.pattern})"
    r"|\\[dt]?(?:frac|binom)[ ]?(?:\w|\\[a-zA-Z]++|\{(?:[^{}]|\{[^{}]*+\})*+\}))[ ]?\Z"
)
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
        if macro is None:
            expansion = chosen_branch(call, source, budget) if call in CONDITIONALS else None
        else:
            expansion = _apply(macro, _source_of_arguments(stack) if macro.parameters else source, budget)
        if expansion is None or (macro and macro.final):
            _append(output, expansion or call)
            continue
        check_depth(depth + 1, f"the macro {call}")
        if macro and _awaits_an_argument(output) and _is_whole(macro):
            expansion = f"{{{expansion}}}"
        stack.append((Source(expansion), depth + 1))
    return "".join(output)


def _next_call(source: Source, definitions: Definitions) -> re.Match[str] | None:
    matches = CALLS.finditer(source.text, source.position)
    return next((match for match in matches if definitions.acts_on(match["call"])), None)


def _source_of_arguments(stack: list[tuple[Source, int]]) -> Source:
    """A macro at the very end of an expansion takes its arguments from what follows that."""
    unfinished = (source for source, _ in reversed(stack) if source.after_space() < len(source.text))
    return next(unfinished, stack[0][0])


def _awaits_an_argument(output: list[str]) -> bool:
    """In `x_\\R` and `\\bar\\Q` all of the macro is the argument, so its expansion needs braces."""
    return bool(BEFORE_ARGUMENT.search("".join(piece[-60:] for piece in output[-4:])))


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
        argument = _argument(source, default)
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


def _argument(source: Source, default: str | None) -> str | None:
    if default == NO_STAR:
        return STAR_GIVEN if source.star() else None
    return source.argument() if default is None else source.option()


def _append(pieces: list[str], text: str) -> None:
    """Keeps `\\alpha` and `x` from becoming `\\alphax`, and `$\\def...$` from becoming `$$`."""
    before = pieces[-1][-40:] if pieces else ""
    if (text[:1].isalpha() and ENDS_IN_COMMAND.search(before)) or before[-1:] == text[:1] == "$":
        pieces.append(" ")
    if text:
        pieces.append(text)
