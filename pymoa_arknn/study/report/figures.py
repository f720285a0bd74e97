"""A study's figures. They are drawn inside ``style()``, without pyplot and its global state."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from matplotlib.transforms import Bbox

from ..grid import CONTROL
from ..statistics import Ranking

_INK, _MUTED = "#1c2430", "#6b7482"
# Okabe and Ito's colours, then Tol's: both sets are safe for the colour-blind.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#332288"),
    *("#999933", "#882255", "#44aa99", "#aa4499", "#117733", "#ddcc77"),
)
_RANK_COLOURS = ("#14507a", "#3b86b8", "#93c2e0", "#e69f00", "#f3cf85")
_LONGEST_TITLE = 36
_MOST_NAMED = 16  # With more points than this, only the unbeaten are named.


class Line(NamedTuple):
    """How a learner is drawn, in every figure."""

    colour: str
    style: str


def lines(learners: Sequence[str]) -> dict[str, Line]:
    styles = ("solid", "dashed", "dashdot")
    return {
        learner: Line(_COLOURS[place % len(_COLOURS)], styles[place // len(_COLOURS) % len(styles)])
        for place, learner in enumerate(learners)
    } | {CONTROL: Line(_MUTED, "dotted")}


@contextmanager
def style() -> Iterator[None]:
    settings: dict[Any, Any] = {
        "font.size": 9,
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
        "text.parse_math": False,  # Names such as "$x$" are the user's.
        "text.usetex": False,
        "text.color": _INK,
        "axes.edgecolor": _MUTED,
        "axes.labelcolor": _INK,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e4e7ec",
        "xtick.color": _MUTED,
        "ytick.color": _MUTED,
        "svg.fonttype": "none",
        "svg.hashsalt": "study",
        "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    }
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _short(name: str) -> str:
    """Options come last, so the middle is what goes."""
    half = _LONGEST_TITLE // 2
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_TITLE else f"{name[: half - 1]}…{name[-half:]}"


def critical_difference(ranking: Ranking) -> Figure:
    """Demšar's diagram: the average ranks, with bars over those that are not told apart."""
    ranks, cliques = ranking.average_ranks, ranking.cliques()
    count, half = len(ranks), math.ceil(len(ranks) / 2)
    first_name = 0.9 + 0.4 * len(cliques)
    depth = first_name + half - 0.4
    figure = Figure(figsize=(6.4, 0.24 * (depth + 2.4)))
    axes = figure.add_axes((0, 0, 1, 1))
    reach = 0.05 * (count - 1)
    ruler = ranking.critical_difference
    axes.set(xlim=(1 - reach, max(count, 1 + ruler) + reach), ylim=(depth, -2.4))
    axes.axis("off")
    axes.plot([1, count], [0, 0], color=_INK, linewidth=1)
    for tick in range(1, count + 1, math.ceil(count / 16)):
        axes.plot([tick, tick], [0, -0.25], color=_INK, linewidth=1)
        axes.text(tick, -0.4, str(tick), ha="center", va="bottom", color=_MUTED)
    axes.plot([1, 1 + ruler], [-1.5, -1.5], "|-", color=_INK, linewidth=1, markersize=5)
    axes.text(1 + ruler / 2, -1.7, f"CD = {ruler:.3f}", ha="center", va="bottom")
    for place, (learner, rank) in enumerate(ranks.items()):
        left = place < half
        level = first_name + (place if left else count - 1 - place)
        end = 1 - reach / 2 if left else count + reach / 2
        axes.plot([rank, rank, end], [0, level, level], color=_MUTED, linewidth=0.8)
        text = f"{learner} ({rank:.2f})"
        at = 1 - reach if left else count + reach
        axes.text(at, level, text, ha="right" if left else "left", va="center")
    for place, span in enumerate(cliques):
        level = 0.5 + 0.4 * place
        axes.plot(span, [level, level], color=_COLOURS[0], linewidth=3, marker="o", markersize=2)
    return figure


