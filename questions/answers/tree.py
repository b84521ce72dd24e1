"""The tree that an answer is read into."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

Kind = Literal[
    # Numbers and formulas.
    "number",  # text: the digits, perhaps with a point and an exponent
    "symbol",  # text: the name, with any literal index
    "add",
    "mul",
    "neg",
    "inv",
    "pow",
    "sign",  # text: ± or ∓
    "call",  # text: a function that the grader can compute
    "apply",  # text: any other function, or a sequence such as "F_"
    "sum",  # text: the index; args: first, last, term
    "prod",
    "cases",  # args: value, test, value, test, ...
    "test",  # text: a comparison, ≡, prime, not, and, or
    # Values made of other values.
    "tuple",  # text: its brackets, or "matrix"
    "set",
    "list",  # text: what joined its items, or "parts" for (a), (b), ...
    "ratio",
    "combination",  # text: one of ∪ ∩ ∖ ⊕ ×
    "group",  # text: ℤ or a field; args: order (0 if free), multiplicity, order, ...
    "relation",  # text: one character for each sign between the args
    "dots",
    # What was said about a value.
    "worded",  # text: the words around it
    "condition",  # text: what follows "for", "if" or "where"
    "remark",  # text: a trailing aside
    "qualified",  # text: "negation", "bound" or "approximation"
    "text",  # text: tokens that are not mathematics the grader knows
]

SCALARS = frozenset(
    ["number", "symbol", "add", "mul", "neg", "inv", "pow", "sign", "call", "apply", "sum", "prod", "cases"]
)
COLLECTIONS = frozenset(["tuple", "set", "list"])
CONSTANTS = frozenset("πei∞")


class UnreadableError(Exception):
    """The tokens are not, as a whole, something the grader knows."""


class Node(NamedTuple):
    kind: Kind
    args: tuple["Node", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(node.args[::-1])

    def rewrite(self, rule: Callable[["Node"], "Node"]) -> "Node":
        """Apply the rule to every node, leaves first."""
        if not self.args:
            return rule(self)
        return rule(Node(self.kind, tuple([arg.rewrite(rule) for arg in self.args]), self.text))

    def symbols(self) -> set[str]:
        """The names that no sum or product binds, constants included."""
        names = {self.text} if self.kind == "symbol" else set()
        for arg in self.args:
            if arg.kind != "number":
                names |= arg.symbols()
        if self.kind in ("sum", "prod"):
            return (names - {self.text}) | self.args[0].symbols() | self.args[1].symbols()
        return names

    def substitute(self, name: str, value: "Node") -> "Node":
        return self.rewrite(lambda node: value if node == symbol(name) else node)

    def small_integer(self) -> int | None:
        """The value of a short integer literal, with its sign."""
        if self.kind == "neg" and (value := self.args[0].small_integer()) is not None:
            return -value
        is_short = self.kind == "number" and self.text.isdigit() and len(self.text) <= 18
        return int(self.text) if is_short else None


def integer(value: int) -> Node:
    return Node("number", (), str(value)) if value >= 0 else negative(integer(-value))


def symbol(name: str) -> Node:
    return Node("symbol", (), name)


def call(name: str, *args: Node) -> Node:
    return Node("call", args, name)


def negative(node: Node) -> Node:
    return Node("neg", (node,))


def power(base: Node, exponent: Node) -> Node:
    return Node("pow", (base, exponent))


def product(*factors: Node) -> Node:
    return factors[0] if len(factors) == 1 else Node("mul", factors)


def quotient(top: Node, bottom: Node) -> Node:
    return product(top, Node("inv", (bottom,)))


def difference(left: Node, right: Node) -> Node:
    return Node("add", (left, negative(right)))


def plain_text(tokens: Iterable[str]) -> Node:
    return Node("text", (), re.sub(r"(?<=[_^] )\{ (\S) \}", r"\1", " ".join(tokens)))


ZERO, ONE = integer(0), integer(1)
INFINITY = symbol("∞")
HIDDEN_INDEX = symbol("ȷ")  # For sums and products that an answer abbreviates.
BLANK = plain_text([])
