"""Figures of a score against something else: the rows, an option or a cost."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from ...plots import mark_changes
from .style import Look, compact, panels, short

_MARKERS_ON_A_LINE = 5
_MOST_TICKS = 8


class Panel(NamedTuple):
    title: str
    x_label: str
    lines: Mapping[str, pd.DataFrame]  # Each has the columns mean and std, and x as its index.
    changes: Sequence[tuple[int, int]] = ()  # The row and the width of each.


def over_rows(plots: Sequence[Panel], y_label: str, looks: Mapping[str, Look]) -> Figure:
    """Lines with a band of one standard deviation, and a mark at each change of concept."""
    figure, axes_list = _framed(plots, y_label, looks)
    for axes, plot in zip(axes_list, plots, strict=True):
        for place, (name, line) in enumerate(plot.lines.items()):
            step = math.ceil(len(line) / _MARKERS_ON_A_LINE)
            first = step * place // len(plot.lines)  # Staggered, or they would hide each other.
            _draw(axes, line, looks[name] | {"markevery": (first, step)})
        mark_changes(axes, plot.changes)
        axes.margins(x=0.02)
    return figure


def over_settings(plots: Sequence[Panel], y_label: str, looks: Mapping[str, Look]) -> Figure:
    """As ``over_rows``, where x is an option. Its values are evenly spaced, as grids seldom are."""
    figure, axes_list = _framed(plots, y_label, looks)
    for axes, plot in zip(axes_list, plots, strict=True):
        for name, line in plot.lines.items():
            _draw(axes, line.reset_index(drop=True), looks[name])
        values = next(iter(plot.lines.values())).index
        ticks = range(0, len(values), math.ceil(len(values) / _MOST_TICKS))
        room = 60 // min(len(plots) + 1, 4) // len(ticks) + 1
        texts = [values[at] for at in ticks]
        axes.set_xticks(
            ticks, [short(v, max(4, room)) if isinstance(v, str) else compact(v) for v in texts]
        )
    return figure


def _framed(
    plots: Sequence[Panel], y_label: str, looks: Mapping[str, Look]
) -> tuple[Figure, list[Axes]]:
    drawn = {name: look for name, look in looks.items() if any(name in p.lines for p in plots)}
    figure, axes_list = panels([plot.title for plot in plots], drawn)
    for axes, plot in zip(axes_list, plots, strict=True):
        axes.set(xlabel=plot.x_label, ylabel=y_label)
    return figure, axes_list


def _draw(axes: Axes, line: pd.DataFrame, look: Look) -> None:
    mean, std = line["mean"], line["std"]
    axes.plot(line.index, mean, **look)
    if std.notna().any():
        axes.fill_between(line.index, mean - std, mean + std, color=look["color"], alpha=0.16, lw=0)


def trade_off(points: pd.DataFrame, looks: Mapping[str, Look], lower_is_better: bool) -> Figure:
    """The second column, a score, against the first, a cost. The third is the score's spread.

    A line joins the learners that nothing cheaper beats.
    """
    cost, score, spread = points.columns
    dots: dict[str, Look] = {
        name: look | {"linestyle": ""} for name, look in looks.items() if name in points.index
    }
    figure, (axes,) = panels([""], dots)
    axes.set(xscale="log", xlabel=cost, ylabel=score)
    points = points.sort_values([cost, score], ascending=[True, lower_is_better])
    merit = -points[score] if lower_is_better else points[score]
    front = points[merit > merit.cummax().shift(fill_value=-math.inf)]
    axes.plot(front[cost], front[score], color="#b6bdc8", drawstyle="steps-post")
    for name, (x, y, std) in points[[cost, score, spread]].iterrows():
        bar = None if math.isnan(std) else std
        axes.errorbar(x, y, bar, markersize=4.5, elinewidth=0.6, **dots[str(name)])
    axes.margins(0.08)
    axes.xaxis.set_major_formatter(FuncFormatter(compact))
    axes.xaxis.set_minor_locator(NullLocator())
    ratio = points[cost].max() / points[cost].min()
    if ratio < 100:  # There may be no power of ten in sight.
        axes.xaxis.set_major_locator(MaxNLocator(4) if ratio < 4 else LogLocator(subs=(1, 2, 5)))
    return figure
