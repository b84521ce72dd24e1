"""Compares subsets of the real line, given as intervals, finite sets, unions or inequalities."""

from collections.abc import Iterator
from functools import cmp_to_key

from questions.answers.arithmetic import measure
from questions.answers.budget import NoValueError
from questions.answers.context import SAME, Context, Match, differs, unsure
from questions.answers.labels import is_name, label_of
from questions.answers.options import LIST_TYPES
from questions.answers.scalars import compare_scalars
from questions.answers.statement import Cue
from questions.answers.tree import INFINITY, ONE, SCALARS, ZERO, Node, negative

_BELOW = negative(INFINITY)
_LINE = Node("tuple", (_BELOW, INFINITY), "()")
_OPERATIONS = frozenset("∪∩∖")
_OTHER_NUMBERS = differs("The answer and the reference are different sets of numbers.")
_REAL_LETTERS = frozenset("abckmtxy")
_TURNED = str.maketrans("()[]", ")(][")
_INEQUALITIES = frozenset("<>≤≥≠")


def is_region(node: Node, context: Context) -> bool:
    """Whether the node can be nothing but a set of numbers, unlike (0, 1), which may be a pair."""
    if context.answer_type in (*LIST_TYPES, "interval"):
        return context.answer_type == "interval"
    match node.kind:
        case "tuple":
            return len(node.args) == 2 and (
                node.text in ("(]", "[)") or bool({_BELOW, INFINITY} & set(node.args))
            )
        case "combination":
            return node.text in _OPERATIONS
        case "relation":
            return set(node.text) <= _INEQUALITIES or (node.text == "∈" and node.args[1].kind == "tuple")
        case "list":
            return node.text != "parts" and any(is_region(arg, context) for arg in node.args)
    return False


def compare_regions(reference: Node, answer: Node, context: Context) -> Match | None:
    readers = _RegionReader(context), _RegionReader(context)
    try:
        ours, theirs = readers[0].read(reference), readers[1].read(answer)
        ranks = _rank([*_ends(ours), *_ends(theirs)], context)
        cells = _cells(ours, ranks), _cells(theirs, ranks)
    except NoValueError:
        return None
    names = readers[0].names | readers[1].names
    if any(len(reader.names) > 1 for reader in readers) or (len(names) == 2 and _are_related(*names)):
        return None
    if cells[0] == cells[1]:
        is_other_axis = len(names) > 1 and all(name.text in ("x", "y", "z") for name in names)
        return unsure("The two bound different variables.") if is_other_axis else SAME
    if ranks[INFINITY] - 1 in cells[0] ^ cells[1] and len(cells[0]) > 1 and len(cells[1]) > 1:
        return _OTHER_NUMBERS  # They differ on every large integer too.
    return _explain_difference(reference, answer, cells, names, context)


def _are_related(first: Node, second: Node) -> bool:
    """Whether two names are not just two letters for one quantity, but as unlike as a and a^2."""
    return bool(first.symbols() & second.symbols()) or "symbol" not in (first.kind, second.kind)


def _explain_difference(
    reference: Node, answer: Node, cells: tuple[set[int], set[int]], names: set[Node], context: Context
) -> Match:
    is_negated = answer.kind == "relation" and answer.text == "≠"
    ours, theirs = ({cell for cell in side if cell % 2} == side for side in cells)  # Finitely many points?
    if len(cells[0]) == 1 and ours and not theirs:
        may_be_extreme = context.statement.has(Cue.EXTREMAL) and not is_negated and answer.kind == "relation"
        if not may_be_extreme:
            return differs("The answer gives a range or an exclusion where the reference is one value.")
    discrete = any(
        context.domains[name.text].discrete
        if name.text in context.domains
        else name.text[:1] in tuple("nmkdgpN")
        for name in names
    )
    is_real = reference.kind in ("tuple", "combination")
    if names and not is_real and (discrete or ours != theirs):
        return unsure("The two differ as sets of real numbers, but perhaps not where the variable ranges.")
    return _OTHER_NUMBERS


