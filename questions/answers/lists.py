"""Compares tuples, sets, multisets, partitions, matrices and answers in several parts."""

from collections import Counter
from collections.abc import Sequence

from questions.answers.context import SAME, UNLIKE, Compare, Context, Match, all_of, differs, unsure
from questions.answers.expansion import with_multiplicities
from questions.answers.labels import unlabelled
from questions.answers.options import LIST_TYPES
from questions.answers.ordering import (
    Name,
    Order,
    agreed_order,
    are_named_as_asked,
    are_one_name,
    entries,
    in_asked_order,
    is_initial,
    label_names,
    named,
    order_of,
)
from questions.answers.statement import Cue
from questions.answers.tree import COLLECTIONS, ONE, SCALARS, ZERO, Node

Entries = Sequence[Node]

_REORDERED = unsure("The same entries stand in another order, which may or may not matter.")
_OTHER_BRACKETS = unsure("The entries agree, but the brackets may mean something else.")
_VAGUE = frozenset(["text", "dots", "condition", "remark", "worded", "combination"])


def compare_collections(reference: Node, answer: Node, context: Context, compare: Compare) -> Match:
    return _Lists(context, compare).match(reference, answer)


class _Lists:
    def __init__(self, context: Context, compare: Compare) -> None:
        self.context = context
        self.statement = context.statement
        self.is_declared = context.answer_type in LIST_TYPES
        self._compare = compare
        self._inner = context.for_entries()

    def compare(self, ours: Node, theirs: Node) -> Match:
        return self._compare(ours, theirs, self._inner)

    def match(self, reference: Node, answer: Node) -> Match:
        if not self.is_declared:
            if reference.kind not in COLLECTIONS or _is_item_of(reference, answer):
                return self.one_against_several(reference, answer)
            if answer.kind not in COLLECTIONS:
                return self.several_against_one(reference, answer)
        if _is_item_of(answer, reference):
            if any(_is_written_as_one(item, answer.args[0]) for item in reference.args):
                return UNLIKE
            answer = Node("list", (answer,))
        ours, theirs = entries(reference, self.context), entries(answer, self.context)
        match = self.by_label(ours, theirs) or self.by_entry(reference, answer, ours, theirs)
        if match.different:
            return self.excuse(reference, answer, ours, theirs) or match
        return (match.same and self.doubt(reference, answer)) or match

    def one_against_several(self, reference: Node, answer: Node) -> Match:
        matches = [self.compare(reference, item) for item in answer.args]
        is_restated = answer.text in ("or", "and") or (answer.text == "," and len(set(answer.args)) > 1)
        is_singleton = answer.kind == "set" and len(matches) == 1 and self.statement.has(Cue.UNORDERED)
        if (is_restated or is_singleton) and all(match.same for match in matches):
            return matches[0]
        # A tuple may list a polynomial's coefficients or a group's invariants.
        is_encoded = answer.kind == "tuple" and (
            reference.kind == "group" or self.context.variables(reference)
        )
        if is_encoded or _is_written_as_one(answer, reference):
            return UNLIKE
        if not any(match.different for match in matches) and (matches or reference.kind not in SCALARS):
            return UNLIKE
        has_extras = (
            label_names(answer.args) or answer.text == "parts" or (answer.text != "or" and _is_vague(answer))
        )
        if has_extras and not all(match.different for match in matches):
            return unsure("The answer has several parts, and the reference one.")
        if answer.text == "or":
            return differs("The answer hedges between different values.")
        return differs("The answer gives several values, or none, where the reference has one.")

    def several_against_one(self, reference: Node, answer: Node) -> Match:
        if len(reference.args) == 1:
            return self.compare(reference.args[0], answer)
        if answer.kind not in SCALARS or self.has_new_symbols(reference, answer) or _is_vague(reference):
            return UNLIKE
        is_partition = reference.kind == "tuple" and answer.kind != "number"  # As in 4 + 4 + 1.
        is_repeated = reference.args and all(self.compare(item, answer).same for item in reference.args)
        if is_partition or is_repeated or _is_written_as_one(reference, answer):
            return UNLIKE
        return differs("The answer gives one value where the reference has several, or none.")

    def has_new_symbols(self, reference: Node, answer: Node) -> bool:
        values = Node("list", tuple(map(unlabelled, answer.args))) if answer.kind == "list" else answer
        return not self.context.variables(values) <= self.context.variables(reference)

    def by_label(self, ours: Entries, theirs: Entries) -> Match | None:
        first, second = label_names(ours), label_names(theirs)
        if not first or len(first) != len(second):
            return None
        places = {name: place for place, name in enumerate(second)}
        if places.keys() != set(first):
            self.context.budget.spend(len(first) ** 2)
            twins = [[other for other in second if self.stands_for(other, name)] for name in first]
            first = [twin for found in twins for twin in found if len(found) == 1]
        if places.keys() != set(first):
            anyhow = self.unordered([named(item)[1] for item in ours], [named(item)[1] for item in theirs])
            return unsure("The values agree, but under other names.") if anyhow.same else anyhow
        pairs = zip(ours, (theirs[places[name]] for name in first), strict=True)
        return all_of(self.compare(named(item)[1], named(other)[1]) for item, other in pairs)

    def stands_for(self, theirs: Name, ours: Name) -> bool:
        return are_one_name(ours, theirs) or is_initial(theirs, ours, self.statement)

    def by_entry(self, reference: Node, answer: Node, ours: Entries, theirs: Entries) -> Match:
        order = agreed_order(reference, answer, self.context)
        if order is Order.FREE:
            return self.unordered(ours, theirs)
        if len(ours) != len(theirs):
            return differs("The answer does not have as many entries as the reference.")
        is_numbered = answer.text == "parts" and are_named_as_asked(theirs, self.statement)
        arranged = theirs if is_numbered else in_asked_order(theirs, self.statement)
        match = all_of(map(self.compare, ours, arranged or theirs))
        is_placed = arranged is not None and (answer.kind != "set" or order is Order.UNKNOWN)
        if is_placed and (match.same or order is Order.MATTERS):
            return match
        anyhow = self.unordered(ours, theirs)
        return _REORDERED if anyhow.same else anyhow

    def unordered(self, ours: Entries, theirs: Entries) -> Match:
        if self.context.answer_type == "set":
            ours, theirs = self.distinct(ours), self.distinct(theirs)
        missing, spare = self.unmatched(ours, theirs)
        if not missing and not spare:
            return SAME
        if any(all(self.compare(item, other).different for other in theirs) for item in missing):
            return differs("The answer lacks an entry of the reference.")
        if any(all(self.compare(item, other).different for item in ours) for other in spare):
            return differs("The answer has an entry that the reference lacks.")
        counts_repeats = (
            self.is_declared or len(set(ours)) < len(ours) or self.statement.has(Cue.MULTIPLICITIES)
        )
        if counts_repeats and all(self.compare(item, other).different for item in missing for other in spare):
            return differs("The answer repeats its entries otherwise than the reference.")
        return unsure("Some entries of the answer could not be matched with the reference's.")

    def unmatched(self, ours: Entries, theirs: Entries) -> tuple[list[Node], list[Node]]:
        """Pair equal entries off, those written alike first, and return what is left of each side."""
        spare = Counter(theirs) - Counter(ours)
        missing = []
        for item in (Counter(ours) - Counter(theirs)).elements():
            twin = next((other for other in spare.elements() if self.compare(item, other).same), None)
            if twin is None:
                missing.append(item)
            else:
                spare[twin] -= 1
        return missing, list(spare.elements())

    def distinct(self, items: Entries) -> list[Node]:
        kept = [item for item in dict.fromkeys(items) if item.small_integer() is not None]
        for item in items:
            if item.small_integer() is None and not any(self.compare(other, item).same for other in kept):
                kept.append(item)
        return kept

    def excuse(self, reference: Node, answer: Node, ours: Entries, theirs: Entries) -> Match | None:
        """What may make two collections that differ the same answer after all."""
        if len(ours) != len(theirs) and (_is_vague(reference) or _is_vague(answer)):
            return UNLIKE
        if self.is_declared:
            return None
        if self.context.variables(reference) and self.statement.has(Cue.GENERATORS):
            return unsure("Different generators may generate the same thing.")
        if len(ours) == len(theirs):
            is_reversed = self.statement.has(Cue.MULTIPLICITIES) and tuple(ours) == tuple(theirs)[::-1]
            is_counted = len(ours) > min(len(reference.args), len(answer.args))  # (1^2, 3) is a partition.
            return (SAME if is_counted else _REORDERED) if is_reversed else None
        if self.has_new_symbols(reference, answer) and not label_names(theirs):
            return UNLIKE
        return self.regrouped(reference, answer)

    def regrouped(self, reference: Node, answer: Node) -> Match | None:
        bases = [[item.args[0] for item in side.args if item.kind == "pow"] for side in (reference, answer)]
        if all(bases) or ONE in bases[0] + bases[1]:
            rewritings = [with_multiplicities]
        else:
            rewritings = [with_multiplicities, _leaves] + [_without_zeros] * (reference.text != "row")
        for rewrite in rewritings:
            first, second = rewrite(reference.args), rewrite(answer.args)
            if len(first) == len(second) and self.unordered(first, second).same:
                return unsure("The entries agree but for grouping, zeros at the end or exponents.")
        return None

    def doubt(self, reference: Node, answer: Node) -> Match | None:
        """What may make two collections with equal entries different answers."""
        order = order_of(reference, self.context)
        is_conjunction = order is Order.MATTERS or (order is Order.UNKNOWN and label_names(reference.args))
        if answer.text == "or" and reference.text != "or" and is_conjunction:
            return differs("The answer offers as alternatives what the reference lists as entries.")
        if (
            answer.text == "or" != reference.text
            and order is Order.UNKNOWN
            and self.statement.has(Cue.SEVERAL)
        ):
            return unsure("The answer offers alternatives, but the question may ask for several things.")
        shapes = {side.text if side.kind == "tuple" else side.kind for side in (reference, answer)}
        if self.is_declared or len(shapes) == 1:
            return None
        if shapes & {"⟨⟩", "(]", "[)"}:
            return _OTHER_BRACKETS
        if _may_be_interval(reference) and _may_be_interval(answer) and shapes & {"()", "[]"}:
            return self.interval_doubt(shapes, order)
        # A bracketed list is how Sage and GAP write a set, and a multiset has no brackets of its own.
        is_listed = answer.text == "[]" or label_names(answer.args) or self.statement.has(Cue.MULTIPLICITIES)
        return _OTHER_BRACKETS if order is Order.FREE and answer.kind == "tuple" and not is_listed else None

    def interval_doubt(self, shapes: set[str], order: Order) -> Match | None:
        if shapes != {"()", "[]"}:
            return _OTHER_BRACKETS if order is Order.FREE or self.statement.has(Cue.INTERVAL) else None
        if self.statement.has(Cue.TUPLE):
            return None
        if self.statement.has(Cue.INTERVAL):
            return differs("One interval is open and the other closed.")
        return unsure("As pairs the two are equal; as intervals they are not.")


