"""The tests that macros make of their optional arguments, and `\\iffalse`."""

import re

from .limits import Budget
from .source import Source

NO_VALUE, NO_STAR, STAR_GIVEN = "-NoValue-", r"\BooleanFalse", r"\BooleanTrue"
# Each is true when its argument is the value given here, or for `\IfValue` when it is not.
ARGUMENT_TESTS = {r"\ifstrempty": "", r"\ifblank": ""} | {
    rf"\If{name}{branches}": value
    for name, value in {"NoValue": NO_VALUE, "Value": NO_VALUE, "Boolean": STAR_GIVEN}.items()
    for branches in ("TF", "T", "F")
}
CONDITIONALS = {r"\ifx", r"\iffalse", r"\iftrue", r"\ifthenelse", *ARGUMENT_TESTS}
BRANCH_MARKS = re.compile(r"\\(?:if(?:x|false|true|num|dim|mmode|case|defined)?|else|fi)(?![a-zA-Z])")
COMPARISON = re.compile(r"\s*\\(?:equal\{(.{0,200})\}\{([^{}]*)\}|isempty\{(.*)\})\s*")


def chosen_branch(command: str, source: Source, budget: Budget) -> str | None:
    """Reads the conditional that `command` starts. None if it is not one that can be decided."""
    start = source.position
    is_primitive = command in (r"\ifx", r"\iffalse", r"\iftrue")
    branch = _primitive(command, source) if is_primitive else _with_groups(command, source)
    budget.spend(source.position - start)
    if branch is None:
        source.position = start
    return branch


def _primitive(command: str, source: Source) -> str | None:
    holds = source.argument() == source.argument() if command == r"\ifx" else command == r"\iftrue"
    branches, depth = [], 0
    for match in BRANCH_MARKS.finditer(source.text, source.position):
        if depth == 0 and match[0] in (r"\else", r"\fi"):
            branches.append(source.read_to(match.start()))
            source.position = match.end()
        depth += match[0].startswith(r"\if") - (match[0] == r"\fi")
        if depth < 0:
            return branches[0] if holds else "".join(branches[1:])
    source.rest()
    return None


def _with_groups(command: str, source: Source) -> str | None:
    test = source.argument()
    then = "" if command.endswith("F") and not command.endswith("TF") else source.group()
    otherwise = "" if command.endswith("T") else source.group()
    if test is None or then is None or otherwise is None:
        return None
    if command in ARGUMENT_TESTS:
        holds = (test.strip() == ARGUMENT_TESTS[command]) != command.startswith(r"\IfValue")
    elif match := COMPARISON.fullmatch(test):
        holds = match[1] == match[2] and not match[3]
    else:
        return None
    return then if holds else otherwise
