"""What a collection's entries are, and whether their order matters."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from questions.answers.context import Context
from questions.answers.expansion import with_multiplicities
from questions.answers.labels import label_of, spelling, unlabelled
from questions.answers.options import LIST_TYPES
from questions.answers.statement import Cue, Statement
from questions.answers.tokens import is_word
from questions.answers.tree import COLLECTIONS, ONE, ZERO, Node
from questions.answers.vocabulary import FILLER, MODIFIERS, UNITS

Name = tuple[str, ...]

_MOST_LABELS = 30


class Order(Enum):
    MATTERS = auto()
    FREE = auto()
    UNKNOWN = auto()


def order_of(node: Node, context: Context) -> Order:
    if context.answer_type in LIST_TYPES:
        return Order.MATTERS if context.answer_type == "tuple" else Order.FREE
    if node.kind == "tuple" or node.text == "parts" or context.answer_type == "matrix":
        return Order.MATTERS
    if node.kind == "set" or node.text == "or":
        return Order.FREE
    labels = {label_of(item) for item in node.args}
    if None not in labels:
        return Order.FREE if len(labels) == 1 else Order.UNKNOWN
    return _order_asked(node, context.statement)


def _order_asked(node: Node, statement: Statement) -> Order:
    """The order of a bare list, which only the statement can tell."""
    asks_for_all, may_be_ordered = statement.has(Cue.UNORDERED), statement.has(Cue.MAY_BE_ORDERED)
    if node.text != "{}" and all(item.kind in COLLECTIONS for item in node.args):
        return Order.FREE if asks_for_all or not may_be_ordered else Order.UNKNOWN
    if asks_for_all:
        return Order.UNKNOWN if may_be_ordered else Order.FREE
    return Order.MATTERS if statement.has(Cue.ORDERED) else Order.UNKNOWN


def agreed_order(reference: Node, answer: Node, context: Context) -> Order:
    """The reference's order; where that is open, an answer written as a set may settle it."""
    order = order_of(reference, context)
    if context.answer_type in LIST_TYPES:
        return order
    # Values for a, b and c are no set, though those for x_1, x_2 and x_3 may be.
    if order is Order.FREE and len({name[:1] for name in label_names(answer.args)}) > 1:
        return Order.UNKNOWN
    if _is_printed_set(reference, answer, context.statement):
        return Order.FREE
    if order is not Order.UNKNOWN or label_names(reference.args):
        return order
    if context.statement.has(Cue.MAY_BE_ORDERED) or context.statement.has(Cue.SEVERAL):
        return order
    is_set = order_of(answer, context) is Order.FREE and (
        answer.kind != "set" or _could_be_set(reference.args)
    )
    return Order.FREE if is_set else order


def _is_printed_set(reference: Node, answer: Node, statement: Statement) -> bool:
    """Whether [1, 2, 4] is how Sage or GAP printed the set or multiset that the statement asks for."""
    if (
        reference.text != "[]"
        or len(reference.args) < 3
        or answer.kind == "tuple"
        or label_names(answer.args)
    ):
        return False
    is_unordered = statement.has(Cue.UNORDERED) and not statement.has(Cue.MAY_BE_ORDERED)
    return is_unordered and (answer.kind == "set" or not statement.has(Cue.TUPLE))


def _could_be_set(items: Sequence[Node]) -> bool:
    """Whether a bare list is written as sets are: without repeats, and any integers in order."""
    integers = [value for item in items if (value := item.small_integer()) is not None]
    return len(set(items)) == len(items) and sorted(integers) in (integers, integers[::-1])


def entries(node: Node, context: Context) -> tuple[Node, ...]:
    """A collection's entries, with exponents taken for multiplicities where something says so."""
    items = node.args if node.kind in COLLECTIONS else (node,)
    bases = [item.args[0] for item in items if item.kind == "pow"]
    is_counted = context.answer_type in ("partition", "multiset") or ONE in bases
    if bases and (is_counted or context.statement.has(Cue.MULTIPLICITIES)):
        items = with_multiplicities(items)
    return tuple(item for item in items if item != ZERO) if context.answer_type == "partition" else items


def named(item: Node) -> tuple[Name, Node]:
    """An item's name, from a label or from the words beside it ("rank 3"), and its value."""
    if label := label_of(item):
        return tuple(spelling(label)), unlabelled(item)
    words = tuple(word for word in item.text.split() if is_word(word) and word not in FILLER)
    if (
        item.kind == "worded"
        and words
        and MODIFIERS.isdisjoint(words)
        and UNITS.isdisjoint(item.text.split())
    ):
        return words, item.args[0]
    return (), item


def label_names(items: Sequence[Node]) -> list[Name]:
    """Each item's name, if all have one and no two are alike."""
    names = [named(item)[0] for item in items]
    return names if all(names) and len(set(names)) == len(items) > 1 else []


def are_one_name(ours: Name, theirs: Name) -> bool:
    r"""Whether two names differ only as x and x(t) do, or \dim X and "dimension"."""
    first, second = (re.sub(r"[\\*]", "", "".join(name)).partition("(")[0] for name in (ours, theirs))
    short, long = sorted((name[0].lstrip("\\") for name in (ours, theirs)), key=len)
    return first == second or (
        len(short) > 2 and long.startswith(short) and _digits(first) == _digits(second)
    )


def is_initial(short: Name, name: Name, statement: Statement) -> bool:
    """Whether a name is the g of "genus", and the statement has no other use for that letter."""
    if len(name) != 1 or not is_word(name[0]) or short != (name[0][0],):
        return False
    return statement.uses([*name, *short]) or not statement.uses(short)


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def are_named_as_asked(parts: Sequence[Node], statement: Statement) -> bool:
    """Whether each numbered part takes its name from the statement's part of that number."""
    names = label_names(parts)
    return len(names) == len(statement.parts) > 0 and all(map(_is_taken_from, names, statement.parts))


def _is_taken_from(name: Name, asked: list[str]) -> bool:
    words = re.findall(r"[^\W_]+", " ".join(name).lower())
    return bool(words) and all(
        any(other == word or (len(word) > 2 and other.startswith(word)) for other in asked) for word in words
    )


def in_asked_order(items: Sequence[Node], statement: Statement) -> Sequence[Node] | None:
    """Labelled entries, arranged as the statement lists their labels; None if there is no telling."""
    names = label_names(items)
    if not names:
        return items
    if len(names) <= _MOST_LABELS and (listed := statement.listed_order(names)):
        return [items[place] for place in listed]
    keys = [re.sub(r"\d+", lambda digits: digits[0].zfill(9), "".join(name)) for name in names]
    return (
        items
        if keys == sorted(keys) and not any(is_word(token.lstrip("\\")) for name in names for token in name)
        else None
    )
