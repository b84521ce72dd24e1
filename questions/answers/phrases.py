"""Finds the seams in an answer's tokens: between items, and between a value and the words around it."""

import re

from questions.answers import vocabulary
from questions.answers.tokens import (
    BREAK,
    RELATIONS,
    is_letter,
    is_number,
    is_word,
    outermost,
    split_at,
    split_on,
)
from questions.answers.vocabulary import CONDITION_WORDS

Tokens = list[str]

_PUNCTUATION = frozenset([".", ",", ";", ":", BREAK])
_SEPARATORS = frozenset([",", ";", BREAK, "and", "or"])
_NUMBERINGS = ("i ii iii iv v vi vii viii", "a b c d e f g h", "1 2 3 4 5 6 7 8")
_NOTHING = re.compile(r"(there (are|is) )?(none|no (real )?solutions?|(the )?empty set)")
_MULTIPLICITY = re.compile(
    r"\( (?:×|(?:with )?multiplicity|mult(?: \.)?) ([1-9]\d?) \)|with multiplicity ([1-9]\d?)"
)
_UNIT_TAIL = re.compile(r"(?:[^\W\d]|[-/ ]|\^ (?:\d|\{ \d \}))*")


def trimmed(tokens: Tokens) -> Tokens:
    start, end = 0, len(tokens)
    while start < end and tokens[start] in _PUNCTUATION:
        start += 1
    while start < end and (tokens[end - 1] in _PUNCTUATION or tokens[end - 1] == "and"):
        end -= 1
    return tokens[start:end]


def numbered_parts(tokens: Tokens) -> list[Tokens]:
    """The parts of "(a) ... (b) ...", or nothing."""
    if ")" not in tokens[:4]:
        return []
    tokens = [token for token in tokens if token != "part"]
    for numbering in _NUMBERINGS:
        spans: list[tuple[int, int]] = []
        for name in numbering.split():
            span = _find_label(tokens, name, spans[-1][1] if spans else 0)
            if not span or (not spans and span[0]):
                break
            spans.append(span)
        ends = [start for start, _ in spans[1:]] + [len(tokens)]
        parts = [trimmed(tokens[start:end]) for (_, start), end in zip(spans, ends, strict=False)]
        if len(parts) > 1 and all(
            part and part[-1] not in "+-*/=^" and part[0] not in "^_" for part in parts
        ):
            return parts
    return []


def _find_label(tokens: Tokens, name: str, start: int) -> tuple[int, int] | None:
    forms = [["(", *name, ")"], ["(", name, ")"]] if tokens[0] == "(" else [[*name, ")"], [name, ")"]]
    for place in range(start, len(tokens)):
        for form in forms:
            if tokens[place] == form[0] and tokens[place : place + len(form)] == form:
                return place, place + len(form)
    return None


def is_solution(tokens: Tokens, joint: str) -> bool:
    """Whether the tokens are one of several groups, as in "x = 1, y = 2 or x = 2, y = 1"."""
    pieces = split_on(tokens, ",", "and")
    if len(pieces) < 2 or CONDITION_WORDS & set(tokens):
        return False
    return joint == ";" or all(RELATIONS & set(piece) for piece in pieces)


def items(tokens: Tokens) -> tuple[list[Tokens], str]:
    """The items of a list, each with its conditions, and what joined them: "or", "and" or a comma."""
    places = [
        place
        for place in outermost(tokens)
        if tokens[place] in _SEPARATORS and " ".join(tokens[place : place + 2]) not in vocabulary.BOUNDS
    ]
    pieces: list[Tokens] = []
    joints = set()
    for place, piece in zip([0, *places], map(trimmed, split_at(tokens, places)), strict=True):
        if pieces and piece and (link := _link(pieces[-1], piece, tokens[place])) is not None:
            pieces[-1] += link + piece
            continue
        joints.add(tokens[place])
        pieces += [piece] if piece else []
    return pieces, next((joint for joint in ("or", "and") if joint in joints), ",")


def _link(previous: Tokens, piece: Tokens, separator: str) -> Tokens | None:
    """What joins a piece to the item before it, or None if it is an item of its own."""
    if len(previous) > 500 or (is_number(piece[0]) and len(piece) == len(previous) == 1):
        return None
    if (condition := split_condition(previous)[1]) and "multiplicity" not in condition:
        is_new = split_condition(piece)[1] or ("=" in piece and condition[0] != "where")
        return None if is_new or piece[0] in ("if", "otherwise") else [separator]
    if piece[0] in CONDITION_WORDS or (separator == BREAK and split_remark(["0", *piece])[0] == ["0"]):
        return []
    names = {token for token in piece if is_letter(token)}
    if separator != "or" and is_constraint(piece) and not is_constraint(previous):
        return ["for"] if names & set(split_on(previous, "=")[-1]) else None
    return None


