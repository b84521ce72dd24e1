"""Every count that results rest on: by stage, model and question."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar, cast

T = TypeVar("T")

COUNTS = {
    "answered": "answered",
    "unanswered": "unanswered",
    "cut_off": "cut off",
    "correct": "correct",
    "incorrect": "incorrect",
    "undecided": "undecided",
    "failed": "failed",
    "interrupted": "interrupted",
    "waiting": "waiting",
    "reused": "reused from screening",
    "carried_over": "left standing after a typo",
    "imported": "made elsewhere",
    "contaminated": "possibly contaminated",
    "by_checker": "graded by a proof checker",
    "by_models": "graded by models",
    "by_people": "graded by people",
    "correct_by_checker": "proved",
    "correct_by_models": "found correct by models",
    "correct_by_people": "found correct by people",
    "check_failed": "rejected by the checker",
    "cheating": "cheating",
    "timed_out": "out of time in the checker",
    "checker_error": "stopped by a checker error",
    "not_checked": "waiting for a checker to be installed",
}


class Tally(dict[str, int]):
    """Attempts under the names in `COUNTS`: `failed` includes `interrupted`, and `unanswered` `cut_off`.

    It also sums `output_tokens` over the `metered` attempts and `cost` over the `priced` ones; and
    for proofs, hundredths of `points` over the `marked` ones, `parts_correct` and `parts_undecided`.
    """

    def __missing__(self, name: str) -> int:
        return 0

    @property
    def runs(self) -> int:
        return self.get("answered", 0) + self.get("unanswered", 0) + self.get("failed", 0)

    @property
    def open(self) -> int:
        """Runs that might yet turn out correct."""
        return self.get("undecided", 0) + self.get("failed", 0)

    def mean(self, total: str, over: str) -> float | None:
        return self[total] / self[over] if self[over] else None

    @classmethod
    def of(cls, parts: Iterable[Mapping[str, int]]) -> Self:
        sums: dict[str, int] = {}
        for part in parts:
            for name, count in part.items():
                sums[name] = sums.get(name, 0) + count
        return cls(sums)


class Item(NamedTuple):
    """A question."""

    number: int
    label: str
    subjects: Sequence[str]
    adopted: bool = False  # Its reference was taken from the models' answer.
    kind: str = "answer"
    parts: int = 0  # Its subquestions.


Blocs = Sequence[tuple[str, int]]
"""The answers that a model gave more than once to a question: each one's outcome, and how often."""


@dataclass(frozen=True)
class Entry:
    """One model in one stage. Questions are keyed as in `Scoresheet.questions`."""

    id: int
    name: str
    settings: str
    cells: Mapping[int, Tally]
    blocs: Callable[[], Mapping[int, Blocs]]  # Only a majority vote needs them, so they are read late.
    provider: str = ""
    model_id: str = ""
    effort: str = ""
    max_tokens: int | None = None
    weights: str = ""  # "open", "proprietary" or unknown.
    parameters: float | None = None  # In billions.
    simulated: bool = False
    screened: bool = False
    judged_itself: bool = False
    order: int = 0  # Of its model among the project's, which gives it one colour in every figure.

    @property
    def label(self) -> str:
        return f"{self.name} (simulated)" if self.simulated else self.name

    @cached_property
    def total(self) -> Tally:
        return Tally.of(self.cells.values())

    @cached_property
    def attempted(self) -> dict[int, Tally]:
        return {question: cell for question, cell in self.cells.items() if cell.runs}

    def histogram(self, runs: int) -> tuple[int, ...]:
        """How many questions it solved 0, 1, … times."""
        counts = Counter(cell["correct"] for cell in self.attempted.values())
        return tuple(counts[times] for times in range(runs + 1))

    def solves(self, times: int = 1) -> set[int]:
        return {question for question, cell in self.cells.items() if cell["correct"] >= times}