class _RegionReader:
    """Rewrites a region as intervals under ∪, ∩ and ∖."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.names: set[Node] = set()

    def read(self, node: Node) -> Node:
        if node.kind in SCALARS:
            return self.interval(node, node, "[]")
        if node.kind == "tuple" and len(node.args) == 2 and node.text in ("()", "[]", "(]", "[)"):
            return self.interval(node.args[0], node.args[1], node.text)
        if node == Node("group", (ZERO, ONE), "ℝ"):
            return _LINE
        if node.kind == "relation":
            return self.relation(node)
        if node.kind == "combination" and node.text in _OPERATIONS:
            return node._replace(args=tuple(map(self.read, node.args)))
        if node.kind == "list" or (node.kind == "set" and all(arg.kind in SCALARS for arg in node.args)):
            return self.listed(node)
        raise NoValueError

    def listed(self, node: Node) -> Node:
        parts = tuple(map(self.read, node.args))
        union, common = Node("combination", parts, "∪"), Node("combination", parts, "∩")
        if node.text == "or" or not parts or not all(arg.kind == "relation" for arg in node.args):
            return union
        # "x > 0, x ≠ 1" means both; "x < 0, x > 1" can only mean either.
        return common if _cells(common, _rank(list(_ends(common)), self.context)) else union

    def interval(self, low: Node, high: Node, brackets: str) -> Node:
        if any(end.kind not in SCALARS or self.context.variables(end) for end in (low, high)):
            raise NoValueError
        return Node("tuple", (low, high), brackets)

    def relation(self, node: Node) -> Node:
        if len(node.args) == 2 and (label := label_of(node)):
            self.names.add(label)
            return self.read(node.args[1])
        places = [place for place, side in enumerate(node.args) if self.is_bounded(side)]
        if len(places) != 1 or len(node.text) > 2 or not set(node.text) <= _INEQUALITIES:
            raise NoValueError
        bounds = []
        for place, sign in enumerate(node.text):
            if places[0] not in (place, place + 1):
                raise NoValueError
            name_first = place == places[0]
            bounds.append(
                self.half_line(node.args[place + name_first], sign, below=name_first == (sign in "<≤"))
            )
        name, region = node.args[places[0]], Node("combination", tuple(bounds), "∩")
        if _is_real_size(name):
            sizes = Node("combination", (region, self.half_line(ZERO, "≥", below=False)), "∩")
            name, region = name.args[0], Node("combination", (sizes, _mirrored(sizes)), "∪")
        self.names.add(name)
        return region

    def is_bounded(self, side: Node) -> bool:
        """Whether a side of an inequality names the quantity that it is about."""
        is_unknown = side.kind in ("apply", "text") or bool(self.context.variables(side))
        return _is_real_size(side) or (is_name(side) and is_unknown)

    def half_line(self, end: Node, sign: str, *, below: bool) -> Node:
        if sign == "≠":
            return Node("combination", (_LINE, self.interval(end, end, "[]")), "∖")
        if below:
            return self.interval(_BELOW, end, "(]" if sign in "≤≥" else "()")
        return self.interval(end, INFINITY, "[)" if sign in "≤≥" else "()")


def _is_real_size(node: Node) -> bool:
    """Whether the node is |x| for a letter that is not usually a complex number, a vector or a set."""
    return node.kind == "call" and node.text == "abs" and node.args[0].text in _REAL_LETTERS


def _mirrored(region: Node) -> Node:
    if region.kind == "combination":
        return region._replace(args=tuple(map(_mirrored, region.args)))
    ends = tuple(end.args[0] if end.kind == "neg" else negative(end) for end in region.args[::-1])
    return Node("tuple", ends, region.text[::-1].translate(_TURNED))


def _ends(region: Node) -> Iterator[Node]:
    for arg in region.args:
        if region.kind == "combination":
            yield from _ends(arg)
        elif arg not in (_BELOW, INFINITY):
            yield arg


def _rank(ends: list[Node], context: Context) -> dict[Node, int]:
    """Number the pieces that the ends cut the line into: odd numbers for the ends, even for the gaps."""

    def order(left: Node, right: Node) -> int:
        context.budget.spend(2)
        first, second = left.small_integer(), right.small_integer()
        if first is not None and second is not None:
            return first - second
        match = compare_scalars(left, right, context)
        if not match.same and not match.different:
            raise NoValueError
        return 0 if match.same else measure(left, right, at={}, budget=context.budget).sign

    ranks, rank, previous = {_BELOW: -1}, -1, None
    for end in sorted(dict.fromkeys(ends), key=cmp_to_key(order)):
        rank += 2 if previous is None or order(previous, end) else 0
        ranks[end], previous = rank, end
    return ranks | {INFINITY: rank + 2}


def _cells(region: Node, ranks: dict[Node, int]) -> set[int]:
    if region.kind == "combination":
        cells, *rest = [_cells(arg, ranks) for arg in region.args] or [set()]
        if region.text == "∪":
            return cells.union(*rest)
        return cells.intersection(*rest) if region.text == "∩" else cells.difference(*rest)
    low, high = (ranks[end] for end in region.args)
    if low > high or (low == high and (region.text != "[]" or low in (-1, ranks[INFINITY]))):
        raise NoValueError  # A pair, then.
    first, last = low + (region.text[0] == "("), high - (region.text[1] == ")")
    return set(range(max(first, 0), min(last, ranks[INFINITY] - 1) + 1))
