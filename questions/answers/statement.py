"""What a question's statement says about how to take its answer."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import cached_property, lru_cache

from questions.answers.tokens import tokenize
from questions.answers.tree import Node, call, integer, quotient

_LONGEST = 20_000


class Cue(Enum):
    UNORDERED = (
        r"(?:^|\b(?:find|determine|list|give|enter|compute|describe|what (?:is|are)) )"
        r"(?:all|every|the (?:multi)?set|the (?:\w+ )?(?:roots|solutions|zeros|eigenvalues))\b"
        r"|\bfor wh(?:ich|at) |\bpossible values\b|\bany order\b|with multiplicit|\bsolve\b"
        r"|as a (?:multi)?set\b"
    )
    ORDERED = (
        r"respectively|, in order[.?]|\bin (?:this|that|(?:in|de)creasing|(?:a|de)scending) order"
        r"|ordered (?:list|tuple)|betti numbers|hodge numbers|-vector|first \w+ (?:terms|coefficients)"
    )
    MAY_BE_ORDERED = ORDERED + r"|\bin order\b|vector|coefficients|smallest to|largest to|\brows\b|columns"
    SEVERAL = r"\b(?:give|find|determine|compute|what (?:is|are)) (?:the|its) [^.?]{1,60} and (?:the|its) "
    INTERVAL = r"interval|\brange\b|\bdomain\b|inequalit|for wh(?:ich|at)|values of|set of"
    TUPLE = (
        r"\bpairs?\b|tuple|triple|vector|\blist\b|partition|\bpoints?\b|coordinates|numbers|degrees|signature"
    )
    MULTIPLICITIES = r"partition|cycle type|multiset|multiplicit|spectrum|young diagram"
    UP_TO_SCALE = (
        r"up to (?:an? )?(?:\w+ )?(?:sign|scal|constant|unit|multipl|normali|factor)"
        r"|(?:eigen|direction |normal )vector"
    )
    GENERATORS = r"\bideal\b|\bspan\b|\ba basis\b|generators"
    NONCOMMUTATIVE = (
        r"non-?commut|braid|free (?:group|algebra)|\bwords?\b|weyl|quaternion|lie algebra|hecke"
        r"|(?:ab|cd)\W{0,3}-index|operator\b|matrices|path algebra|exterior|clifford|coxeter|reflection"
    )
    STRINGS = r"\bwords?\b|string|digits|permutation|cycle|partition"
    RESTRICTED = r"\b(?:odd|even|prime|coprime|divisible|multiple|mod|pmod|equiv|gcd|square|power of)\b|≡"
    EXTREMAL = r"\b(?:least|most|small|large|great|mini|maxi|bound|sharp|best|low|high)"
    CALCULUS = r"integra|\\int|antideriv|differential|primitive"
    FORM = r"\bsimplif|simplest form|\bfactori[sz]e|(?:^|[.,?] )(?:factor|expand)\b"
    CLOSED_FORM = r"closed[- ](?:form|expression)"
    PERCENT = r"percent|%"
    RATIO = r"\bratio|\bodds\b|proportion"
    POLYNOMIAL = r"(?<!of the )(?<!of its )\b(?:minimal|characteristic) polynomial"
    UP_TO_UNIT = r"alexander polynomial"
    CYCLES = r"cycle notation|\bas an? (?:\w-)?cycle\b|cyclic order"
    GROUP = r"\b(?:what is|which|find|compute|determine|give)(?: the)?(?: (?!of\b)[^ ]+){0,3} \w*group\b"
    INVARIANTS = r"abelian invariants|invariants of|elementary divisors|invariant factors"
    DYNKIN = r"root (?:system|lattice)|dynkin|singularit|\btype\b|lie algebra"
    NEGATED = r"\b(?:not?|never|cannot|fails?|false|impossible)\b|\bnon|n't"
    ORDINALS = r"\bordinals?\b|order type"
    HOW_MANY = r"how many|number of|\bcount"
    COUNTING = HOW_MANY + r"|points|zeta|l-polynomial|frobenius"
    IN_I = r"\b(?:polynomial|function|formula)\b[^.]{0,60}\b(?:in|of) \W{0,2}i\b"
    COMPLEX = r"complex number|imaginary|gaussian (?:integer|prime)|gauss sum|of unity|[zq]\W{0,2}[(\[]i[)\]]"
    ANGLE = r"angle|\barcs?\b|rotat|temperature|latitude|bearing"
    DEGREES = r"\b(?:in|many|of) degrees|degree measure|°|\^\{?\\circ"
    SQUARE = r"self-intersection|intersection number|\bsquared?\b|variance"
    PRIME_P = r"\bprimes? (?:numbers? )?\W{0,2}p\b|\bp\b[^.]{0,12} (?:is|be) an? (?:odd )?prime\b(?! power)"
    P_ADIC = r"-adic|profinite|iwasawa"


_PATTERNS = {cue: re.compile(cue.value) for cue in Cue}
_SEQUENCES = {"F": "fibonacci", "L": "lucas", "C": "catalan", "B": "bell", "H": "harmonic"}
_SHIFTED_FIBONACCI = re.compile(r"f_\{?0\}? ?= ?(?:1|f)|f_\{?2\}? ?= ?2")
_MODULUS = re.compile(r"(?:mod(?:ulo)?|\bf\}?_|\bgf\(|characteristic)[ ${]{0,3}([1-9]\d{0,8})")
_PART_LABEL = re.compile(r"(?<!\S)\((?:[a-h1-8]|[iv]{1,4})\)")
_GOLDEN_RATIO = quotient(Node("add", (integer(1), call("root", integer(5), integer(2)))), integer(2))


class Statement:
    def __init__(self, text: str) -> None:
        self.text = text[-_LONGEST:]
        self._lower = " ".join(self.text.lower().split())
        self._cues: dict[Cue, bool] = {}

    def has(self, cue: Cue) -> bool:
        if cue not in self._cues:
            self._cues[cue] = bool(_PATTERNS[cue].search(self._lower))
        return self._cues[cue]

    @cached_property
    def moduli(self) -> list[int]:
        """The numbers that the statement works modulo, and the sizes of its finite fields."""
        return [int(digits) for digits in _MODULUS.findall(self._lower)[:9]]

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(word.removesuffix("s") for word in re.findall(r"[^\W\d_]{2,}", self._lower))

    def uses_word(self, word: str) -> bool:
        return word.lower().removesuffix("-").removesuffix("s") in self._stems

    @cached_property
    def _tokens(self) -> str:
        return " " + " ".join(token for token in tokenize(self.text) if token not in "{}") + " "

    def uses(self, tokens: Sequence[str]) -> bool:
        return f" {' '.join(token for token in tokens if token not in '{}')} " in self._tokens

    def listed_order(self, names: Sequence[Sequence[str]]) -> list[int] | None:
        """The order in which the statement last lists these names side by side, as places in `names`."""
        spelled = [" ".join(token for token in name if token not in "{}") for name in names]
        name = "(?:" + "|".join(map(re.escape, sorted(spelled, key=len, reverse=True))) + ")"
        runs = re.findall(
            f"(?<= ){name}(?: (?:, and|,|and)(?: the)? {name}){{{len(names) - 1}}}(?= )", self._tokens
        )
        for run in reversed(runs):
            order = [spelled.index(found) for found in re.findall(f"(?<![^ ]){name}(?![^ ])", run)]
            if sorted(order) == list(range(len(names))):
                return order
        return None

    @cached_property
    def parts(self) -> list[list[str]]:
        """The words, letters and numbers in each of the statement's parts (a), (b), ..."""
        return [re.findall(r"[^\W_]+", part) for part in _PART_LABEL.split(self._lower)[1:]]

    def lower_bound(self, name: str) -> int | None:
        """The least value that the statement allows an integer variable, if it says."""
        pattern = (
            rf"(?<![\w\\^+-]){re.escape(name)} ?(\\geq?(?:slant)?|≥|>=|>) ?(\d{{1,4}})(?![\w^/.]\w|\w|\^)"
        )
        bounds = [int(value) + (sign == ">") for sign, value in re.findall(pattern, self.text)]
        return min(bounds, default=None)

    @cached_property
    def _meanings(self) -> dict[str, str]:
        named = {letter: name for letter, name in _SEQUENCES.items() if f"{name} " in self._lower}
        if "F" in named and _SHIFTED_FIBONACCI.search(self._lower):
            del named["F"]
        return named | ({"φ": "golden"} if "golden" in self._lower else {})

    def interpret(self, tree: Node) -> Node:
        """Give F_n, C_n, φ and their like the meaning that the statement names."""

        def named(node: Node) -> Node:
            letter, underscore, index = node.text.partition("_")
            if node.kind not in ("symbol", "apply") or letter not in self._meanings:
                return node
            if letter == "φ":
                return _GOLDEN_RATIO if node.kind == "symbol" and not underscore else node
            indices = (
                (Node("number", (), index),)
                if re.fullmatch("[0-9]+", index)
                else node.args
                if underscore
                else ()
            )
            return call(self._meanings[letter], *indices) if len(indices) == 1 else node

        return tree.rewrite(named) if self._meanings else tree


read_statement = lru_cache(maxsize=256)(Statement)
