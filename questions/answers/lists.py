"""Compares tuples, sets, multisets, partitions, matrices and answers in several parts."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto

from questions.answers.context import SAME, UNLIKE, Compare, Context, Match, all_of, differs, unsure
from questions.answers.expansion import with_multiplicities
from questions.answers.labels import label_of, spelling
from questions.answers.options import LIST_TYPES
from questions.answers.statement import Cue
from questions.answers.tree import COLLECTIONS, ONE, SCALARS, ZERO, Node

_REORDERED = unsure("The same entries stand in another order, which may or may not matter.")
_OTHER_LENGTH = differs("The answer does not have as many entries as the reference.")
_VAGUE = frozenset(["text", "dots", "condition", "remark", "worded", "combination"])


class Order(Enum):
    MATTERS = auto()
    FREE = auto()
    UNKNOWN = auto()


def compare_collections(reference: Node, answer: Node, context: Context, compare: Compare) -> Match:
    return _Lists(context, compare).match(reference, answer)


def order_of(node: Node, context: Context) -> Order:
    if context.answer_type in LIST_TYPES:
        return Order.MATTERS if context.answer_type == "tuple" else Order.FREE
    if node.kind == "tuple" or node.text == "parts" or context.answer_type == "matrix":
        return Order.MATTERS
    if node.kind == "set" or node.text == "or":
        return Order.FREE
    labels = [label_of(item) for item in node.args]
    if all(labels):
        return Order.FREE if len(set(labels)) == 1 else Order.UNKNOWN
    if all(item.kind in COLLECTIONS for item in node.args) and node.text != "{}":
        return (
            Order.UNKNOWN
            if context.statement.has(Cue.ORDERED) and not context.statement.has(Cue.UNORDERED)
            else Order.FREE
        )
    is_set = context.statement.has(Cue.UNORDERED) and not context.statement.has(Cue.ORDERED)
    return Order.FREE if is_set else Order.UNKNOWN


def entries(node: Node, context: Context) -> tuple[Node, ...]:
    """A collection's entries, with exponents taken for multiplicities where they can be nothing else."""
    items = node.args if node.kind in COLLECTIONS else (node,)
    powers = [item.args for item in items if item.kind == "pow"]
    if powers and (
        context.answer_type in ("partition", "multiset")
        or any(ONE in power for power in powers)
        or context.statement.has(Cue.MULTIPLICITIES)
    ):
        items = with_multiplicities(items)
    if context.answer_type == "partition":
        return tuple(item for item in items if item.small_integer() != 0)
    return items


def _distinct_labels(items: Sequence[Node]) -> list[Node]:
    labels = [label for item in items if (label := label_of(item))]
    is_named = len(labels) == len(items) > 1 and len({"".join(spelling(label)) for label in labels}) == len(
        items
    )
    return labels if is_named else []


def _could_be_set(items: Sequence[Node]) -> bool:
    """Whether a bare list is written as sets are: without repeats, and any integers in order."""
    integers = [value for item in items if (value := item.small_integer()) is not None]
    return len(set(items)) == len(items) and integers in (sorted(integers), sorted(integers, reverse=True))


def _leaves(node: Node) -> list[Node]:
    return [leaf for arg in node.args for leaf in _leaves(arg)] if node.kind in COLLECTIONS else [node]


def _is_vague(node: Node) -> bool:
    label = label_of(node)
    return any(part.kind in _VAGUE for arg in (node.args[1:] if label else [node]) for part in arg.walk())


