"""Rewrites what Sage, Macaulay2, Mathematica and GAP print as ordinary notation."""

import re
from collections.abc import Callable

Rule = tuple[str, str, str | Callable[[re.Match[str]], str]]  # trigger, pattern, replacement

_INTEGERS = r"\[ ?(\d+(?:, ?\d+)*) ?\]"
_SOLUTION = r"\{ ?(\w) ?-> ?([^{},]+)\}"
_GROUP_NAME = r"(?:Additive|Multiplicative) [aA]belian group|Torsion Subgroup"


def _printed_matrix(match: re.Match[str]) -> str:
    rows = (row.strip(" []|").split() for row in match[0].strip().splitlines())
    return "\\begin{matrix}" + "\\\\".join("&".join(row) for row in rows) + "\\end{matrix}"


def _cyclic_groups(match: re.Match[str]) -> str:
    return " ⊕ ".join(f"ℤ/{order}" for order in re.findall(r"\d+", match[0]))


def _solutions(match: re.Match[str]) -> str:
    return " or ".join(f"{name} = {value}" for name, value in re.findall(_SOLUTION, match[0]))


def _piecewise(match: re.Match[str]) -> str:
    rows = [
        re.sub(r",(?![^\[\]]{0,200}\])", "&", row, count=1) for row in re.findall(r"\{([^{}]*)\}", match[1])
    ]
    body = "\\\\".join([*rows, rf"{match[2] or 0} & \text{{otherwise}}"])
    return r"\begin{cases}" + body.replace("&&", " and ").replace("||", " or ") + r"\end{cases}"


RULES: list[Rule] = [
    # Prompts, and Macaulay2's line with the type.
    ("=", r"(?s)^\s*(?:Out\[\d+\]|o\d+) ?= *(.*?)(?:\n\s?o\d+ : .*)?$", r"\1"),
    ("\\\n", r"(?<=\d)\\\n(?=\d)", ""),
    ("\n", r"(?m)(?:^ *[\[|][^\[\]|,\n\\]+[\]|] *(?:\n|\Z)){2,}", _printed_matrix),
    ("*^", r"\*\^", "*10^"),
    ("E^(", r"(?<![A-Za-z])E\^\(", "e^("),
    ("//", r"^(\w+|\([^()]*\)) ?// ?(\d+)( ?[-+][^/]*)?$", r"⌊\1/\2⌋\3"),
    ("Rational[", r"\bRational\[(-?\d+), ?(\d+)\]", r"(\1/\2)"),
    ("GoldenRatio", r"\bGoldenRatio\b", "((1+√5)/2)"),
    ("golden_ratio", r"\bgolden_ratio\b", "((1+√5)/2)"),
    ("Piecewise[", r"^Piecewise\[\{((?:\{[^{}]*\}(?:, ?)?)+)\}(?:, ?([^{}]+))?\]$", _piecewise),
    ("..", r"^\[ ?(-?\d+) ?\.\. ?(-?\d+) ?\]$", r"[\1, …, \2]"),
    ("->", rf"^\{{(?:{_SOLUTION}(?:, ?)?)+\}}$", _solutions),
    ("et", r"^(?:[sS]et ?\( ?\[(.*)\] ?\)|set ?\{(.*)\})$", r"\\{\1\2\\}"),
    ("[", r"^(?:vector|Partition)\((?:[A-Z]{2}, ?)?(\[.*\])\)$", r"\1"),
    ("atrix", r"(?s)\b[mM]atrix ?(?:\((?:[A-Z]{2}, ?)?(\[.*\])\)\s*$|(?=\{\{))", r"\1"),
    ("isomorphic to", rf"^(?:{_GROUP_NAME}) isomorphic to (.*?)(?: associated to .*)?$", r"\1"),
    ("Class group", r"^Class group of order \d+ with structure (.*?)(?: of Number Field.*)?$", r"\1"),
    ("Group(", rf"^(?:AbelianGroup\( ?{_INTEGERS}|CyclicGroup\( ?\d+) ?\)$", _cyclic_groups),
]
