"""What the conventions of mathematical notation mean: indices, brackets, q-analogues, matrices."""

import re
from collections.abc import Callable, Sequence

from questions.answers.tokens import CLOSERS, OPENERS, Ambiguities, Variant, is_letter, outermost, split_on
from questions.answers.tree import (
    HIDDEN_INDEX,
    ONE,
    SCALARS,
    ZERO,
    Node,
    UnreadableError,
    call,
    difference,
    integer,
    power,
    product,
    quotient,
    symbol,
)

_FUNCTION_LETTERS = frozenset("fφστμχψωζΓΦΘΩΖABCEFGHLOPQST")
_LARGEST_DIAGONAL = 12
_LITERAL_INDEX = re.compile(r"[(\[]?((?:\d+(?:\^\{?\d\d?\}?)?,)*\d+(?:\^\{?\d\d?\}?)?)[)\]]?")


def indexed(name: str, index: list[str], read: Callable[[list[str]], Node]) -> Node:
    """A symbol of its own for a literal index, and a term of a sequence otherwise."""
    if literal := _LITERAL_INDEX.fullmatch("".join(index)):
        parts = re.findall(r"(\d+)(?:\^\{?(\d+))?", literal[1])
        return symbol(f"{name}_{','.join(part for part, times in parts for _ in range(int(times or 1)))}")
    try:
        # The letters of a_{ij} are two indices, not a product.
        pieces = [[letter] for letter in index] if all(map(is_letter, index)) else split_on(index, ",")
        return Node("apply", tuple(map(read, pieces)), name + "_")
    except UnreadableError:
        return symbol(f"{name}_{''.join(index)}")


def is_application(name: str, tokens: list[str], bracket: int) -> bool:
    """Whether the bracket after a name holds arguments, as in f(x + 1), or a factor, as in n(n + 1)."""
    if tokens[bracket] == "[":
        return name in ("Γ", "Ζ")
    depth, end = 0, bracket
    while tokens[end] and (depth := depth + (tokens[end] in OPENERS) - (tokens[end] in CLOSERS)):
        if depth == 1 and tokens[end] == ",":
            return True
        end += 1
    inside = tokens[bracket + 1 : end]
    if len(inside) == 1 or name.endswith("'"):
        return True
    if name[0] not in _FUNCTION_LETTERS:
        return False
    return name[0] not in inside if "_" not in name else not {"+", "-"} & set(inside)


def is_decorated_function(tokens: list[str]) -> bool:
    """Whether the left side of an equation is a name such as W_C(x, y) or h^1(X, 2L)."""
    if len(tokens) < 6 or tokens[1] not in ("_", "^") or tokens[-1] != ")" or tokens[0] in ("x", "y", "z"):
        return False
    outline = "".join(tokens[place][0] for place in outermost(tokens))
    is_factor = tokens.count(tokens[0]) > 1 and "," not in tokens
    return not is_factor and bool(re.fullmatch(r"[^\W\d](?:[_^](?:\{\}|[\w*]))+\(\)", outline))


def application(name: str, arguments: tuple[Node, ...]) -> Node:
    if name == "C" and len(arguments) == 2:
        return binomial(*arguments)
    if name == "diag" and 1 < len(arguments) <= _LARGEST_DIAGONAL:
        places = range(len(arguments))
        return matrix([[arguments[row] if row == column else ZERO for column in places] for row in places])
    if name in ("Γ", "ζ", "Ζ") and len(arguments) == 1:
        return call("gamma" if name == "Γ" else "zeta", *arguments)
    if name == "E" and len(arguments) == 1 and arguments[0].small_integer():  # GAP's root of unity
        return call("exp", quotient(product(integer(2), symbol("π"), symbol("i")), arguments[0]))
    return Node("apply", arguments, name)


def function(name: str, arguments: tuple[Node, ...], ambiguities: Ambiguities) -> Node:
    if name in ("sqrt", "cbrt"):
        return call("root", *arguments, integer(2 if name == "sqrt" else 3))
    if name == "lg" or (name == "log" and len(arguments) == 1):
        if ambiguities.takes(Variant.BINARY_LOG):
            return call("log", *arguments, integer(2))
        if name == "lg" or ambiguities.takes(Variant.DECIMAL_LOG):
            return call("log", *arguments, integer(10))
        name = "ln"
    return call("root" if name == "nthroot" else name, *arguments)


