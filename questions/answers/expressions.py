"""Reads a number or a formula from its tokens, whole or not at all."""

import re
from collections.abc import Callable
from itertools import pairwise, starmap

from questions.answers import notation
from questions.answers.conditions import read_cases
from questions.answers.cursor import Cursor
from questions.answers.expansion import continued_sum
from questions.answers.spelling import FUNCTIONS, NUMBER_SYSTEMS, TRIGONOMETRIC
from questions.answers.tokens import (
    MAX_DEPTH,
    OPENERS,
    ROW,
    SPACED_PRODUCT,
    Ambiguities,
    Variant,
    is_letter,
    is_number,
    split_on,
)
from questions.answers.tree import (
    INFINITY,
    ONE,
    SCALARS,
    Node,
    UnreadableError,
    call,
    integer,
    negative,
    power,
    product,
    quotient,
    symbol,
)

_FUNCTIONS = frozenset("\\" + name for name in (*FUNCTIONS.values(), "mod"))
_ACCENTS = frozenset(["\\bar", "\\hat", "\\tilde", "\\vec", "\\widehat", "\\widetilde"])
_SIGNS = frozenset("+-±∓")
_TIMES = frozenset(["*", "×", SPACED_PRODUCT])
_ORDER = re.compile(r"\{\(\w+\)\}")
_NUMBER_SYSTEMS = frozenset(NUMBER_SYSTEMS.values())


def read_expression(tokens: list[str], ambiguities: Ambiguities, depth: int = 0) -> Node:
    if len(tokens) == 1 and is_number(tokens[0]):
        return _number(tokens[0])
    parser = _Parser(tokens, ambiguities, depth)
    node = parser.expression()
    parser.expect("")
    return node


def _number(digits: str) -> Node:
    return Node("number", (), (digits.lstrip("0") or "0") if digits.isdigit() else digits)


def _scalar(node: Node) -> Node:
    if node.kind not in SCALARS:
        raise UnreadableError
    return node