class _Lists:
    def __init__(self, context: Context, compare: Compare) -> None:
        self.context = context
        self.statement = context.statement
        inner = context.for_entries()
        self.compare: Callable[[Node, Node], Match] = lambda ours, theirs: compare(ours, theirs, inner)

    def match(self, reference: Node, answer: Node) -> Match:
        if self.context.answer_type not in LIST_TYPES:
            if reference.kind not in COLLECTIONS or _lists_candidates_for(reference, answer):
                return self.one_against_several(reference, answer)
            if answer.kind not in COLLECTIONS:
                return self.several_against_one(reference, answer)
        if _lists_candidates_for(answer, reference):
            if any(_is_written_as_one(item, answer.args[0]) for item in reference.args):
                return UNLIKE
            answer = Node("list", (answer,))
        ours, theirs = entries(reference, self.context), entries(answer, self.context)
        match = self.by_label(ours, theirs) or self.by_entry(reference, answer, ours, theirs)
        if match.different:
            return self.excuse(reference, answer, ours, theirs) or match
        return self.doubt(reference, answer) or match if match.same else match

    def one_against_several(self, reference: Node, answer: Node) -> Match:
        matches = [self.compare(reference, item) for item in answer.args]
        if answer.kind == "list" and all(match.same for match in matches) and answer.text != "parts":
            return matches[0] if answer.text in ("or", "and") or len(set(answer.args)) > 1 else UNLIKE
        if answer.kind == "set" and len(matches) == 1 and not matches[0].different:
            return matches[0] if self.statement.has(Cue.UNORDERED) else UNLIKE
        if _is_written_as_one(answer, reference) or (
            answer.kind == "tuple" and (reference.kind == "group" or self.context.variables(reference))
        ):
            return UNLIKE
        is_vague = answer.text != "or" and _is_vague(answer)
        has_extras = _distinct_labels(answer.args) or answer.text == "parts" or is_vague
        if any(not match.different for match in matches) and has_extras:
            return unsure("The answer has several parts, and the reference one.")
        if matches and not any(match.different for match in matches):
            return UNLIKE
        if answer.text == "or":
            return differs("The answer hedges between different values.")
        return differs("The answer gives several values, or none, where the reference has one.")

    def several_against_one(self, reference: Node, answer: Node) -> Match:
        if len(reference.args) == 1:
            return self.compare(reference.args[0], answer)
        is_value = answer.kind in SCALARS and self.context.variables(answer) <= self.context.variables(
            reference
        )
        is_product = reference.kind == "tuple" and answer.kind != "number"  # 4^2 2 1^3 may be a partition.
        if not is_value or is_product or _is_vague(reference) or _is_written_as_one(reference, answer):
            return UNLIKE
        if reference.args and all(self.compare(item, answer).same for item in reference.args):
            return UNLIKE
        return differs("The answer gives one value where the reference has several, or none.")

    def by_label(self, ours: Sequence[Node], theirs: Sequence[Node]) -> Match | None:
        first, second = (
            ["".join(spelling(label)) for label in _distinct_labels(items)] for items in (ours, theirs)
        )
        if not first or not second:
            return None
        if set(first) != set(second):
            first, second = ([name.partition("(")[0] for name in names] for names in (first, second))
        if len(set(first)) < len(first) or sorted(first) != sorted(second):
            return None
        return all_of(
            self.compare(item, theirs[second.index(name)]) for name, item in zip(first, ours, strict=True)
        )

    def by_entry(self, reference: Node, answer: Node, ours: Sequence[Node], theirs: Sequence[Node]) -> Match:
        order = order_of(reference, self.context)
        if order is Order.UNKNOWN and not _distinct_labels(ours) and not self.statement.has(Cue.ORDERED):
            is_set = _could_be_set(ours)
            order = (
                Order.FREE
                if (is_set or answer.kind != "set") and order_of(answer, self.context) is Order.FREE
                else order
            )
        # Values for a, b and c are no set, but those for x_1, x_2 and x_3 may be.
        is_named = len({tuple(spelling(label)[:1]) for label in _distinct_labels(theirs)}) > 1
        if order is Order.FREE and (self.context.answer_type or not is_named):
            return self.unordered(ours, theirs)
        if len(ours) != len(theirs):
            return _OTHER_LENGTH
        arranged = self.in_asked_order(theirs)
        match = all_of(map(self.compare, ours, arranged or theirs))
        is_placed = arranged is not None and answer.kind != "set"
        if (match.same and is_placed) or (order is Order.MATTERS and is_placed):
            return match
        anyhow = self.unordered(ours, theirs)
        return _REORDERED if anyhow.same else anyhow

    def in_asked_order(self, items: Sequence[Node]) -> Sequence[Node] | None:
        """Labelled entries, arranged as the statement lists their labels; None if there is no telling."""
        names = [spelling(label) for label in _distinct_labels(items)]
        if not names or len(names) > 30:
            return None if names else items
        if listed := self.statement.listed_order(names):
            return [items[place] for place in listed]
        keys = [re.sub(r"\d+", lambda digits: digits[0].zfill(9), "".join(name)) for name in names]
        has_words = any(len(token) > 1 and token.isalpha() for name in names for token in name)
        return items if keys == sorted(keys) and not has_words else None

    def unordered(self, ours: Sequence[Node], theirs: Sequence[Node]) -> Match:
        if self.context.answer_type == "set":
            ours, theirs = self.distinct(ours), self.distinct(theirs)
        missing, spare = self.unmatched(ours, theirs)
        if not missing and not spare:
            return SAME
        if any(all(self.compare(item, other).different for other in theirs) for item in missing):
            return differs("The answer lacks an entry of the reference.")
        if any(all(self.compare(item, other).different for item in ours) for other in spare):
            return differs("The answer has an entry that the reference lacks.")
        counts_repeats = self.context.answer_type in ("multiset", "partition") or len(set(ours)) < len(ours)
        if counts_repeats and all(self.compare(item, other).different for item in missing for other in spare):
            return differs("The answer repeats its entries otherwise than the reference.")
        return unsure("Some entries of the answer could not be matched with the reference's.")

    def unmatched(self, ours: Sequence[Node], theirs: Sequence[Node]) -> tuple[list[Node], list[Node]]:
        places: dict[Node, list[int]] = {}
        for place, item in enumerate(theirs):
            places.setdefault(item, []).append(place)
        spare, rewritten, missing = dict(enumerate(theirs)), [], []
        for item in ours:
            if places.get(item):
                del spare[places[item].pop()]
            else:
                rewritten.append(item)
        for item in rewritten:
            twin = next((place for place, other in spare.items() if self.compare(item, other).same), None)
            if twin is None:
                missing.append(item)
            else:
                del spare[twin]
        return missing, list(spare.values())

    def distinct(self, items: Sequence[Node]) -> list[Node]:
        kept: list[Node] = []
        for item in dict.fromkeys(items):
            if item.small_integer() is not None or not any(self.compare(other, item).same for other in kept):
                kept.append(item)
        return kept

    def excuse(
        self, reference: Node, answer: Node, ours: Sequence[Node], theirs: Sequence[Node]
    ) -> Match | None:
        """What may make two collections that differ the same answer after all."""
        if len(ours) != len(theirs) and (
            _is_vague(reference) or _is_vague(answer) or "dots" in (item.kind for item in (*ours, *theirs))
        ):
            return UNLIKE
        if self.context.answer_type in LIST_TYPES:
            return None
        if len(ours) != len(theirs) and reference.text != "row":
            for rewrite in (with_multiplicities, _without_zeros, _flattened):
                first, second = rewrite(ours), rewrite(theirs)
                if len(first) == len(second) and self.unordered(first, second).same:
                    return unsure("The entries agree but for grouping, zeros at the end or exponents.")
            if self.context.variables(answer) - self.context.variables(reference) and not _distinct_labels(
                theirs
            ):
                return UNLIKE
        elif self.statement.has(Cue.MULTIPLICITIES) and tuple(ours) == tuple(theirs)[::-1]:
            return _REORDERED
        if self.context.variables(reference) and self.statement.has(Cue.GENERATORS):
            return unsure("Different generators may generate the same thing.")
        return None

    def doubt(self, reference: Node, answer: Node) -> Match | None:
        """What may make two collections with equal entries different answers."""
        is_conjunction = order_of(reference, self.context) is Order.MATTERS or _distinct_labels(
            reference.args
        )
        if (
            answer.text == "or" != reference.text
            and is_conjunction
            and order_of(reference, self.context) is not Order.FREE
        ):
            return differs("The answer offers as alternatives what the reference lists as entries.")
        if self.context.answer_type in LIST_TYPES:
            return None
        shapes = {side.text if side.kind == "tuple" else side.kind for side in (reference, answer)}
        is_pair = len(reference.args) == 2 and all(end.kind in SCALARS for end in reference.args)
        ends = [value for end in reference.args if (value := end.small_integer()) is not None]
        may_be_interval = is_pair and ends == sorted(ends)
        if may_be_interval and shapes == {"()", "[]"} and not self.statement.has(Cue.TUPLE):
            if self.statement.has(Cue.INTERVAL):
                return differs("One interval is open and the other closed.")
            return unsure("As pairs the two are equal; as intervals they are not.")
        is_set = order_of(reference, self.context) is Order.FREE
        if (is_set and answer.kind == "tuple" and (may_be_interval or answer.text != "[]")) or (
            len(shapes) > 1 and shapes & {"⟨⟩", "(]", "[)"}
        ):
            return unsure("The entries agree, but the brackets may mean something else.")
        if (
            may_be_interval
            and shapes & {"()", "[]"}
            and "list" in shapes
            and self.statement.has(Cue.INTERVAL)
        ):
            has_labels = _distinct_labels(answer.args) or _distinct_labels(reference.args)
            return None if has_labels else unsure("One of the two may be an interval.")
        return None


def _lists_candidates_for(single: Node, several: Node) -> bool:
    """Whether one side is a tuple or set of numbers, and the other a list of such."""
    is_flat = bool(single.args) and not any(arg.kind in COLLECTIONS for arg in single.args)
    is_nested = bool(several.args) and all(arg.kind == single.kind for arg in several.args)
    return single.kind in ("tuple", "set") and is_flat and several.kind in ("list", "set") and is_nested


def _is_written_as_one(collection: Node, value: Node) -> bool:
    """Whether 3, 1, 2 may be the permutation 312, or 2,5 the decimal 2.5."""
    digits = [leaf.text if leaf.kind == "number" else "?" for leaf in _leaves(collection)]
    return value.kind == "number" and value.text in ("".join(digits), ".".join(digits))


def _without_zeros(items: Sequence[Node]) -> Sequence[Node]:
    kept = list(items)
    while len(kept) > 1 and kept[-1] == ZERO:
        kept.pop()
    return kept


def _flattened(items: Sequence[Node]) -> Sequence[Node]:
    return [leaf for item in items for leaf in _leaves(item)]
