"""Tells an author how a reference answer was read."""

from flint import fmpq

from questions.answers import vocabulary
from questions.answers.annotations import annotated, open_note
from questions.answers.arithmetic import measure
from questions.answers.budget import NoValueError, OutOfBudgetError
from questions.answers.context import Context
from questions.answers.equations import stated
from questions.answers.ordering import Order, entries, order_of
from questions.answers.printing import latex
from questions.answers.regions import is_region
from questions.answers.results import Reading
from questions.answers.tree import BLANK, COLLECTIONS, INFINITY, SCALARS, Node, negative

_PLAIN_WORDS = vocabulary.TRUTH_VALUES.keys() | {
    word for words in vocabulary.EXCLUSIVE_WORDS for word in words
}
_OUT_OF_REACH = {
    "text": "words, or notation that the rules do not read",
    "combination": "a combination of sets or a direct sum",
    "relation": "a relation",
    "dots": "an ellipsis",
}


class _NeedsJudgeError(Exception):
    """The rules can only recognise this reference letter for letter."""


def describe(tree: Node, context: Context) -> Reading:
    if context.answer_type == "text":
        return Reading("text that must be matched exactly", latex(tree) if tree.kind != "text" else "", False)
    try:
        return Reading(_describe(tree, context), latex(tree), context.answer_type == "judge")
    except OutOfBudgetError:
        return Reading("an expression too large to compute", latex(tree), True)
    except _NeedsJudgeError as error:
        return Reading(
            str(error), "" if any(part.kind == "text" for part in tree.walk()) else latex(tree), True
        )


def _describe(node: Node, context: Context) -> str:
    if (notes := annotated(node)).notes:
        if notes.said("qualified") not in ([], ["approximation"]) or open_note(
            notes, annotated(BLANK), context
        ):
            raise _NeedsJudgeError("a value with words or conditions that the rules cannot weigh")
        return _describe(notes.value, context)
    if node.kind in SCALARS:
        return _describe_scalar(node, context)
    if node.kind == "text" and node.text in _PLAIN_WORDS:
        return "a word"
    if node.kind == "group":
        return "a finitely generated abelian group" if node.text == "ℤ" else "a vector space"
    if is_region(node, context):
        return "an inequality" if node.kind == "relation" and node.text != "∈" else "a set of real numbers"
    if node.kind in COLLECTIONS:
        return _describe_collection(node, context)
    if node.kind == "relation" and (parts := stated(node, context)):
        return "an equation" if parts.is_equation else _describe(parts.values[-1], context)
    if node.kind == "ratio":
        return "a ratio"
    raise _NeedsJudgeError(_OUT_OF_REACH[node.kind])


def _describe_scalar(node: Node, context: Context) -> str:
    if node in (INFINITY, negative(INFINITY)):
        return "infinity"
    if unknown := sorted(part.text.rstrip("_^") for part in node.walk() if part.kind == "apply"):
        raise _NeedsJudgeError(f"a formula with {unknown[0]}, whose values the rules do not know")
    if names := sorted(context.variables(node)):
        expanded = context.expanded(node)
        kind = (
            "formula" if not expanded else "polynomial" if expanded.endswith("/(1)") else "rational function"
        )
        listed = ", ".join(names) if len(names) <= 6 else f"{len(names)} variables"
        return f"a {kind} in {listed}" + (", by cases" if node.kind == "cases" else "")
    try:
        value = measure(node, at={}, budget=context.budget).value
    except NoValueError:
        raise _NeedsJudgeError("a number that is undefined or too large to compute") from None
    if any("." in part.text for part in node.walk()):
        return "a decimal"
    if isinstance(value, fmpq):
        return "an integer" if value.q == 1 else "a rational number"
    return "a real number" if value.imag.contains(0) else "a complex number"


def _describe_collection(node: Node, context: Context) -> str:
    items = entries(node, context)
    kinds = {_describe(item, context.for_entries()) for item in items}
    if node.text == "matrix":
        return f"a {len(items)} × {len(items[0].args)} matrix"
    if not items:
        return "the empty set"
    noun = "integer" if kinds == {"an integer"} else "element" if node.kind == "set" else "item"
    contents = f"{len(items)} {noun}{'s' * (len(items) != 1)}"
    if context.answer_type in ("multiset", "partition"):
        return f"a {context.answer_type} of {contents}"
    if node.text == "parts":
        return f"an answer in {len(items)} parts"
    return {
        Order.MATTERS: f"an ordered tuple of {contents}",
        Order.FREE: f"a set of {contents}",
        Order.UNKNOWN: f"a list of {contents}, whose order may or may not matter",
    }[order_of(node, context)]
