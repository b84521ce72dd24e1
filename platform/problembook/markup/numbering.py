"""Counters, and what `\\label` and `\\ref` make of them."""

from collections import Counter
from typing import NamedTuple

MAX_NUMBER_CHARACTERS = 200


class Target(NamedTuple):
    kind: str
    number: str  # TeX, in text mode.


class Numbering:
    def __init__(self, labels: dict[str, Target]) -> None:
        self.counters: Counter[str] = Counter()
        self.labels = labels
        self.missed: set[str] = set()
        self.current: Target | None = None

    def step(self, counter: str) -> str:
        self.counters[counter] += 1
        return str(self.counters[counter])

    def section(self, level: int) -> str:
        """Level 1 is a section, 2 a subsection."""
        self.step(f"level {level}")
        for deeper in range(level + 1, 4):
            self.counters[f"level {deeper}"] = 0
        numbers = (self.counters[f"level {above}"] for above in range(1, level + 1))
        return ".".join(str(number) for number in numbers if number)

    def label(self, key: str, target: Target | None) -> None:
        if target and len(target.number + target.kind) <= MAX_NUMBER_CHARACTERS:
            self.labels[key.strip()] = target

    def refer(self, command: str, keys: str) -> str:
        """Text-mode TeX. A label from elsewhere in the author's paper is shown by its name."""
        return ", ".join(self._refer(command, key.strip()) for key in keys.split(","))

    def _refer(self, command: str, key: str) -> str:
        if key not in self.labels:
            self.missed.add(key)
        kind, number = self.labels.get(key, Target("", key.replace("_", r"\_")))
        names_the_kind = command not in (r"\ref", r"\eqref", r"\pageref")
        if command == r"\eqref" or (names_the_kind and kind == "Equation"):
            number = f"({number})"
        return f"{kind}~{number}" if names_the_kind and kind else number

    def has_forward_references(self) -> bool:
        return not self.missed.isdisjoint(self.labels)