def stacked_ranks(ranks: pd.DataFrame) -> Figure:
    """The paper's figure: each learner's average ranks (a column a metric), end to end."""
    ranks = ranks.loc[ranks.sum(axis=1).sort_values(kind="stable").index]
    figure = Figure(figsize=(8, 0.3 * len(ranks) + 0.3))
    axes = figure.add_axes((0, 0, 1, 1))
    places = range(len(ranks))
    starts = ranks.cumsum(axis=1) - ranks
    for order, (metric, colour) in enumerate(zip(ranks, _RANK_COLOURS, strict=False)):
        bars = axes.barh(
            places, ranks[metric], 0.74, starts[metric], color=colour, label=metric, ec="white"
        )
        if len(ranks) <= 14:  # With more, a rank of 1 is too narrow for its label.
            ink = "white" if order < 2 else _INK
            axes.bar_label(bars, fmt="{:.1f}", label_type="center", color=ink, fontsize=7.5)
    axes.bar_label(bars, [f"{total:.1f}" for total in ranks.sum(axis=1)], padding=4)
    axes.set_yticks(places, list(ranks.index), color=_INK)
    axes.set(ylim=(len(ranks) - 0.4, -0.6), xlabel="sum of average ranks (lower is better)")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    spacing = {"handlelength": 1, "handletextpad": 0.5, "borderpad": 0}
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, frameon=False, **spacing)
    return figure


def trade_off(points: pd.DataFrame, look: dict[str, Line]) -> Figure:
    """The second column, a score, against the first, a cost. A line joins the unbeaten."""
    cost, score = points.columns
    points = points.sort_values([cost, score], ascending=[True, False])
    figure = Figure(figsize=(4.6, 3.5))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xscale="log", xlabel=cost, ylabel=score)
    axes.margins(0.14, 0.1)
    axes.grid()
    front = points[points[score] > points[score].cummax().shift(fill_value=-math.inf)]
    axes.plot(front[cost], front[score], color="#b6bdc8", linewidth=1, drawstyle="steps-post")
    colours = [look[learner].colour for learner in points.index]
    axes.scatter(points[cost], points[score], s=46, c=colours, edgecolors="white", zorder=3)
    plain = FuncFormatter(lambda value, _: f"{value:,.10g}")
    spread = points[cost].max() / points[cost].min()
    axes.xaxis.set_major_formatter(plain)
    axes.xaxis.set_minor_formatter(NullFormatter())
    if spread < 100:  # There may be no power of ten in sight.
        axes.xaxis.set_major_locator(MaxNLocator(5) if spread < 4 else LogLocator(subs=(1, 2, 5)))
    _name_points(axes, points if len(points) <= _MOST_NAMED else front)
    return figure


def _name_points(axes: Axes, points: pd.DataFrame) -> None:
    """Puts each name in the nearest place where it covers neither a point nor another name."""
    axes.autoscale_view()
    dots = axes.transData.transform(points.to_numpy())
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in dots]
    places = [(side, rise) for rise in (0, 9, -9, 18, -18, 27, -27, 36, -36) for side in (7, -7)]
    for learner, (x, y) in zip(points.index, points.to_numpy(), strict=True):
        for side, rise in places:
            name = axes.annotate(
                learner,
                (x, y),
                (side, rise),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                fontsize=8,
            )
            box = name.get_window_extent()
            is_free = box.x0 > axes.bbox.x0 and not box.count_overlaps(taken)
            if is_free or (side, rise) == places[-1]:
                break
            name.remove()
        taken.append(box)
        if abs(rise) > 9:
            leader = {"arrowstyle": "-", "color": _MUTED, "linewidth": 0.5, "shrinkA": 0}
            axes.annotate("", (x, y), (side, rise), textcoords="offset points", arrowprops=leader)


def learning_curves(curves: pd.DataFrame, look: dict[str, Line], legend: bool) -> Figure:
    """Accuracy over the sliding window, in a panel for each data set."""
    panels = curves.groupby("data", sort=False)
    across = min(4, panels.ngroups)
    down = math.ceil(panels.ngroups / across)
    figure = Figure(figsize=(3.6 * across, 2.5 * down))
    drawn = {}
    for place, (data, panel) in enumerate(panels):
        row, column = divmod(place, across)
        box = (column + 0.13) / across, (down - row - 0.86) / down, 0.82 / across, 0.73 / down
        axes = figure.add_axes(box)
        for learner, curve in panel.groupby("learner", sort=False):
            line = look[str(learner)]
            (drawn[str(learner)],) = axes.plot(
                curve["rows"],
                curve["window_accuracy"],
                color=line.colour,
                linestyle=line.style,
                linewidth=1.2,
                marker="o" if len(curve) == 1 else "",
            )
        axes.set_title(_short(str(data)), loc="left", y=1, fontsize=9.5, fontweight="bold")
        axes.set_xlim(left=0)
        axes.locator_params(nbins=4)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(axis="y")
        if legend:
            axes.set(
                xlabel="rows" if place + across >= panels.ngroups else "",
                ylabel="" if column else "accuracy",
            )
    if legend:
        figure.legend(
            drawn.values(),
            drawn.keys(),
            loc="lower center",
            bbox_to_anchor=(0.5, 1),
            ncols=2 * across,
            frameon=False,
        )
    return figure
