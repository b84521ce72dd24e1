"""Draws charts with Matplotlib. Each is described by plain values, so that a drawing can be remembered."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from evaluations.scores.leaderboard import Range, frontier

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, ACCENT, FAINT, DOUBT = "#1f2125", "#1f4e79", "#c9c4b8", "#c58a1a"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK)  # Okabe and Ito's.
MARKERS = "osD^vP"
WIDTH = 6.4
MOST_LABELS = 60
_STYLE = {
    "font.size": 9,
    "text.parse_math": False,  # Names are text, whatever dollars they hold.
    "axes.formatter.useoffset": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Journals refuse Type 3 fonts.
    "svg.hashsalt": "problembook",  # The same chart gives the same bytes.
}
_UNDATED = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
_drawing = threading.Lock()  # Matplotlib's settings and fonts are global.


@dataclass(frozen=True)
class Chart:
    title: str

    @property
    def height(self) -> float:
        return 3.6

    def draw(self, axes: "Axes") -> None:
        raise NotImplementedError


@lru_cache(maxsize=64)
def render(chart: Chart, file_format: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    with _drawing, matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(WIDTH, chart.height), layout="constrained")
        chart.draw(figure.add_subplot())
        figure.savefig(file := BytesIO(), format=file_format, metadata=_UNDATED[file_format])
    return file.getvalue()


def _short(name: str) -> str:
    return name if len(name) <= 40 else f"{name[:39]}…"


class Bar(NamedTuple):
    name: str
    unsolved: int
    unresolved: int


@dataclass(frozen=True)
class Funnel(Chart):
    bars: tuple[Bar, ...]

    @property
    def height(self) -> float:
        return 0.6 + 0.4 * len(self.bars)

    def draw(self, axes: "Axes") -> None:
        places = range(len(self.bars))
        names, unsolved, unresolved = zip(*self.bars, strict=True)
        whole = axes.barh(places, unsolved, color=[FAINT, *[ACCENT] * (len(places) - 1)])
        axes.barh(places, unresolved, left=[bar.unsolved - bar.unresolved for bar in self.bars], color=DOUBT)
        labels = [
            f"{bar.unsolved:,}" + f" ({bar.unresolved:,} unresolved)" * bool(bar.unresolved)
            for bar in self.bars
        ]
        axes.bar_label(whole, labels, padding=4)
        axes.set_yticks(places, list(map(_short, names)))
        axes.set(xlabel="Unsolved questions", xticks=[], xlim=(0, 1.1 * max(*unsolved, 1)))
        axes.spines["bottom"].set_visible(False)
        axes.invert_yaxis()


@dataclass(frozen=True)
class HeatMap(Chart):
    models: tuple[str, ...]
    questions: tuple[str, ...]
    shares: tuple[tuple[float, ...], ...]  # By model, in per cent. Not a number where nothing is known.

    @property
    def height(self) -> float:
        return 1.7 + 0.24 * len(self.models)

    def draw(self, axes: "Axes") -> None:
        from matplotlib import colormaps

        colours = colormaps["Blues"].with_extremes(bad=FAINT)
        image = axes.imshow(self.shares, colours, vmin=0, vmax=100, aspect="auto", interpolation="none")
        axes.set_yticks(range(len(self.models)), list(map(_short, self.models)))
        named = self.questions if len(self.questions) <= MOST_LABELS else ()
        axes.set_xticks(range(len(named)), [name[-16:] for name in named], rotation=90, fontsize=6)
        axes.set_xlabel(f"{len(self.questions):,} questions, easiest first; grey is not run or not decided")
        axes.spines[:].set_visible(True)
        axes.figure.colorbar(image, ax=axes, label="Correct runs (%)", aspect=12)


@dataclass(frozen=True)
class Curves(Chart):
    lines: tuple[tuple[str, tuple[Range, ...]], ...]

    def draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        drawn = []
        for (_, curve), colour, marker in zip(self.lines, cycle(COLOURS), cycle(MARKERS)):
            ks = range(1, len(curve) + 1)
            lows, highs = ([100 * share for share in ends] for ends in zip(*curve, strict=True))
            drawn += axes.plot(
                ks, lows, color=colour, marker=marker, markersize=3.5, markevery=1 + len(ks) // 25
            )
            axes.fill_between(ks, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel="Runs, k", ylabel="pass@k (%)", ylim=(0, 102))
        axes.legend(drawn, [_short(name) for name, _ in self.lines], loc="upper left", bbox_to_anchor=(1, 1))


@dataclass(frozen=True)
class Histogram(Chart):
    counts: tuple[tuple[str, tuple[int, ...]], ...]

    def draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        width = 0.85 / len(self.counts)
        drawn = [
            axes.bar([x + width * (place + 0.5) - 0.425 for x in range(len(own))], own, width, color=colour)
            for place, ((_, own), colour) in enumerate(zip(self.counts, cycle(COLOURS)))
        ]
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel="Correct runs", ylabel="Questions")
        axes.legend(drawn, [_short(name) for name, _ in self.counts], loc="upper left", bbox_to_anchor=(1, 1))


class Point(NamedTuple):
    name: str
    outlay: float
    score: float
    interval: Range


@dataclass(frozen=True)
class Frontier(Chart):
    axis: str
    points: tuple[Point, ...]

    def draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

        drawn = []
        for point, colour, marker in zip(self.points, cycle(COLOURS), cycle(MARKERS)):
            axes.vlines(
                point.outlay, 100 * point.interval.low, 100 * point.interval.high, color=colour, linewidth=1
            )
            drawn += axes.plot(point.outlay, 100 * point.score, marker, color=colour, zorder=3, clip_on=False)
        outlays = [point.outlay for point in self.points]
        best = frontier((point.outlay, 100 * point.score) for point in self.points)
        steps = zip(*best, (max(outlays), best[-1][1]), strict=True)
        drawn += axes.step(*steps, where="post", color=INK, linestyle=":", linewidth=1)
        if 0 < 20 * min(outlays) < max(outlays):
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
            axes.xaxis.set_minor_formatter(NullFormatter())
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.set(xlabel=self.axis, ylabel="Accuracy (%), with its 95% interval", ylim=(0, 100))
        names = [*(_short(point.name) for point in self.points), "Efficiency frontier"]
        axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1))
