"""What a question's attempts say about its reference, at no cost. Plain Python."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from questions.answers import AnswerOptions, Outcome, answer_markup, grade_answer

SMALLEST_SHARE = 0.3  # Of all answers. Below it, models meet on a wrong value by chance.
FEWEST_REPEATS = 3
FACTORS = range(2, 7)


@dataclass(frozen=True)
class Given:
    model: str
    key: str  # Shared by equal answers.
    answer: str
    outcome: str


@dataclass(frozen=True)
class Rival:
    """A value other than the reference, and the models whose usual answer it is."""

    key: str
    answer: str
    models: list[str]
    times: int


def strongest_rival(answers: Sequence[Given]) -> Rival | None:
    """Several models converge on it or, if nobody ever matches the reference, one keeps giving it."""
    correct = sum(given.outcome == Outcome.CORRECT for given in answers)
    wrong = [given for given in answers if given.outcome == Outcome.INCORRECT and given.answer]
    times = Counter(given.key for given in wrong)
    spelling = {
        given.key: given.answer for given in sorted(wrong, key=lambda given: -len(given.answer))
    }  # The shortest.
    by_model: dict[str, Counter[str]] = defaultdict(Counter)
    for given in answers:
        by_model[given.model]["" if given.outcome == Outcome.CORRECT else given.key] += 1
    rivals = [
        Rival(key, spelling[key], [model for model, own in by_model.items() if _is_usual(key, own)], count)
        for key, count in times.most_common(5)
    ]
    for rival in rivals:
        if len(rival.models) > 1 and rival.times > correct and rival.times >= SMALLEST_SHARE * len(answers):
            return rival
    for rival in () if correct else rivals:
        for model in rival.models:
            if (own := by_model[model][rival.key]) >= max(FEWEST_REPEATS, by_model[model].total() / 2):
                return Rival(rival.key, rival.answer, [model], own)
    return None


def _is_usual(key: str, own: Counter[str]) -> bool:
    return own[key] == max(own.values()) and own[key] >= SMALLEST_SHARE * own.total()


def slip(reference: str, answer: str, options: AnswerOptions) -> str:
    """How the answer differs from the reference, if it is in one of the ways that people slip."""
    value = answer_markup(answer).rpartition("=")[2].strip("$ ")
    for description, mended in _slips(f"({value})"):
        if grade_answer(reference, mended, options).outcome == Outcome.CORRECT:
            return description
    return ""


def _slips(value: str) -> Iterable[tuple[str, str]]:
    yield "by its sign", f"-{value}"
    yield "by one", f"{value}+1"
    yield "by one", f"{value}-1"
    for factor in FACTORS:
        yield f"by a factor of {factor}", rf"{factor}\cdot{value}"
        yield f"by a factor of {factor}", f"{value}/{factor}"