class _Parser(Cursor):
    def __init__(self, tokens: list[str], ambiguities: Ambiguities, depth: int) -> None:
        super().__init__(tokens)
        self.ambiguities = ambiguities
        self.depth = depth
        self.inside_bars = False

    def nested(self, tokens: list[str]) -> Node:
        return _scalar(read_expression(tokens, self.ambiguities, self.depth + 1))

    def expression(self) -> Node:
        terms = [self.signed(self.term)]
        while self.next in _SIGNS:
            if self.tokens[self.place : self.place + 3] == ["+", "…", "+"]:
                self.place += 3
                terms.append(continued_sum(terms, self.term()))
            else:
                terms.append(self.signed(self.term))
        if len(terms) == 1:
            return terms[0]
        return Node("add", tuple(map(_scalar, terms)))

    def signed(self, operand: Callable[[], Node]) -> Node:
        if self.next in ("±", "∓"):
            sign = self.take()
            return Node("sign", (operand(),), sign)
        minus = False
        while self.next in ("+", "-"):
            minus ^= self.take() == "-"
        node = operand()
        return notation.entrywise(node, negative) if minus else node

    def term(self) -> Node:
        factors = [self.factor()]
        while token := self.next:
            if token in _TIMES:
                self.take()
                factors.append(self.signed(self.factor))
                if token == "×" and notation.are_spaces(*factors[-2:]):
                    raise UnreadableError
            elif token == "/":
                factors.append(self.denominator())
            elif self.starts_factor():
                factors.append(self.adjacent_factor(factors[-1]))
            else:
                break
        if any(starmap(notation.are_of_one_family, pairwise(factors))):
            raise UnreadableError
        node = notation.multiply(factors)
        # "5 mod 7" names a residue class, not the number 5.
        if self.next == "mod" and node.symbols():
            self.take()
            return call("mod", _scalar(node), _scalar(self.factor()))
        return node

    def denominator(self) -> Node:
        self.expect("/")
        factors = [self.signed(self.factor)]
        while self.starts_factor() and self.ambiguities.takes(Variant.LONG_DENOMINATOR):
            factors.append(self.adjacent_factor(factors[-1]))
        return Node("inv", (product(*map(_scalar, factors)),))

    def starts_factor(self) -> bool:
        token = self.next
        if token == "|":
            return not self.inside_bars
        if token[:1] == "\\":
            return token not in ("\\end", "\\choose", "\\over")
        return token in OPENERS or is_letter(token) or is_number(token)

    def adjacent_factor(self, previous: Node) -> Node:
        # "2 3" and "x 2" are not how products are written, but "n 2^n" is.
        last = previous.args[0] if previous.kind == "inv" else previous
        is_power = self.tokens[self.place + 1] == "^"
        if is_number(self.next) and (last.kind == "number" or (last.kind == "symbol" and not is_power)):
            raise UnreadableError
        return self.factor()

    def factor(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UnreadableError
        node = self.suffixed(self.atom())
        if self.accept("^"):
            if node.kind == "symbol" and _ORDER.fullmatch("".join(self.tokens[self.place : self.place + 5])):
                raise UnreadableError  # x^{(2)} is a divided power, a derivative or a rising factorial.
            node = self.suffixed(power(_scalar(node), self.exponent()))
        self.depth -= 1
        return node

    def suffixed(self, node: Node) -> Node:
        if self.accept("!"):
            return call("factorial2" if self.accept("!") else "factorial", _scalar(node))
        if self.next in ("%", "°"):
            return call(self.take(), _scalar(node))
        return node

    def exponent(self) -> Node:
        if self.next == "{":
            return _scalar(self.atom())
        if self.next in ("+", "-"):
            return self.signed(self.bare_exponent)
        return self.bare_exponent()

    def bare_exponent(self) -> Node:
        token = self.next
        plain = is_number(token) or (is_letter(token) and self.tokens[self.place + 1] != "_")
        node = self.argument(whole_number=True) if plain else _scalar(self.atom())
        if self.next != "^":
            return node
        if is_number(token) and len(token) > 1:  # 2^23^2 is 2^2 3^2 in LaTeX, and a tower elsewhere.
            raise UnreadableError
        self.take()
        return power(node, self.signed(self.factor))

    def argument(self, *, whole_number: bool = False) -> Node:
        """A command's argument: a group in braces, or else one letter or digit."""
        token = self.next
        if is_number(token) and len(token) > 1 and not whole_number:
            if not token.isdigit():
                raise UnreadableError
            self.tokens[self.place] = token[1:]
            return _number(token[0])
        if is_number(token):
            return _number(self.take())
        return symbol(self.take()) if is_letter(token) else _scalar(self.atom())

    def atom(self) -> Node:
        token = self.take()
        if is_number(token):
            return self.number(token)
        if is_letter(token) and token not in _NUMBER_SYSTEMS:
            return self.named(token)
        if token in _FUNCTIONS:
            return self.function(token[1:])
        if token in _ATOMS:
            self.depth += 1
            if self.depth > 2 * MAX_DEPTH:
                raise UnreadableError
            node = _ATOMS[token](self, token)
            self.depth -= 1
            return node
        if token[0] == "\\" and self.next == "(" and token[1:].isalpha():
            return notation.application(token[1:], self.arguments())
        raise UnreadableError

    def number(self, digits: str) -> Node:
        node = _number(digits)
        if self.next == "\\frac" and notation.is_mixed_number(
            digits, self.tokens[self.place + 1 : self.place + 7]
        ):
            return Node("add", (node, self.atom()))
        return node

    def named(self, name: str) -> Node:
        head = symbol(name + self.primes())
        if self.accept("_"):
            index = self.enclosed_or_single()
            head = notation.indexed(head.text + self.primes(), index, self.nested)
        elif self.next == "[" and re.match(
            r"\[(\d+,)*\d+\]", "".join(self.tokens[self.place : self.place + 99])
        ):
            self.take()
            head = notation.indexed(head.text, self.enclosed(), self.nested)
        if head.kind != "symbol":
            return head
        if name == "f" and self.next == "^":  # An iterate or a power: nobody can tell.
            self.take()
            exponent = self.exponent()
            is_called = self.tokens[self.place] == "("
            return (
                Node("apply", (exponent, *self.arguments()), head.text + "^")
                if is_called
                else power(head, exponent)
            )
        if self.next in ("(", "[") and notation.is_application(head.text, self.tokens, self.place):
            arguments = self.arguments()
            return notation.application(head.text + self.primes(), arguments)
        return head

    def arguments(self) -> tuple[Node, ...]:
        self.take()
        return tuple(self.nested(piece) for piece in split_on(self.enclosed(), ","))

    def function(self, name: str) -> Node:
        base = self.nested(self.enclosed_or_single()) if name == "log" and self.accept("_") else None
        exponent = self.exponent() if self.accept("^") else None
        if exponent == negative(ONE):
            if name not in TRIGONOMETRIC:
                raise UnreadableError
            name, exponent = "a" + name, None
        if self.next in ("(", "[", "⦃"):
            base_first = self.next == "[" and name == "log"
            arguments = self.arguments()[:: -1 if base_first else 1]
        else:
            arguments = (self.bare_argument(),)
        node = notation.function(name, (*arguments, base) if base else arguments, self.ambiguities)
        return power(node, exponent) if exponent else node

    def bare_argument(self) -> Node:
        braced = self.next in ("{", "|")
        factors = [self.signed(self.factor)]
        while not braced and self.starts_factor() and self.next not in _FUNCTIONS and self.next != "(":
            factors.append(self.adjacent_factor(factors[-1]))
        if self.next == "/" and not braced and self.tokens[self.place + 1] not in _FUNCTIONS:
            factors += [self.denominator()] if self.ambiguities.takes(Variant.LONG_DENOMINATOR) else []
        return product(*map(_scalar, factors))

    def bracketed(self, opener: str) -> Node:
        outside, self.inside_bars = self.inside_bars, False
        items = [self.expression()]
        if opener == "{" and self.next in ("\\choose", "\\over"):
            join = quotient if self.take() == "\\over" else notation.binomial
            items = [join(_scalar(items[0]), _scalar(self.expression()))]
        while opener != "{" and self.accept(","):
            items.append(self.expression())
        self.inside_bars = outside
        brackets = opener + self.take()
        if len(items) > 1 and brackets in ("()", "[]"):
            return Node("tuple", tuple(items), brackets)
        if len(items) > 1 or brackets not in ("()", "[]", "{}", "⌊⌋", "⌈⌉"):
            raise UnreadableError
        if brackets == "[]" and self.accept("_"):
            return notation.q_number(_scalar(items[0]), self.argument(), factorial=self.accept("!"))
        return notation.bracketed(brackets, items[0], self.ambiguities)

    def absolute_value(self, _: str) -> Node:
        outside, self.inside_bars = self.inside_bars, True
        node = call("abs", _scalar(self.expression()))
        self.expect("|")
        self.inside_bars = outside
        return node

    def fraction(self, _: str) -> Node:
        return quotient(self.argument(), self.argument())

    def binomial(self, _: str) -> Node:
        top = self.argument()
        bottom, *more = self.arguments() if self.next == "{" else [self.argument()]
        if more:
            return notation.multinomial(top, [bottom, *more])
        if self.accept("_"):
            return notation.q_binomial(top, bottom, self.argument())
        return notation.binomial(top, bottom)

    def root(self, token: str) -> Node:
        degree = self.nested(self.enclosed()) if self.accept("[") else integer(2)
        if token == "\\root" and is_number(self.next) and len(self.next) > 1:
            raise UnreadableError  # \sqrt23 prints as 3 times the root of 2, and is rarely meant so.
        return call("root", self.argument(whole_number=True), degree)

    def big_operator(self, token: str) -> Node:
        self.expect("_")
        index, first, last = notation.index_range(self.enclosed_or_single())
        end = self.exponent() if not last and self.accept("^") else self.nested(last)
        limits, term = (self.nested(first), end), _scalar(self.signed(self.term))
        if token == "\\sum":
            return Node("sum", (*limits, term), index)
        return notation.big_product(index, limits, term, self.ambiguities)

    def accented(self, accent: str) -> Node:
        inner = self.argument()
        if accent == "\\bar" and inner.kind == "add" and "i" in inner.symbols():
            return call("conjugate", inner)
        if inner.kind != "symbol":
            raise UnreadableError
        return self.named(f"{accent}{{{inner.text}}}")

    def matrix(self, _: str) -> Node:
        rows = [split_on(row, "&") for row in split_on(self.enclosed(), ROW) if row]
        node = notation.matrix([[self.nested(cell) for cell in row] for row in rows])
        if self.next == "_" and [entry.kind in SCALARS for entry in node.args] == [True, True]:
            self.take()
            return notation.q_binomial(node.args[0], node.args[1], self.argument())
        return node

    def cases(self, _: str) -> Node:
        rows = [split_on(row, "&") for row in split_on(self.enclosed(), ROW) if row]
        return read_cases(rows, self.nested)


_ATOMS: dict[str, Callable[[_Parser, str], Node]] = {
    **dict.fromkeys("([{⌊⌈", _Parser.bracketed),
    **dict.fromkeys(_ACCENTS, _Parser.accented),
    "|": _Parser.absolute_value,
    "∞": lambda _parser, _token: INFINITY,
    "\\frac": _Parser.fraction,
    "\\binom": _Parser.binomial,
    "\\root": _Parser.root,
    "\\surd": _Parser.root,
    "\\sum": _Parser.big_operator,
    "\\prod": _Parser.big_operator,
    "\\matrix": _Parser.matrix,
    "\\cases": _Parser.cases,
}