@dataclass(frozen=True)
class Round:
    """One stage."""

    id: int
    name: str
    runs: int
    asked: Sequence[int]
    entries: Sequence[Entry]
    only_unsolved: bool = False
    release: str = ""  # If it ran on a release's revisions, which keeps it out of the funnel.
    corrected: Sequence[int] = ()  # Questions whose reference is no longer that release's.
    tools: str = ""

    @cached_property
    def total(self) -> Tally:
        return Tally.of(entry.total for entry in self.entries)

    @cached_property
    def attempted(self) -> set[int]:
        return set[int]().union(*(entry.attempted for entry in self.entries))

    @cached_property
    def correct(self) -> Counter[int]:
        """How many correct runs each question has, of any model."""
        counts: Counter[int] = Counter()
        for entry in self.entries:
            counts.update({q: cell["correct"] for q, cell in entry.cells.items() if cell["correct"]})
        return counts


class Step(NamedTuple):
    """Where the benchmark stands after a stage."""

    round: Round
    first_solved: set[int]
    unsolved: set[int]
    unresolved: set[int]  # The unsolved that have failed or undecided attempts.
    solved_twice: set[int]  # By any attempts so far.
    unattempted: set[int]  # The unsolved that have no attempt, or only stale ones.


@dataclass(frozen=True)
class Scoresheet:
    questions: Mapping[int, Item]
    rounds: Sequence[Round]

    @cached_property
    def _derived(self) -> dict[str, Any]:
        return {}

    def once(self, name: str, derive: Callable[[], T]) -> T:
        """A sheet never changes and serves many requests, so what follows from it is worked out once."""
        if name not in self._derived:
            self._derived[name] = derive()
        return cast(T, self._derived[name])

    @cached_property
    def steps(self) -> list[Step]:
        unsolved, doubtful, correct, steps = set(self.questions), set[int](), Counter[int](), []
        untried = unsolved
        for stage in self.rounds:
            before = unsolved
            if not stage.release:
                correct += stage.correct
                unsolved = unsolved - stage.correct.keys()
                untried = untried - stage.attempted
                doubtful |= {q for entry in stage.entries for q, cell in entry.cells.items() if cell.open}
            twice = {question for question, count in correct.items() if count > 1}
            steps.append(Step(stage, before - unsolved, unsolved, unsolved & doubtful, twice, untried))
        return steps

    @property
    def funnel(self) -> list[Step]:
        return [step for step in self.steps if not step.round.release]

    @property
    def unsolved(self) -> set[int]:
        return self.steps[-1].unsolved if self.steps else set(self.questions)

    @cached_property
    def entries(self) -> dict[int, tuple[Round, Entry]]:
        return {entry.id: (stage, entry) for stage in self.rounds for entry in stage.entries}

    @cached_property
    def subjects(self) -> dict[str, set[int]]:
        """The questions of each subject, the largest first. In a mixed set, each kind is one too."""
        spelling: dict[str, str] = {}
        found = defaultdict(set)
        mixed = len({item.kind for item in self.questions.values()}) > 1
        for question, item in self.questions.items():
            for subject in (*item.subjects, *[f"Kind: {item.kind}"] * mixed):
                found[spelling.setdefault(subject.casefold(), subject)].add(question)
        return dict(sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0].casefold())))

    def on(self, questions: Collection[int]) -> "Scoresheet":
        """The same results, as if the project had only these questions."""
        kept = {key: item for key, item in self.questions.items() if key in questions}
        if len(kept) == len(self.questions):
            return self

        def narrowed(entry: Entry) -> Entry:
            return replace(entry, cells={key: cell for key, cell in entry.cells.items() if key in kept})

        rounds = [
            replace(
                stage,
                asked=[key for key in stage.asked if key in kept],
                corrected=[key for key in stage.corrected if key in kept],
                entries=list(map(narrowed, stage.entries)),
            )
            for stage in self.rounds
        ]
        return Scoresheet(kept, rounds)

    def anonymised(self) -> "Scoresheet":
        """For a private split, of which no note may name a question."""
        hidden = {
            key: item._replace(number=0, label="a held-back question", subjects=())
            for key, item in self.questions.items()
        }
        return Scoresheet(hidden, self.rounds)

    def with_weights(self, weights: str) -> "Scoresheet":
        """The same results, as if only open or only proprietary models had run."""
        rounds = [replace(r, entries=[e for e in r.entries if e.weights == weights]) for r in self.rounds]
        return Scoresheet(self.questions, rounds)
