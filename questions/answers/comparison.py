"""Chooses how two trees are compared."""

from questions.answers import vocabulary
from questions.answers.annotations import ANNOTATIONS, annotated, compare_annotated
from questions.answers.context import SAME, UNLIKE, Context, Match, all_of, differs, unsure
from questions.answers.equations import compare_relations
from questions.answers.isomorphism import TRIVIAL, compare_direct_sums, compare_groups
from questions.answers.labels import label_of
from questions.answers.lists import compare_collections
from questions.answers.regions import compare_regions, is_region
from questions.answers.scalars import compare_scalars
from questions.answers.statement import Cue
from questions.answers.tree import COLLECTIONS, SCALARS, Node, product, quotient

_TUPLE_NAMES = vocabulary.wordset("A B D M N P Q srg SRG")


def compare(reference: Node, answer: Node, context: Context) -> Match:
    context.budget.spend(2)
    if reference == answer:
        return SAME
    kinds = {reference.kind, answer.kind}
    if kinds <= SCALARS and context.answer_type != "partition":
        return compare_scalars(reference, answer, context)
    if kinds & ANNOTATIONS and not _is_item_against_list(reference, answer):
        return compare_annotated(reference, answer, context, compare)
    if match := _compare_verdicts(reference, answer, context):
        return match
    if is_region(reference, context) or is_region(answer, context):
        return compare_regions(reference, answer, context) or _compare_by_kind(reference, answer, context)
    return _compare_by_kind(reference, answer, context)


def _compare_by_kind(reference: Node, answer: Node, context: Context) -> Match:
    kinds = {reference.kind, answer.kind}
    if "relation" in kinds and not _is_one_of_several(reference, answer):
        return compare_relations(reference, answer, context, compare)
    if "ratio" in kinds and kinds <= SCALARS | {"ratio"}:
        return _compare_ratios(reference, answer, context)
    if "group" in kinds and not kinds & {"list", "tuple"}:
        return compare_groups(reference, answer, context)
    if "⊕" in (reference.text, answer.text) and (match := compare_direct_sums(reference, answer)):
        return match
    if kinds == {"combination"} and reference.text == answer.text != "∖":
        as_sets = compare(Node("set", reference.args), Node("set", answer.args), context.for_entries())
        return as_sets if as_sets.same else UNLIKE
    if "text" in kinds and reference in TRIVIAL and answer in TRIVIAL:
        return SAME
    if reference.kind == "tuple" and _is_named_tuple(answer):
        return compare(reference, Node("tuple", answer.args, "()"), context)
    if "text" in kinds:
        unread = "answer" if answer.kind == "text" else "reference"
        return unsure(f"The {unread} is in words or in notation that the rules do not read.")
    if kinds & COLLECTIONS or kinds <= SCALARS:
        return compare_collections(reference, answer, context, compare)
    return UNLIKE


def _is_named_tuple(node: Node) -> bool:
    """Whether the node is a point with its name, P(2, 1), or the parameters of a strongly regular graph."""
    return node.kind == "apply" and len(node.args) > 1 and node.text in _TUPLE_NAMES


def _is_item_against_list(reference: Node, answer: Node) -> bool:
    """Whether an annotated value stands against a list, whose items may carry like annotations."""
    item, other = (reference, answer) if reference.kind in ANNOTATIONS else (answer, reference)
    return other.kind == "list" and item.kind != "qualified" and annotated(item).value.kind in SCALARS


def _is_one_of_several(reference: Node, answer: Node) -> bool:
    """Whether a relation stands against a list of items like it, as "x = 1" against "x = 1 or x = 2"."""
    relation, other = (reference, answer) if reference.kind == "relation" else (answer, reference)
    return (
        other.kind == "list" and not label_of(relation) and any(arg.kind == "relation" for arg in other.args)
    )


def _truth(node: Node) -> bool | None:
    first = node.args[0] if node.kind == "list" else node
    return vocabulary.TRUTH_VALUES.get(first.text) if first.kind == "text" else None


def _compare_verdicts(reference: Node, answer: Node, context: Context) -> Match | None:
    """Compare "yes" and "no", with whatever value follows, and words that exclude each other."""
    if any({reference.text, answer.text} <= words for words in vocabulary.EXCLUSIVE_WORDS):
        return differs("The answer and the reference exclude each other.")
    ours, theirs = _truth(reference), _truth(answer)
    if ours is None or theirs is None or answer.text == "or":
        return None
    if reference.kind == "list" and any(_truth(item) is not None for item in reference.args[1:]):
        return None
    if ours != theirs:
        return differs("The answer is the opposite of the reference.")
    first, second = (_beyond_verdict(side, context) for side in (reference, answer))
    if len(first) != len(second):
        return unsure("The two agree on yes or no, but say different things besides.")
    return all_of(compare(*pair, context.for_entries()) for pair in zip(first, second, strict=True))


def _beyond_verdict(node: Node, context: Context) -> list[Node]:
    """What follows "yes", less phrases that repeat the question, and what follows "no", less its denial."""

    def repeats_question(item: Node) -> bool:
        words = [word for word in item.text.split() if word not in vocabulary.FILLER]
        if not _truth(node):
            if "not" not in words or context.statement.has(Cue.NEGATED):
                return False
            words.remove("not")
        is_echo = all(
            word not in vocabulary.MODIFIERS and context.statement.uses_word(word) for word in words
        )
        return item.kind == "text" and is_echo

    return [item for item in node.args[1:] if not repeats_question(item)]


def _compare_ratios(reference: Node, answer: Node, context: Context) -> Match:
    """Compare 2:1 with 2, and ratios or points of projective space with each other."""
    terms = [
        side.args if side.kind == "ratio" else (side, Node("number", (), "1")) for side in (reference, answer)
    ]
    if len(terms[0]) != len(terms[1]) or any(term.kind not in SCALARS for side in terms for term in side):
        return UNLIKE
    ours, theirs = terms
    if all_of(compare_scalars(*pair, context) for pair in zip(ours, theirs, strict=True)).same:
        return SAME
    pivot = next((place for place, term in enumerate(ours) if term.small_integer() != 0), 0)
    scaled = (quotient(product(term, ours[pivot]), theirs[pivot]) for term in theirs)
    match = all_of(compare_scalars(*pair, context) for pair in zip(ours, scaled, strict=True))
    # 3:30 is not 1:10 if they are times of day.
    is_ratio = (reference.kind == "ratio" and reference.text) or context.statement.has(Cue.RATIO)
    return match if is_ratio or not match.same else unsure("The two are equal only if they are ratios.")