def bracketed(brackets: str, inner: Node, ambiguities: Ambiguities) -> Node:
    if brackets in ("⌊⌋", "⌈⌉"):
        return call("floor" if brackets == "⌊⌋" else "ceil", inner)
    may_round = brackets == "[]" and inner.kind in ("mul", "call", "symbol") and not inner.text.isupper()
    if may_round and (inner.kind != "mul" or any(arg.kind in ("inv", "call") for arg in inner.args)):
        return call("floor", inner) if ambiguities.takes(Variant.FLOOR_BRACKETS) else inner
    return inner


def is_mixed_number(whole: str, fraction: list[str]) -> bool:
    r"""Whether an integer and the tokens after its \frac are written like one and a half."""
    parts = re.match(r"\{(\d{1,9})\}\{(\d{1,9})\}|(\d)(\d)(?!\d)", "".join(fraction))
    if not parts or not whole.isdigit():
        return False
    top, bottom = (int(part) for part in parts.groups() if part)
    return 0 < top < bottom


def index_range(tokens: list[str]) -> tuple[str, list[str], list[str]]:
    """The index, first value and last value (if given) in `k = 1` or `1 ≤ k ≤ n`."""
    match split_on(tokens, "="), split_on(tokens, "≤"):
        case [[index], first], _ if is_letter(index):
            return index, first, []
        case _, [first, [index], last] if is_letter(index):
            return index, first, last
    raise UnreadableError


def big_product(index: str, limits: tuple[Node, Node], term: Node, ambiguities: Ambiguities) -> Node:
    """A product sign stops at another that does not use its index, and may stop at any such factor."""
    factors = term.args if term.kind == "mul" else (term,)
    end = max((place + 1 for place, factor in enumerate(factors) if index in factor.symbols()), default=1)
    if factors[end:] and factors[end].kind != "prod" and not ambiguities.takes(Variant.SHORT_PRODUCT):
        end = len(factors)
    return product(Node("prod", (*limits, product(*factors[:end])), index), *factors[end:])


def binomial(top: Node, bottom: Node) -> Node:
    return call("binomial", top, bottom)


def multinomial(top: Node, parts: Sequence[Node]) -> Node:
    return quotient(call("factorial", top), product(*(call("factorial", part) for part in parts)))


def q_number(count: Node, q: Node, *, factorial: bool = False) -> Node:
    if factorial:
        return Node("prod", (ONE, count, q_number(HIDDEN_INDEX, q)), HIDDEN_INDEX.text)
    return quotient(difference(ONE, power(q, count)), difference(ONE, q))


def q_binomial(top: Node, bottom: Node, q: Node) -> Node:
    falling = Node("add", (difference(top, HIDDEN_INDEX), ONE))
    term = quotient(difference(ONE, power(q, falling)), difference(ONE, power(q, HIDDEN_INDEX)))
    return Node("prod", (ONE, bottom, term), HIDDEN_INDEX.text)


def matrix(rows: Sequence[Sequence[Node]]) -> Node:
    """A tuple of rows, or of entries for a single row or column."""
    if len({len(row) for row in rows}) != 1:
        raise UnreadableError
    if len(rows) == 1 or len(rows[0]) == 1:
        return Node(
            "tuple", tuple(entry for row in rows for entry in row), "row" if len(rows) == 1 else "column"
        )
    return Node("tuple", tuple(Node("tuple", tuple(row), "row") for row in rows), "matrix")


def entrywise(node: Node, change: Callable[[Node], Node]) -> Node:
    if node.kind == "tuple":
        return node._replace(args=tuple(entrywise(entry, change) for entry in node.args))
    return change(node)


def multiply(factors: list[Node]) -> Node:
    """A product of scalars, or one vector or matrix scaled by them."""
    if len(factors) == 1:
        return factors[0]
    scalars = [factor for factor in factors if factor.kind in SCALARS]
    others = [factor for factor in factors if factor.kind not in SCALARS]
    if not others:
        return product(*factors)
    if len(others) > 1 or others[0].kind != "tuple" or len(scalars) > 9:
        raise UnreadableError
    return entrywise(others[0], lambda entry: product(*scalars, entry))


def are_of_one_family(first: Node, second: Node) -> bool:
    """Whether two factors are written as S^2 S^1 is, with superscripts that may be no exponents."""
    if first.kind != "pow" or second.kind != "pow":
        return False
    base = first.args[0]
    return base == second.args[0] and base.kind == "symbol" and base.text.isupper()


def are_spaces(*factors: Node) -> bool:
    """Whether a × joins things like S^1 and S^1, whose product is not S^2."""
    bases = [factor.args[0] if factor.kind == "pow" else factor for factor in factors]
    return all(base.kind in ("symbol", "apply") and base.text[0].isupper() for base in bases)
