"""Reads the conditions of a formula in cases: parity, congruences, divisibility and comparisons."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from questions.answers.tokens import outermost, split_at, split_on
from questions.answers.tree import ONE, ZERO, Node, UnreadableError, integer
from questions.answers.vocabulary import wordset

Read = Callable[[list[str]], Node]

_UNSTRESSED = wordset("if for when whenever is are an all . ;")
_COMPARISONS = frozenset("=≠<>≤≥∈")
_OTHERWISE = Node("test", (), "and")


def read_cases(rows: list[list[list[str]]], read: Read) -> Node:
    """Rows of a value and a condition. "Otherwise" goes last, since the first case that holds is taken."""
    if not rows or any(len(row) < 2 for row in rows):
        raise UnreadableError
    branches = [
        (
            read(_trimmed(value)),
            _condition(_trimmed(t for cell in rest for t in cell if t not in _UNSTRESSED), read),
        )
        for value, *rest in rows
    ]
    branches.sort(key=lambda branch: branch[1] == _OTHERWISE)
    return Node("cases", tuple(part for branch in branches for part in branch))


def _trimmed(tokens: Iterable[str]) -> list[str]:
    kept = list(tokens)
    while kept[-1:] in ([","], [";"]):
        kept.pop()
    return kept


def _test(name: str, args: Iterable[Node]) -> Node:
    return Node("test", tuple(args), name)


def _condition(tokens: list[str], read: Read) -> Node:
    if tokens in (["otherwise"], ["else"]):
        return _OTHERWISE
    for joint in ("or", "and"):
        if len(pieces := split_on(tokens, joint)) > 1:
            return _test(joint, (_condition(piece, read) for piece in pieces))
    if {"not", "≢", "∤"} & set(tokens):
        positive = [{"≢": "≡", "∤": "|"}.get(token, token) for token in tokens if token != "not"]
        return _test("not", [_condition(positive, read)])
    return _property(tokens, read) or _congruence(tokens, read) or _comparison(tokens, read)


def _property(tokens: list[str], read: Read) -> Node | None:
    match tokens:
        case [*subject, "odd" | "even" | "prime" as word] | ["odd" | "even" | "prime" as word, *subject]:
            if word == "prime":
                return _test("prime", [read(subject)])
            return _test("≡", [read(subject), ONE if word == "odd" else ZERO, integer(2)])
        case [subject_letter, "divisible", "by", *divisor]:
            return _test("≡", [read([subject_letter]), ZERO, read(divisor)])
    if len(sides := split_on(tokens, "|", "divides")) == 2:
        return _test("≡", [read(sides[1]), ZERO, read(sides[0])])
    return None


def _congruence(tokens: list[str], read: Read) -> Node | None:
    if "≡" not in tokens:
        return None
    if tokens[-1] == ")" and tokens[(bracket := outermost(tokens)[-2]) + 1] == "mod":
        tokens = tokens[:bracket] + tokens[bracket + 1 : -1]
    sides = split_on(tokens, "≡", "mod", "\\pmod")
    if len(sides) != 3:
        raise UnreadableError
    subject, modulus = read(sides[0]), read(sides[2])
    return _test("or", (_test("≡", [subject, read(residue), modulus]) for residue in split_on(sides[1], ",")))


def _comparison(tokens: list[str], read: Read) -> Node:
    places = [place for place in outermost(tokens) if tokens[place] in _COMPARISONS]
    signs, sides = [tokens[place] for place in places], split_at(tokens, places)
    if signs in (["="], ["∈"]):
        choices = sides[1][1:-1] if signs == ["∈"] and sides[1][:1] == ["⦃"] else sides[1]
        return _test("or", (_test("=", [read(sides[0]), read(choice)]) for choice in split_on(choices, ",")))
    if len(pieces := split_on(tokens, ",")) > 1:
        return _test("and", (_condition(piece, read) for piece in pieces))
    if not signs or "∈" in signs:
        raise UnreadableError
    return _test("and", map(_test, signs, pairwise(map(read, sides))))
