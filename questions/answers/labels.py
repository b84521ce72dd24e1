"""Tells the name in "N = 5" from the left side of an equation, and one name from another."""

import re
from string import ascii_letters, ascii_lowercase

from questions.answers.printing import latex
from questions.answers.tokens import is_word, tokenize
from questions.answers.tree import SCALARS, Node
from questions.answers.vocabulary import FILLER, TENTATIVE

_COORDINATES = frozenset("xyz")
# Superscripts on the other letters give self-intersections and cohomology.
_UNKNOWNS = frozenset(ascii_letters) - frozenset("KHh")


def is_name(node: Node) -> bool:
    match node.kind:
        case "symbol" | "apply":
            return True
        case "text":
            outside = re.sub(r"[({\[].*[)}\]]|[_^] [-+]", "", node.text).split()
            if not TENTATIVE.isdisjoint(outside):
                return False
            return bool(node.text) and (any(map(is_word, outside)) or not {"+", "-"} & set(outside))
        case "tuple":
            return all(map(is_name, node.args))
        case "pow":
            return _is_quantity(node.args[0])
        case "mul" | "inv" | "ratio":
            return all(map(_is_quantity, node.args))
        case "call":
            return node.text == "abs" and _is_quantity(node.args[0])
    return False


def _is_quantity(node: Node) -> bool:
    # K^2 and |G| name numbers; x^2 and xy begin the equation of a curve.
    return is_name(node) and not (node.kind == "symbol" and node.text[0] in _COORDINATES)


def is_formula(label: Node) -> bool:
    """Whether a label reads as a formula in unknowns, as N^2 and uv do, and K^2 and lct do not."""
    if label.kind == "pow":
        base, exponent = label.args
        return base.kind == "symbol" and base.text in _UNKNOWNS and (exponent.small_integer() or 0) > 1
    if label.kind == "mul" and all(factor.kind == "symbol" for factor in label.args):
        return "".join(factor.text for factor in label.args) in ascii_lowercase
    return False


def label_of(node: Node) -> Node | None:
    while node.kind in ("condition", "remark", "worded"):
        node = node.args[0]
    is_labelled = node.kind == "relation" and node.text[0] in "=≅≈∈" and is_name(node.args[0])
    return node.args[0] if is_labelled else None


def unlabelled(node: Node) -> Node:
    return node.args[-1] if node.kind == "relation" and label_of(node) else node


def spelling(label: Node) -> list[str]:
    """A label's tokens, as a statement would have them."""
    tokens = tokenize(latex(label)) if label.kind in SCALARS else label.text.split()
    return [token for token in tokens if token not in "{}" and token not in FILLER]


def stem(label: Node) -> str:
    """A label without its arguments, so that g and g(a, b) are one name."""
    return re.sub(r"[\\,]", "", "".join(spelling(label)).partition("(")[0])


def is_built_on(label: Node, other: Node) -> bool:
    """Whether a label is a formula in a variable that the other names, as |a| and ab are in a."""
    is_variable = other.kind == "symbol" and other.text[0].islower()
    return is_variable and label.kind in ("pow", "mul", "call") and other.text in label.symbols()


def name_other_things(ours: Node, theirs: Node) -> bool:
    """Whether two labels are alike enough for their difference to be meant: x and y, b_1 and b_2."""
    if ours == theirs:
        return False
    if is_built_on(ours, theirs) or is_built_on(theirs, ours):
        return True
    first, second = stem(ours), stem(theirs)
    if first == second:
        arguments = [label.args for label in (ours, theirs) if label.kind == "apply"]
        return len(arguments) == 2 and not any(arg.symbols() for args in arguments for arg in args)
    if all(any(map(is_word, spelling(label))) for label in (ours, theirs)):
        return first not in second and second not in first
    if not first or not second:
        return False
    if len(first) == len(second) == 1:
        return first.islower() and second.islower()
    is_power = first + "^" in second or second + "^" in first
    return first[0] == second[0] and (is_power or not (first.startswith(second) or second.startswith(first)))