def split_multiplicity(piece: Tokens) -> tuple[Tokens, int]:
    """An item, and how often "(× 3)" or "with multiplicity 3" says that it occurs."""
    for length in (3, 4, 5):
        if len(piece) > length and (found := _MULTIPLICITY.fullmatch(" ".join(piece[-length:]))):
            return trimmed(piece[:-length]), int(found[1] or found[2])
    return piece, 1


def without_title(tokens: Tokens) -> Tokens:
    """The equation in "E: y^2 = x^3 + 1"."""
    is_titled = tokens[1:2] == [":"] and is_letter(tokens[0]) and (tokens[0].isupper() or tokens[0] in "lℓ")
    return (
        tokens[2:]
        if is_titled and tokens.count(":") == 1 and "=" in tokens and {"x", "y"} & set(tokens)
        else tokens
    )


def is_constraint(tokens: Tokens) -> bool:
    """Whether the tokens restrict a variable, as "n ≥ 1" and "n odd" do."""
    if len(tokens) == 2 and is_letter(tokens[0]) and tokens[1] in ("odd", "even", "prime"):
        return True
    signs = {tokens[place] for place in outermost(tokens)} & RELATIONS
    return bool(signs) and signs <= set("<>≤≥≠∈") and not any(map(is_word, tokens))


def split_condition(tokens: Tokens) -> tuple[Tokens, Tokens]:
    if not CONDITION_WORDS.isdisjoint(tokens):
        for place in outermost(tokens):
            if tokens[place] in CONDITION_WORDS and not all(map(is_word, tokens[:place])):
                return trimmed(tokens[:place]), tokens[place:]
    return tokens, []


def split_remark(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Take off a closing bracket that holds words or a relation, and so is no factor."""
    if tokens[-1:] == [")"] and (start := outermost(tokens)[-2]) and tokens[start] == "(":
        inside = tokens[start + 1 : -1]
        is_aside = any(is_word(token) or token in RELATIONS for token in inside)
        if is_aside and tokens[start - 1] not in RELATIONS and not all(map(is_word, tokens[:start])):
            return trimmed(tokens[:start]), inside
    return tokens, []


def split_subject(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Split "the degree is 5" or "degree: 5" into what is named and its value."""
    for place in reversed(outermost(tokens)):
        if tokens[place] in vocabulary.COPULAS or tokens[place] == ":":
            subject, value = trimmed(tokens[:place]), trimmed(tokens[place + 1 :])
            subject = subject[:-1] if subject[-1:] and subject[-1] in vocabulary.COPULAS else subject
            is_named = any(map(is_word, subject)) and not is_number(subject[0])
            if is_named and vocabulary.TENTATIVE.isdisjoint(subject) and not all(map(is_word, value)):
                return subject, value
            break
    return [], tokens


def split_words(tokens: Tokens) -> tuple[Tokens, Tokens, Tokens]:
    """The words before a value, the value, and the words or unit after it."""
    start = next((place for place, token in enumerate(tokens) if not is_word(token)), len(tokens))
    if start < len(tokens) and tokens[start] in RELATIONS and start:
        start = 0  # The words are a label: "degree = 5".
    outer = [place for place in outermost(tokens) if place > start]
    last_sign = max((place for place in outer if tokens[place] in RELATIONS), default=start)
    end = next((p for p in outer if p > last_sign and is_word(tokens[p])), len(tokens))
    if not _UNIT_TAIL.fullmatch(" ".join(tokens[end:])) or RELATIONS & set(tokens[end - 1 : end]):
        end = len(tokens)
    return tokens[:start], tokens[start:end], tokens[end:]


def qualifier(before: Tokens, after: Tokens) -> str:
    """How the words take the value back, if they do nothing else: "not 5", "at least 5", "about 5"."""
    said = [word for word in before + after if word not in vocabulary.FILLER]
    if " ".join(said) in vocabulary.BOUNDS:
        return "bound"
    if said == ["not"]:
        return "negation"
    return "approximation" if len(said) == 1 and said[0] in vocabulary.APPROXIMATIONS else ""


def means_nothing(tokens: Tokens) -> bool:
    return len(tokens) < 6 and bool(_NOTHING.fullmatch(" ".join(tokens)))
