"""Tells a variable called i from the imaginary unit."""

from questions.answers.tree import Node, symbol

_I = symbol("i")
_OF_INTEGERS = frozenset(["binomial", "factorial", "factorial2", "floor", "ceil"])


def is_surely_variable(tree: Node) -> bool:
    """Nobody leaves a power of the imaginary unit in a sum with others: 2i^2 + 3i is a polynomial."""
    parts = list(tree.walk())
    is_raised = any(p.kind == "pow" and p.args[0] == _I and p.args[1].small_integer() for p in parts)
    return is_raised and parts.count(_I) > 1


def looks_like_variable(tree: Node) -> bool:
    """Whether i is used as the imaginary unit is rarely left: i^4 + 1, i(i + 1), but not (1 + i)^8."""
    return any(map(_is_unreduced, tree.walk()))


def _is_unreduced(node: Node) -> bool:
    match node.kind:
        case "pow":
            return _leads_with_i(node.args[0]) and bool(node.args[1].small_integer())
        case "mul":
            return sum(map(_leads_with_i, node.args)) > 1
        case "call":
            return node.text in _OF_INTEGERS and "i" in node.symbols()
    return False


def _leads_with_i(node: Node) -> bool:
    """A complex number begins with its real part, and a polynomial with its variable."""
    first = node.args[0] if node.kind == "add" else node
    return first == _I or (first.kind == "mul" and _I in first.args)
