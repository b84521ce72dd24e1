"""Weighs what stands beside a value: words, units, conditions and remarks."""

import re
from itertools import takewhile
from typing import NamedTuple

from questions.answers import vocabulary
from questions.answers.context import Compare, Context, Match, differs, unsure
from questions.answers.labels import label_of, unlabelled
from questions.answers.scalars import differ_by_power_of_ten
from questions.answers.statement import Cue
from questions.answers.tokens import is_letter, is_number, is_word
from questions.answers.tree import SCALARS, Node

ANNOTATIONS = frozenset(["worded", "condition", "remark", "qualified"])
_NUMBER_SET = r"[ℤℚℝℂℕ](?: [_^] (?:\{ [^{}]* \}|\S))?"
_NAMES = r"\w(?: , \w)*"
# Conditions that only recall where the variables live.
_USUAL_RANGE = re.compile(
    r"(?:(?:for|where|with) )?(?:(?:all|every|any|each|some(?= constant)) )?"
    r"(?:(?:positive|nonnegative|natural|real) )?"
    rf"(?:(?:integers?|numbers?|constants?|reals|prime powers?) )?(?P<names>{_NAMES})"
    rf"(?: ∈ {_NUMBER_SET}| (?P<sign>[≥>]) (?P<low>\d{{1,9}}))?"
)
_UP_TO = re.compile(r"up to (\w+morphism|equivalence|conjugacy|isometry|isotopy|symmetry)$")


class Annotated(NamedTuple):
    value: Node
    notes: tuple[Node, ...]

    def said(self, kind: str) -> list[str]:
        return [note.text for note in self.notes if note.kind == kind]

    @property
    def words(self) -> set[str]:
        """The words and units beside the value, less those that say nothing."""
        tokens = " ".join(self.said("worded")).split()
        return {token for token in tokens if token not in vocabulary.FILLER and token not in "|{}"}


def annotated(node: Node) -> Annotated:
    notes = []
    while node.kind in ANNOTATIONS:
        notes.append(node)
        node = node.args[0]
    return Annotated(node, tuple(notes))


def compare_annotated(reference: Node, answer: Node, context: Context, compare: Compare) -> Match:
    ours, theirs = (_without_implied(annotated(side), context) for side in (reference, answer))
    match = compare(ours.value, theirs.value, context)
    if ours.said("qualified") != theirs.said("qualified"):
        match = _weigh_qualifiers(ours, theirs, match, context)
    elif ours.said("qualified") and match.different:
        return unsure("The two exclude or bound different values.")
    if not match.same and not match.different:
        return match
    for side, other in ((theirs, ours), (ours, theirs)):
        if note := open_note(side, other, context, settled=match.different):
            return unsure(f"The rules cannot weigh “{note[:80]}” beside the value.")
    return _weigh_units(ours, theirs, match, context)


def _without_implied(side: Annotated, context: Context) -> Annotated:
    """Drop "up to isomorphism" from a group, and from a count that the statement asks for in those words."""
    value, statement = unlabelled(side.value), context.statement

    def shortened(note: Node) -> Node:
        # Other words in a remark may deny the phrase; those beside a value are weighed later.
        found = _UP_TO.search(note.text) if note.kind == "worded" else _UP_TO.match(note.text)
        if not found:
            return note
        is_group = value.kind == "group" and found[1] == "isomorphism"
        is_count = value.kind == "number" and statement.has(Cue.HOW_MANY) and statement.uses(found[0].split())
        return note._replace(text=note.text[: found.start()]) if is_group or is_count else note

    return side._replace(notes=tuple(note for note in map(shortened, side.notes) if note.text))


def _weigh_qualifiers(ours: Annotated, theirs: Annotated, match: Match, context: Context) -> Match:
    qualifiers = {*ours.said("qualified"), *theirs.said("qualified")}
    if qualifiers == {"approximation"}:
        is_allowed = context.tolerance or ours.said("qualified") or "." in ours.value.text
        return (
            match if is_allowed or not match.same else unsure("The answer is given only as an approximation.")
        )
    value = unlabelled(ours.value)
    if not ours.said("qualified") and value.kind in SCALARS:
        if "negation" in qualifiers:
            return differs("The answer only says what the value is not.")
        if match.different or not context.statement.has(Cue.EXTREMAL):
            return differs("The answer gives a bound where the reference is one value.")
    return unsure("Only one of the two is a bound or a negation.")


