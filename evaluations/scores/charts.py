"""Draws charts with Matplotlib. Each is described by plain values, so that a drawing can be remembered."""

import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from evaluations.scores import lettering
from evaluations.scores.leaderboard import Range, frontier

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

INK, ACCENT, FAINT, DOUBT = "#1f2125", "#1f4e79", "#c9c4b8", "#c58a1a"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK)  # Okabe and Ito's.
MARKERS = "osD^vP"
HATCHES = ("", "///", "...", "xxx")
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
    "svg.fonttype": "none",  # The reader's own fonts then draw any script.
    "svg.hashsalt": "problembook",  # The same chart gives the same bytes.
}
_UNDATED = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
_drawing = threading.Lock()  # Matplotlib's settings and fonts are global.

Spelling = Callable[[str], str]


class Look(NamedTuple):
    """A model, as every figure of its project shows it."""

    name: str
    order: int

    @property
    def colour(self) -> str:
        return COLOURS[self.order % len(COLOURS)]

    @property
    def marker(self) -> str:
        return MARKERS[self.order % len(MARKERS)]

    @property
    def hatch(self) -> str:
        return HATCHES[self.order // len(COLOURS) % len(HATCHES)]


@dataclass(frozen=True)
class Chart:
    title: str

    @property
    def height(self) -> float:
        return 3.2

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        raise NotImplementedError


@lru_cache(maxsize=64)
def render(chart: Chart, file_format: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    style = _STYLE | {"font.family": [*lettering.families(), "sans-serif"]}
    with _drawing, matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # An SVG's text is only measured here.
        figure = Figure(figsize=(WIDTH, chart.height), layout="constrained")
        chart.draw(figure.add_subplot(), str if file_format == "svg" else lettering.embeddable)
        figure.savefig(file := BytesIO(), format=file_format, metadata=_UNDATED[file_format])
    return file.getvalue()


def _legend(axes: "Axes", drawn: Sequence["Artist"], names: Sequence[str]) -> None:
    """Below the plot, and the figure grows by its height: no name takes room from the plot."""
    figure = axes.get_figure(root=True)
    assert figure
    labels = [lettering.wrapped(name, lines=3) for name in names]
    columns = 4 if max(map(len, labels)) <= lettering.LINE // 3 else 2
    legend = figure.legend(drawn, labels, loc="outside lower center", ncols=columns)
    figure.set_figheight(figure.get_figheight() + legend.get_window_extent().height / figure.dpi)


class Bar(NamedTuple):
    name: str
    unsolved: int
    unresolved: int = 0
    unattempted: int = 0


@dataclass(frozen=True)
class Funnel(Chart):
    bars: tuple[Bar, ...]

    @property
    def height(self) -> float:
        return 0.6 + 0.4 * len(self.bars)

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        places = range(len(self.bars))
        names, unsolved, unresolved, unattempted = zip(*self.bars, strict=True)
        whole = axes.barh(places, unsolved, color=[FAINT, *[ACCENT] * (len(places) - 1)])
        tried = [bar.unsolved - bar.unattempted for bar in self.bars]
        key = {"Unsolved": whole[-1]}
        if any(unresolved):
            starts = [end - size for end, size in zip(tried, unresolved, strict=True)]
            key["Of these, unresolved"] = axes.barh(places, unresolved, left=starts, color=DOUBT)[-1]
        if any(unattempted):
            key["Of these, not attempted"] = axes.barh(places, unattempted, left=tried, color=FAINT)[-1]
        if len(key) > 1:
            _legend(axes, list(key.values()), list(key))
        labels = [
            f"{bar.unsolved:,}" + f" ({bar.unresolved:,} unresolved)" * bool(bar.unresolved)
            for bar in self.bars
        ]
        axes.bar_label(whole, labels, padding=4)
        axes.set_yticks(places, [lettering.wrapped(spell(name), lines=2) for name in names])
        axes.set(xlabel="Unsolved questions", xticks=[], xlim=(0, 1.1 * max(*unsolved, 1)))
        axes.spines["bottom"].set_visible(False)
        axes.invert_yaxis()


@dataclass(frozen=True)
class HeatMap(Chart):
    models: tuple[tuple[str, str], ...]  # Each with its stage.
    questions: tuple[str, ...]
    shares: tuple[tuple[float, ...], ...]  # By model, in per cent. Not a number where nothing is known.

    @property
    def height(self) -> float:
        return 1.3 + 0.34 * len(self.models)

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        from matplotlib import colormaps

        colours = colormaps["Blues"].with_extremes(bad=FAINT)
        image = axes.imshow(self.shares, colours, vmin=0, vmax=100, aspect="auto", interpolation="none")
        rows = ["\n".join(lettering.wrapped(spell(name), lines=1) for name in both) for both in self.models]
        axes.set_yticks(range(len(rows)), rows, fontsize=7)
        named = self.questions if len(self.questions) <= MOST_LABELS else ()
        axes.set_xticks(range(len(named)), [spell(name)[-16:] for name in named], rotation=90, fontsize=6)
        axes.set_xlabel(f"{len(self.questions):,} questions, easiest first\nGrey is not run or not decided")
        axes.spines[:].set_visible(True)
        axes.figure.colorbar(image, ax=axes, label="Correct runs (%)", aspect=6 * self.height)


@dataclass(frozen=True)
class Curves(Chart):
    lines: tuple[tuple[Look, tuple[Range, ...]], ...]

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        from matplotlib.ticker import MaxNLocator

        drawn = []
        for look, curve in self.lines:
            ks = range(1, len(curve) + 1)
            lows, highs = ([100 * share for share in ends] for ends in zip(*curve, strict=True))
            drawn += axes.plot(
                ks, lows, color=look.colour, marker=look.marker, markersize=3.5, markevery=1 + len(ks) // 25
            )
            axes.fill_between(ks, lows, highs, color=look.colour, alpha=0.2, linewidth=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel="Runs, k", ylabel="pass@k (%)", ylim=(0, 102))
        _legend(axes, drawn, [spell(look.name) for look, _ in self.lines])


@dataclass(frozen=True)
class Histogram(Chart):
    counts: tuple[tuple[Look, tuple[int, ...]], ...]

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        from matplotlib.ticker import MaxNLocator

        width = 0.85 / len(self.counts)
        drawn = []
        for place, (look, own) in enumerate(self.counts):
            middles = [x + width * (place + 0.5) - 0.425 for x in range(len(own))]
            drawn.append(axes.bar(middles, own, width, color=look.colour, hatch=look.hatch)[0])
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel="Correct runs", ylabel="Questions")
        _legend(axes, drawn, [spell(look.name) for look, _ in self.counts])


class Point(NamedTuple):
    look: Look
    outlay: float
    score: float
    interval: Range


@dataclass(frozen=True)
class Frontier(Chart):
    axis: str
    points: tuple[Point, ...]

    def draw(self, axes: "Axes", spell: Spelling) -> None:
        from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

        drawn = []
        for point in self.points:
            colour, marker = point.look.colour, point.look.marker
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
        _legend(axes, drawn, [*(spell(point.look.name) for point in self.points), "Efficiency frontier"])
