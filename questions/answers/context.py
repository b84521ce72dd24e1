"""What every comparison knows, and what it returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from questions.answers.budget import Budget
from questions.answers.options import Domain, Tolerance
from questions.answers.polynomials import expand
from questions.answers.results import Outcome
from questions.answers.statement import Statement
from questions.answers.tree import CONSTANTS, Node


class Match(NamedTuple):
    outcome: Outcome
    reason: str

    @property
    def same(self) -> bool:
        return self.outcome is Outcome.CORRECT

    @property
    def different(self) -> bool:
        return self.outcome is Outcome.INCORRECT


def differs(reason: str) -> Match:
    return Match(Outcome.INCORRECT, reason)


def unsure(reason: str) -> Match:
    return Match(Outcome.UNDECIDED, reason)


SAME = Match(Outcome.CORRECT, "The answer equals the reference.")
UNLIKE = unsure("The answer and the reference are written in forms that the rules cannot compare.")


def all_of(matches: Iterable[Match]) -> Match:
    """The match of a whole, from those of its parts."""
    result = SAME
    for match in matches:
        if match.different:
            return match
        if result.same and match is not SAME:
            result = match
    return result


@dataclass
class Context:
    statement: Statement
    answer_type: str
    domains: dict[str, Domain]
    tolerance: Tolerance | None
    budget: Budget
    _expansions: dict[Node, str | None]

    def for_entries(self) -> "Context":
        """The author's type describes the whole answer, not its entries."""
        return replace(self, answer_type="") if self.answer_type else self

    def without_variable(self, name: str) -> "Context":
        domains = {other: domain for other, domain in self.domains.items() if other != name}
        return replace(self, domains=domains, _expansions={})

    def variables(self, node: Node) -> set[str]:
        return {name for name in node.symbols() if name not in CONSTANTS or name in self.domains}

    def expanded(self, node: Node) -> str | None:
        """The canonical text of a polynomial or rational function."""
        if node not in self._expansions:
            names = sorted(self.variables(node))
            function = expand(node, names, self.budget)
            self._expansions[node] = function.written(names) if function else None
        return self._expansions[node]


Compare = Callable[[Node, Node, Context], Match]
