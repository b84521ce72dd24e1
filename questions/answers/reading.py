"""Reads a whole answer: its items, labels, words, conditions and remarks.

Whatever is not understood stays in the tree as text, so that nothing is dropped unseen.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from questions.answers import expansion, notation, phrases
from questions.answers.conditions import read_cases
from questions.answers.expressions import read_expression
from questions.answers.groups import read_cyclic_group, read_group
from questions.answers.tokens import (
    BREAK,
    RELATIONS,
    ROW,
    Ambiguities,
    Variant,
    is_letter,
    is_number,
    is_word,
    outermost,
    split_at,
    split_on,
    tokenize,
)
from questions.answers.tree import BLANK, SCALARS, Node, UnreadableError, plain_text
from questions.answers.vocabulary import CONDITION_WORDS, TRUTH_VALUES

MAX_LENGTH = 20_000
_STRUCTURE = RELATIONS | frozenset(",;:.∪∩∖⊕⦃⟨∅…±∓") | {BREAK}
_TUPLE_BRACKETS = ("()", "[]", "(]", "[)", "⟨⟩")
_EMPTY_SET = Node("set")


class Parse(NamedTuple):
    tree: Node
    variants: frozenset[Variant]
    """The other ways in which the text could be read."""


def read(text: str, variant: Variant | None = None) -> Parse:
    if len(text) <= MAX_LENGTH:
        return _read(text, variant)
    digits = text.strip("$. \n")
    is_integer = digits.isascii() and digits.isdigit()
    return Parse(
        Node("number", (), digits.lstrip("0") or "0") if is_integer else plain_text(text.split()), frozenset()
    )


@lru_cache(maxsize=256)
def _read(text: str, variant: Variant | None) -> Parse:
    ambiguities = Ambiguities(variant)
    tokens = phrases.without_title(phrases.trimmed(tokenize(text, ambiguities)))
    try:
        tree = _Reader(ambiguities).answer(tokens)
    except UnreadableError:
        tree = plain_text(tokens)
    return Parse(tree, frozenset(ambiguities.met))


class _Reader:
    def __init__(self, ambiguities: Ambiguities) -> None:
        self.ambiguities = ambiguities

    def expression(self, tokens: list[str]) -> Node:
        return read_expression(tokens, self.ambiguities)

    def answer(self, tokens: list[str]) -> Node:
        if parts := phrases.numbered_parts(tokens):
            return Node("list", tuple(self.answer(part) for part in parts), "parts")
        if _is_formula(tokens):
            return self.formula(tokens)
        if tokens[:1] == ["\\cases"] and not CONDITION_WORDS & set(tokens) and _is_system(tokens):
            tokens = [BREAK if token == ROW else token for token in tokens[1:-1] if token != "&"]
        for joint in (";", "or"):
            groups = [phrases.trimmed(group) for group in split_on(tokens, joint)]
            if len(groups) > 1 and all(phrases.is_solution(group, joint) for group in groups):
                return Node("list", tuple(self.answer(group) for group in groups), joint)
        pieces, joint = phrases.items(tokens)
        if cases := self.inline_cases(pieces):
            return cases
        items = self.listed(pieces)
        if (
            len(items) == 2
            and items[1].text == "negation"
            and items[0].kind == items[1].args[0].kind == "number"
        ):
            return items[0] if items[0] != items[1].args[0] else plain_text(tokens)  # "5, not 6"
        if len(items) == 1:
            return items[0]
        return Node("list", items, "or" if "±" in tokens else joint) if items else BLANK

    def listed(self, pieces: list[list[str]]) -> tuple[Node, ...]:
        counts = [phrases.split_multiplicity(piece) for piece in pieces]
        if len(pieces) == 1 or sum(len(piece) * times for piece, times in counts) > MAX_LENGTH:
            return self.expanded(map(self.item, pieces))
        return self.expanded(item for piece, times in counts for item in [self.item(piece)] * times)

    def expanded(self, items: Iterable[Node]) -> tuple[Node, ...]:
        signed = [each for item in items for each in expansion.both_signs(item, self.ambiguities)]
        return expansion.filled(signed)

    def inline_cases(self, pieces: list[list[str]]) -> Node | None:
        """Read "n/2 if n is even, 0 otherwise" as one formula."""
        rows = [list(phrases.split_condition(piece)) for piece in pieces]
        if len(rows) < 2 or not all(condition for _, condition in rows):
            return None
        labels = []
        for row in rows:
            *label, row[0] = split_on(row[0], "=")
            labels += label
        try:
            cases = read_cases(rows, self.expression)
        except UnreadableError:
            return None
        if any(label != labels[0] for label in labels):
            return None
        return Node("relation", (self.value(labels[0]), cases), "=") if labels else cases

    def item(self, tokens: list[str]) -> Node:
        if _is_formula(tokens):
            return self.formula(tokens)
        value, condition = phrases.split_condition(tokens)
        if condition:
            return self.conditional(self.item(value), condition)
        value, remark = phrases.split_remark(tokens)
        if remark:
            if phrases.is_constraint(remark) or remark[0] in CONDITION_WORDS - {"with"}:
                return self.conditional(self.item(value), remark)
            return Node("remark", (self.item(value),), " ".join(remark))
        subject, value = phrases.split_subject(tokens)
        node = self.worded(value)
        return (
            Node("relation", (plain_text(subject), node), "=")
            if subject and node.kind != "relation"
            else node
        )

    def conditional(self, value: Node, condition: list[str]) -> Node:
        match condition:
            case ["where" | "with", name, "=", *meaning] if is_letter(name) and name in value.symbols():
                definition = self.value(meaning)
                is_small = len(meaning) * sum(1 for _ in value.walk()) < MAX_LENGTH
                if definition.kind in SCALARS and is_small and name not in definition.symbols():
                    return value.substitute(name, definition)
        return Node("condition", (value,), " ".join(condition))

    def worded(self, tokens: list[str]) -> Node:
        if phrases.means_nothing(tokens):
            return _EMPTY_SET
        before, value, after = phrases.split_words(tokens)
        node = self.relation(value) if value else BLANK
        if not before and not after:
            return node
        if node.kind == "text":
            return plain_text(token for token in tokens if token not in ("the", "an"))
        if group := read_cyclic_group(before, node, after):
            return group
        if qualifier := phrases.qualifier(before, after):
            return Node("qualified", (node,), qualifier)
        if len(before) == 1 and before[0] in TRUTH_VALUES:
            return plain_text(tokens)
        return Node("worded", (node,), " ".join([*before, "|", *after]))

    def relation(self, tokens: list[str]) -> Node:
        places = [place for place in outermost(tokens) if tokens[place] in RELATIONS]
        if not places:
            return self.value(tokens)
        signs = "".join(tokens[place] for place in places)
        first, *rest = split_at(tokens, places)
        left = self.left_side(first)
        sides = (left, *map(self.value, rest))
        signs = "=" if signs == "≡" and left.kind == "apply" else signs  # f(x) ≡ 0
        if sides[0] == BLANK and len(sides) == 2:
            qualifier = {"≈": "approximation", "≠": "negation"}.get(signs, "bound")
            return sides[1] if signs in "=≅∈" else Node("qualified", sides[1:], qualifier)
        names, values = sides[0], sides[-1]
        if signs == "=" and names.kind == values.kind == "tuple" and len(names.args) == len(values.args):
            pairs = zip(names.args, values.args, strict=True)
            return values._replace(args=tuple(Node("relation", pair, "=") for pair in pairs))
        return Node("relation", sides, signs)

    def left_side(self, tokens: list[str]) -> Node:
        match tokens:
            case [name, "(", "-", digits, ")"] if is_letter(name) and name not in "xyz" and is_number(digits):
                return Node("apply", (self.value(["-", digits]),), name)  # Elsewhere h(-23) is a product.
        return plain_text(tokens) if notation.is_decorated_function(tokens) else self.value(tokens)

    def value(self, tokens: list[str]) -> Node:
        if _is_formula(tokens):
            return self.formula(tokens)
        if tokens in (["∅"], ["…"]):
            return _EMPTY_SET if tokens == ["∅"] else Node("dots")
        places = outermost(tokens)
        signs = {tokens[place] for place in places}
        for sign in "∪∖∩":
            if sign in signs:
                return Node("combination", tuple(map(self.value, split_on(tokens, sign))), sign)
        if len(places) == 2 and (enclosed := self.enclosed(tokens[0] + tokens[-1], tokens[1:-1])):
            return enclosed
        if ":" in signs and all(terms := split_on(tokens, ":")):
            return Node("ratio", tuple(map(self.formula, terms)))
        node = self.formula(tokens)
        if node.kind == "text" and "⊕" in signs:
            return Node("combination", tuple(map(self.formula, split_on(tokens, "⊕"))), "⊕")
        return node

    def enclosed(self, brackets: str, tokens: list[str]) -> Node | None:
        if brackets == "⦃⦄":
            return self.set(tokens)
        if brackets not in _TUPLE_BRACKETS and brackets != "{}":
            return None
        entries = split_on(tokens, ",", ";")
        if len(entries) == 1:
            inner = self.value(tokens) if brackets in ("()", "[]", "{}") else BLANK
            if inner.kind == "ratio":
                return inner._replace(text=brackets)
            return None if inner.kind in SCALARS or inner.kind == "text" else inner
        if {";", ","} <= {tokens[place] for place in outermost(tokens)}:
            rows = (self.enclosed(brackets, row) or self.item(row) for row in split_on(tokens, ";"))
            return Node("tuple", tuple(rows), brackets)
        items = [self.item(phrases.trimmed(entry)) for entry in entries]
        if brackets == "{}":  # A list in Mathematica and Macaulay2, or a set that lost its backslashes.
            return Node("list", self.expanded(items), brackets)
        return Node("tuple", expansion.filled(items), brackets)

    def set(self, tokens: list[str]) -> Node:
        if len(halves := split_on(tokens, "|", ":")) == 2:
            name, condition = halves[0], self.answer(halves[1])
            is_real = name[1:] in ([], ["∈", "ℝ"]) and name[:1] == sorted(condition.symbols() - set("πe∞"))
            if is_real and condition.kind in ("relation", "list") and "∈" not in halves[1]:
                return condition
            return plain_text(["⦃", *name, "|", *halves[1], "⦄"])
        if len(outermost(tokens)) == 2 and tokens[0] == "⦃" and "," in tokens:
            return Node("set", (self.value(tokens),))
        return Node("set", self.listed([piece for piece in split_on(tokens, ",", ";") if piece]))

    def formula(self, tokens: list[str]) -> Node:
        try:
            return (
                read_group(tokens, self.ambiguities)
                or expansion.partition(tokens, self.ambiguities)
                or self.expression(tokens)
            )
        except UnreadableError:
            return plain_text(tokens)


def _is_formula(tokens: list[str]) -> bool:
    return _STRUCTURE.isdisjoint(tokens) and not any(map(is_word, tokens))


def _is_system(tokens: list[str]) -> bool:
    """Whether a brace gathers equations, one a row, and not the cases of a formula."""
    rows = [row for row in split_on(tokens[1:-1], ROW) if row] if len(outermost(tokens)) == 2 else [[]]
    return all(row.count("=") == 1 and ("&" not in row or "&=" in "".join(row)) for row in rows)
