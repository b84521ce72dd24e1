"""What an author can say about how an answer is compared."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from questions.answers.spelling import symbol_name

ANSWER_TYPES = {
    "": "Infer from the answer",
    "expression": "Number or formula",
    "tuple": "Ordered list",
    "set": "Set (order and repeats do not matter)",
    "multiset": "Multiset (order does not matter, repeats do)",
    "partition": "Partition",
    "interval": "Interval or union of intervals",
    "matrix": "Matrix",
    "group": "Finitely generated abelian group",
    "text": "Exact text",
    "judge": "Always ask a judge",
}

LIST_TYPES = ("tuple", "set", "multiset", "partition")

_NUMBER = r"-?\d{1,9}(?:\.\d{1,9}|/[1-9]\d{0,8})?"
_NAME = r"\\?[^\W\d_]+(?:_\w+|_\{[\w,]+\})?"
_RANGE = re.compile(
    rf"(?:(?P<low>{_NUMBER}) ?(?P<low_sign><=?) ?)?(?P<names>{_NAME}(?: ?, ?{_NAME})*)"
    rf"(?: ?(?P<sign>[<>]=?) ?(?P<bound>{_NUMBER}))?"
)
_PROPERTY = re.compile(r"\b(integer|real|complex|odd|even|prime|positive|non-?negative)s?\b")
_TOLERANCE = re.compile(r"(\d{0,50}\.?\d{1,50}(?:[eE][-+]?\d{1,3})?) ?(%?)")


class OptionsError(ValueError):
    """An option cannot be understood. The message is for the author."""


@dataclass(frozen=True)
class Domain:
    """The values a variable takes. `kind` is empty when nobody has said."""

    kind: str = ""
    low: Fraction | None = None
    high: Fraction | None = None
    low_open: bool = False
    high_open: bool = False

    @property
    def discrete(self) -> bool:
        return self.kind in ("integer", "odd", "even", "prime")

    def bounds(self, value: Fraction | int) -> bool:
        above = self.low is None or value > self.low or (value == self.low and not self.low_open)
        below = self.high is None or value < self.high or (value == self.high and not self.high_open)
        return above and below


@dataclass(frozen=True)
class Tolerance:
    amount: Fraction
    relative: bool


@dataclass(frozen=True)
class AnswerOptions:
    answer_type: str = ""
    variables: str = ""
    tolerance: str = ""
    also_accept: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.answer_type not in ANSWER_TYPES:
            known = ", ".join(name for name in ANSWER_TYPES if name)
            raise OptionsError(f"“{self.answer_type}” is not an answer type. Choose one of: {known}.")
        if isinstance(self.also_accept, str) or not all(form.strip() for form in self.also_accept):
            raise OptionsError("Give the other accepted forms as a list of answers, none of them empty.")
        object.__setattr__(self, "also_accept", tuple(self.also_accept))
        read_domains(self.variables)
        read_tolerance(self.tolerance)


def read_tolerance(text: str) -> Tolerance | None:
    if not text.strip():
        return None
    match = _TOLERANCE.fullmatch(text.strip())
    if not match:
        raise OptionsError(f"“{text}” is not a tolerance. Write it like 0.01, 1e-6 or 1%.")
    return Tolerance(Fraction(match[1]) / (100 if match[2] else 1), relative=bool(match[2]))


def read_domains(text: str) -> dict[str, Domain]:
    """Read clauses such as `n >= 3 integer; 0 < x < 1; p, q prime`."""
    domains: dict[str, Domain] = {}
    for clause in filter(None, (" ".join(part.split()) for part in re.split(r"[;\n]", text))):
        plain = re.sub(r"\\(le|ge)q?\b", r"\1", clause.replace("$", ""))
        plain = re.sub(r"\bge\b|≥", ">=", re.sub(r"\ble\b|≤", "<=", plain))
        match = _RANGE.fullmatch(" ".join(_PROPERTY.sub("", plain).split()).strip(" ,"))
        if not match:
            raise OptionsError(
                f"“{clause}” does not describe a variable. Write, for example: n >= 3 integer; 0 < x < 1."
            )
        for name in re.findall(_NAME, match["names"]):
            symbol = symbol_name(name)
            domains[symbol] = _narrow(domains.get(symbol, Domain("real")), match, _PROPERTY.findall(plain))
            if _is_empty(domains[symbol]):
                raise OptionsError(f"“{clause}” leaves no value for {name}.")
    return domains


def _narrow(domain: Domain, match: re.Match[str], properties: list[str]) -> Domain:
    for word in properties:
        if word.endswith("tive"):
            domain = replace(domain, low=Fraction(0), low_open=word == "positive")
        elif not (word == "integer" and domain.discrete):
            domain = replace(domain, kind=word)
    if match["low"]:
        domain = replace(domain, low=Fraction(match["low"]), low_open=match["low_sign"] == "<")
    if match["sign"] in (">", ">="):
        domain = replace(domain, low=Fraction(match["bound"]), low_open=match["sign"] == ">")
    elif match["sign"]:
        domain = replace(domain, high=Fraction(match["bound"]), high_open=match["sign"] == "<")
    return domain


def _is_empty(domain: Domain) -> bool:
    if domain.low is None or domain.high is None:
        return False
    if domain.discrete:
        return not any(domain.bounds(int(domain.low) + step) for step in (-1, 0, 1))
    return not domain.bounds((domain.low + domain.high) / 2)