def open_note(side: Annotated, other: Annotated, context: Context, *, settled: bool = False) -> str:
    """A note that may change what the value means. `settled` says that the bare values differ."""
    for condition in side.said("condition"):
        is_shared = condition.split()[1:] in (text.split()[1:] for text in other.said("condition"))
        if (settled or not is_shared) and not _is_usual_range(condition, side.value, context, settled):
            return condition
    for remark in side.said("remark"):
        tokens = remark.split()
        changes = not vocabulary.SECOND_THOUGHTS.isdisjoint(tokens) or "\\pmod" in tokens
        changes = changes or _counts_otherwise(tokens, context)
        if remark not in other.said("remark") and (changes or (other.said("remark") and not settled)):
            return remark
    return " ".join(sorted(_open_words(side, other, context, settled)))


def _counts_otherwise(remark: list[str], context: Context) -> bool:
    """Whether a remark says that the value counts something else. In "56 (28 pairs)" it does not."""
    words = takewhile(lambda token: not is_number(token), remark)
    return any(word in vocabulary.RECOUNTS and not context.statement.uses_word(word) for word in words)


def _open_words(side: Annotated, other: Annotated, context: Context, settled: bool) -> set[str]:
    value, words = unlabelled(side.value), side.words
    is_closed = not context.variables(value)
    is_plain = words.isdisjoint(vocabulary.MODIFIERS)
    regrouped = {word for word in words & vocabulary.GROUPINGS if not context.statement.uses_word(word)}
    if regrouped - other.words and context.statement.text:
        return regrouped
    if words == other.words and (not settled or (is_closed and is_plain)):
        return set()
    if value.kind == "symbol":  # "G is abelian" is about G, but "type E_6" is E_6.
        return words - {"type"}
    trailing = " ".join(side.said("worded")).partition("|")[2].split()
    is_phrase = is_plain and not any(word.endswith("-") for word in trailing)  # Not "twenty-odd lines".
    if is_phrase and trailing and trailing[-1].endswith("s") and _is_idle(trailing[-1], True, context):
        words -= set(trailing)  # "27 complex lines"
    return {
        word
        for word in words
        if not ((is_closed or word in trailing) and _is_idle(word, word in trailing, context))
    }


def _is_idle(word: str, trails: bool, context: Context) -> bool:
    """Whether a word beside a number only says what is being counted."""
    if word in vocabulary.MODIFIERS or word.endswith(("-", "ths")):
        return False
    if not is_word(word) or word in vocabulary.UNITS:
        return trails
    return context.statement.uses_word(word) or (trails and word.endswith("s") and len(word) > 3)


def _is_usual_range(condition: str, value: Node, context: Context, settled: bool) -> bool:
    found = _USUAL_RANGE.fullmatch(condition)
    if not found:
        return False
    names = set(filter(is_letter, found["names"].split()))
    if found["low"]:
        stated = [
            context.domains[n].low if n in context.domains else context.statement.lower_bound(n)
            for n in names
        ]
        return settled or all(
            int(found["low"]) + (found["sign"] == ">") <= max(low or 0, 1) for low in stated
        )
    # In "x = 2kπ for k in Z", k runs through a family that can be written in other ways too.
    label = label_of(value)
    return not settled or (label is not None and names <= label.symbols())


def _weigh_units(ours: Annotated, theirs: Annotated, match: Match, context: Context) -> Match:
    first, second = ({word.removesuffix("s") for word in side.words} for side in (ours, theirs))
    if first and second and first != second:
        is_extended = (first < second or second < first) and (first ^ second).isdisjoint(
            vocabulary.UNITS | {"^"}
        )
        if not is_extended and (match.same or (ours.words | theirs.words) & vocabulary.UNITS):
            return unsure("The answer and the reference name different units or objects.")
    has_unit = (ours.words ^ theirs.words) & vocabulary.UNITS
    if match.different and has_unit and differ_by_power_of_ten(ours.value, theirs.value, context):
        return unsure("The two may be the same quantity in different units.")
    return match
