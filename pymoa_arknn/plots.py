"""The learning curve's figure."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

_HEADLINES = {
    "subset_accuracy": "subset accuracy",
    "accuracy": "accuracy",
    "f_measure": "F-measure",
    "kappa": "kappa",
}


def learning_curve(
    curve: pd.DataFrame,
    title: str,
    changes: Sequence[tuple[int, int]] = (),
    alarms: Sequence[int] = (),
) -> Figure:
    """The headline metrics against the rows: over the sliding window, and dashed, cumulative."""
    figure = Figure(figsize=(8, 4.2), dpi=130, layout="constrained")
    axes = figure.subplots()
    marker = "o" if len(curve) < 3 else ""
    for metric, name in _HEADLINES.items():
        if metric in curve:
            (line,) = axes.plot(curve["rows"], curve[f"window_{metric}"], label=name, marker=marker)
            axes.plot(curve["rows"], curve[metric], "--", color=line.get_color(), linewidth=1)
    axes.plot([], [], "--", color="grey", linewidth=1, label="cumulative")
    mark_changes(axes, changes)
    mark_alarms(axes, alarms)
    axes.set_title(title, parse_math=False)
    axes.set(xlabel="rows", ylabel="over the sliding window")
    axes.set_xlim(left=0)
    axes.set_ylim(min(0, axes.get_ylim()[0]), 1.02)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside lower center", ncols=6, frameon=False, columnspacing=1)
    return figure


def mark_changes(axes: Axes, changes: Sequence[tuple[int, int]]) -> None:
    """A dotted line where each change of concept begins, and a band over its width."""
    for place, (row, width) in enumerate(changes):
        label = "" if place else "change"
        axes.axvline(row, color="0.25", linestyle=":", linewidth=1, zorder=1, label=label)
        if width:
            axes.axvspan(row, row + width, color="0.5", alpha=0.15, linewidth=0, zorder=0)


def mark_alarms(axes: Axes, rows: Sequence[int]) -> None:
    """A triangle just above the horizontal axis for each of a learner's drift alarms."""
    if rows:
        along_axis = axes.get_xaxis_transform()
        heights = [0.02] * len(rows)
        axes.plot(rows, heights, "k^", markersize=5, transform=along_axis, label="alarm")