def _may_be_interval(node: Node) -> bool:
    ends = [value for end in node.args if (value := end.small_integer()) is not None]
    is_pair = len(node.args) == 2 and all(end.kind in SCALARS for end in node.args)
    return is_pair and (node.kind != "tuple" or ends == sorted(ends))


def _is_vague(node: Node) -> bool:
    return any(part.kind in _VAGUE for item in node.args for part in unlabelled(item).walk())


def _is_item_of(single: Node, several: Node) -> bool:
    """Whether one side is a tuple or set of numbers, and the other a list of such."""
    is_flat = bool(single.args) and not any(arg.kind in COLLECTIONS for arg in single.args)
    is_nested = bool(several.args) and all(arg.kind == single.kind for arg in several.args)
    return single.kind in ("tuple", "set") and is_flat and several.kind in ("list", "set") and is_nested


def _is_written_as_one(collection: Node, value: Node) -> bool:
    """Whether 3, 1, 2 may be the permutation 312, or 2,5 the decimal 2.5."""
    digits = [leaf.text if leaf.kind == "number" else "?" for leaf in _leaves(collection.args)]
    return value.kind == "number" and value.text in ("".join(digits), ".".join(digits))


def _without_zeros(items: Entries) -> tuple[Node, ...]:
    kept = list(items)
    while len(kept) > 1 and kept[-1] == ZERO:
        kept.pop()
    return tuple(kept)


def _leaves(items: Entries) -> tuple[Node, ...]:
    return tuple(
        leaf for item in items for leaf in (_leaves(item.args) if item.kind in COLLECTIONS else [item])
    )
