"""Figures of the learners' average ranks."""

import math
from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ..statistics import Ranking
from .style import COLUMN, INK, LINE_HEIGHT, MUTED, PAGE, Legend, add_axes, shortened, widest

# Dark and light in turn, so that neighbours differ in greyscale too. Each has its ink.
_BARS = (
    *(("#0d3b5e", "white"), ("#93c2e0", INK), ("#2f77a8", "white")),
    *(("#fbeccb", INK), ("#e69f00", INK)),
)
_HATCHES = ("", "////", "....")
_LEAST_AXIS = 1.0  # Inches. With less, the ranks crowd, so the figure takes a page's width.
_GAP = 0.12  # Between the ends of the axis and the names.


def critical_difference(ranking: Ranking, test: str) -> Figure:
    """Demšar's diagram: the average ranks, with bars over those that the test cannot tell apart."""
    ranks, cliques = ranking.average_ranks, ranking.cliques(test)
    count, half = len(ranks), math.ceil(len(ranks) / 2)
    names = list(map("{} ({:.2f})".format, shortened(ranks.index), ranks))
    margins = widest(names[:half]) + _GAP + 0.05, widest(names[half:]) + _GAP + 0.05
    width = COLUMN if COLUMN - sum(margins) >= max(_LEAST_AXIS, 0.15 * count) else PAGE
    length = width - sum(margins)

    # The vertical unit is a line of text, counted downwards from the axis.
    ruler = ranking.critical_difference if test == "nemenyi" else 0
    top, first_name = -3 if ruler else -1.4, 0.9 + 0.4 * len(cliques)
    bottom = first_name + half - 0.4
    figure = Figure(figsize=(width, LINE_HEIGHT * (bottom - top)))
    axes = add_axes(figure, 0, 0, width, LINE_HEIGHT * (bottom - top))
    inch = (max(count, 1 + ruler) - 1) / length  # In ranks.
    axes.set(xlim=(1 - margins[0] * inch, 1 + (width - margins[0]) * inch), ylim=(bottom, top))
    axes.axis("off")
    axes.plot([1, count], [0, 0], color=INK)
    for tick in range(1, count + 1, math.ceil(0.15 * inch)):
        axes.plot([tick, tick], [0, -0.25], color=INK)
        axes.text(tick, -0.4, str(tick), ha="center", va="bottom", color=MUTED)
    if ruler:
        axes.plot([1, 1 + ruler], [-1.7, -1.7], "|-", color=INK)
        axes.text(1 + ruler / 2, -2, f"CD = {ruler:.3f}", ha="center", va="bottom")
    for place, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        left = place < half
        level = first_name + (place if left else count - 1 - place)
        edge, outwards = (1, -_GAP * inch) if left else (count, _GAP * inch)
        axes.plot([rank, rank, edge + 0.7 * outwards], [0, level, level], color=MUTED, lw=0.6)
        axes.text(edge + outwards, level, name, ha="right" if left else "left", va="center")
    for place, span in enumerate(cliques):
        level = 0.5 + 0.4 * place
        axes.plot(span, [level, level], color=INK, linewidth=2.2, marker="o", markersize=1.6)
    return figure


def stacked_ranks(ranks: pd.DataFrame) -> Figure:
    """The ARkNN paper's figure: each learner's average ranks (a column a metric), end to end."""
    totals = ranks.sum(axis=1).sort_values(kind="stable")
    ranks, names = ranks.loc[totals.index], shortened(totals.index)
    fills = [(*bar, hatch) for hatch in _HATCHES for bar in _BARS]
    styles = dict(zip(map(str, ranks), cycle(fills)))
    patches = {
        metric: Patch(facecolor=colour, edgecolor=MUTED, linewidth=0.4, hatch=hatch)
        for metric, (colour, _, hatch) in styles.items()
    }
    left = widest(names) + 0.1
    width = COLUMN if len(ranks) <= 6 and left < 1 else PAGE
    legend, below, high = Legend(patches, width), 0.36, 0.19 * len(ranks)
    figure = Figure(figsize=(width, below + high + legend.height))
    legend.draw(figure)
    axes = add_axes(figure, left, below, width - left - 0.1, high)
    reach = totals.max() * (1 + 0.35 / (width - left - 0.45))  # With room for the longest's total.
    least_labelled = 0.26 * reach / (width - left - 0.1)
    places, starts = range(len(ranks)), ranks.cumsum(axis=1) - ranks
    for metric, (colour, ink, hatch) in styles.items():
        bars = axes.barh(
            places, ranks[metric], 0.78, starts[metric], color=colour, hatch=hatch, ec=MUTED, lw=0.4
        )
        labels = [f"{r:.1f}" if r >= least_labelled and not hatch else "" for r in ranks[metric]]
        axes.bar_label(bars, labels, label_type="center", color=ink, fontsize=7)
    axes.bar_label(bars, [f"{total:.1f}" for total in totals], padding=3)
    axes.set_yticks(places, names, color=INK)
    axes.set(xlim=(0, reach), ylim=(len(ranks) - 0.5, -0.5))
    axes.set_xlabel("sum of average ranks (lower is better)")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return figure
