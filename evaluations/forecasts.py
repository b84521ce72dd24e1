"""What a stage's missing runs will cost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from django.db.models import Avg, Count, StdDev

from evaluations import pricing
from evaluations.models import Call, Entrant, Stage
from evaluations.slots import Run, missing_runs
from evaluations.solver_prompts import OUTPUT_CHARACTERS, tools_for

BYTES_PER_TOKEN = 3
FEWEST_CALLS_TO_LEARN_FROM = 3
GUESSED_SHARES_OF_LIMIT = (0.05, 0.25, 0.75)


@dataclass(frozen=True)
class ModelForecast:
    name: str
    calls: int
    low: int
    expected: int
    high: int
    worst: int
    based_on: int  # The number of earlier calls; with none, the range is a guess.


@dataclass(frozen=True)
class Forecast:
    models: list[ModelForecast]
    reused: int
    elsewhere: int

    @property
    def total(self) -> ModelForecast:
        figures = ("calls", "low", "expected", "high", "worst", "based_on")
        return ModelForecast("All", *(sum(getattr(model, name) for model in self.models) for name in figures))


def forecast(stage: Stage, *, pilot: bool = False) -> Forecast:
    runs = missing_runs(stage, pilot=pilot)
    to_call = defaultdict(list)
    for run in runs:
        if not run.reusable and not run.entrant.model.is_external:
            to_call[run.entrant].append(run)
    return Forecast(
        [_forecast(stage, entrant, own) for entrant, own in to_call.items()],
        reused=sum(bool(run.reusable) for run in runs),
        elsewhere=sum(run.entrant.model.is_external for run in runs),
    )


def _forecast(stage: Stage, entrant: Entrant, runs: Sequence[Run]) -> ModelForecast:
    prices, settings = pricing.prices_of(entrant.model, batch=stage.batch), entrant.configuration
    sizes = [run.prompt.size for run in runs]
    based_on, lengths = _output_lengths(stage, entrant, len(runs))
    turns = [1 + stage.turns * bool(tools_for(run.revision.kind, stage.tools)) for run in runs]

    def cost(length: float, share_of_turns: float) -> int:
        """Each turn is sent again with every later one."""
        length, made = (
            min(max(length, 0), settings.max_tokens),
            [1 + (most - 1) * share_of_turns for most in turns],
        )
        sent = sum(
            n * (size // BYTES_PER_TOKEN + (n - 1) / 2 * length) for n, size in zip(made, sizes, strict=True)
        )
        return pricing.cost(prices, round(sent), round(sum(made) * length))

    low, expected, high = map(cost, lengths, (0, 0.5, 1))
    growth = settings.max_tokens + 4 * OUTPUT_CHARACTERS
    worst = sum(
        most * pricing.worst_case(entrant.model, prices, size + (most - 1) * growth // 2, settings)
        for most, size in zip(turns, sizes, strict=True)
    )
    return ModelForecast(str(entrant.model), len(runs), low, expected, high, worst, based_on)


def _output_lengths(stage: Stage, entrant: Entrant, calls: int) -> tuple[int, list[float]]:
    """A low, a likely and a high figure for the mean length of the replies to come."""
    earlier = stage.project.calls.filter(
        purpose=Call.Purpose.ATTEMPT, configuration=entrant.configuration, output_tokens__isnull=False
    ).aggregate(
        calls=Count("id"),
        questions=Count("question", distinct=True),
        mean=Avg("output_tokens"),
        deviation=StdDev("output_tokens"),
    )
    if earlier["calls"] < FEWEST_CALLS_TO_LEARN_FROM:
        return 0, [share * entrant.configuration.max_tokens for share in GUESSED_SHARES_OF_LIMIT]
    # Runs on one question are alike, so what has been learnt grows with the questions seen, not the calls.
    mean, error = (
        float(earlier["mean"]),
        float(earlier["deviation"]) * sqrt(1 / earlier["questions"] + 1 / calls),
    )
    margin = max(2 * error, mean / 10)
    return earlier["calls"], [mean - margin, mean, mean + margin]
