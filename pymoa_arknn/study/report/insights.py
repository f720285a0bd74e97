"""The sections of a report that show how the scores came about: costs, rows, options and labels."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from ..._protocol import Protocol
from .. import metrics
from ..frames import REPEAT
from ..metrics import ACCURACY, SIZE, TIME, lower_is_better
from ..results import Study
from . import line_figures, scores, style
from .document import Group, Part, Picture, Text
from .line_figures import Panel
from .scores import DATA_SET, count
from .tables import Column, Entry, Table, contest, words

_MOST_LINES = 16  # More cannot be told apart.
_MOST_PANELS = 12  # Fill a page.
_MOST_SETS_DRAWN = 5
_LABELS_SHOWN = 8
_LEAST_ROWS_SHOWN = 1000


def _looks(study: Study) -> dict[str, style.Look]:
    """Of the learners that are drawn: all of them or, if there are too many, the best ranked."""
    best = set((scores.order(study) or study.learners)[:_MOST_LINES])
    return style.looks([learner for learner in study.learners if learner in best])


def _reading_note(study: Study, mark: str = "band") -> str:
    note = f" A {mark} is one standard deviation over {study.repeats} runs." * (study.repeats > 1)
    return note + f" Only the {_MOST_LINES} best are drawn." * (len(study.learners) > _MOST_LINES)


def _lines(frame: pd.DataFrame, x: str, y: str, names: Sequence[str]) -> dict[str, pd.DataFrame]:
    figures = frame[y].astype(float).groupby([frame["learner"], frame[x].astype(float)])
    lines = figures.agg(["mean", "std"])
    return {name: pd.DataFrame(lines.xs(name)) for name in names if name in lines.index}


def _paged(name: str, caption: str, panels: list[Panel], y_label: str, study: Study) -> list[Part]:
    step = math.ceil(len(panels) / math.ceil(len(panels) / _MOST_PANELS))
    return [
        Picture(
            f"{name}_{page}" if page > 1 else name,
            caption + _reading_note(study),
            line_figures.over_rows(panels[start : start + step], y_label, _looks(study)),
        )
        for page, start in enumerate(range(0, len(panels), step), 1)
    ]


def costs(study: Study) -> list[Part]:
    lead, looks = scores.lead(study), _looks(study)
    score = study.mean(lead.name).loc[[name for name in study.learners if name in looks]]
    axes = (
        (TIME, "time", "mean learner time (s)", "the learner's own CPU time"),
        (SIZE, "memory", "mean model size (bytes)", "the model's size after the last row"),
    )
    pictures = []
    for metric, name, title, meaning in axes:
        cost = study.mean(metric.name)["mean"]
        columns = {title: cost[cost > 0], f"mean {lead.phrase}": score["mean"]}
        points = pd.DataFrame(columns).dropna().join(score["std"])
        if len(points):
            caption = (
                f"{lead.title} against {meaning}. The line joins the learners that nothing "
                f"cheaper beats.{_reading_note(study, 'bar')}"
            )
            figure = line_figures.trade_off(points, looks, lower_is_better(lead.name))
            pictures.append(Picture(f"{lead.name}_against_{name}", caption, figure))
    return [Group("figures", "", pictures)] if pictures else []


def curves(study: Study) -> list[Part]:
    points, drops, lead = study.of_each_run("curve"), study.drops, scores.lead(study)
    metric = lead if f"window_{lead.name}" in points else ACCURACY
    panels = []
    for data, rows in points.groupby("data", sort=False):
        own = drops[drops["data"] == data].reindex(columns=["row", "width"])
        changes = [(row, width) for row, width in own.drop_duplicates().to_numpy()]
        lines = _lines(rows, "rows", f"window_{metric.name}", list(_looks(study)))
        panels.append(Panel(str(data), "rows", lines, changes))
    window = study.findings.protocol.get("window", Protocol().window)
    caption = f"{metric.title} over the last {window:,} rows."
    caption += " An upright dotted line marks a change of concept." * (not drops.empty)
    return _paged("learning_curves", caption, panels, metric.phrase, study)


def recovery(study: Study) -> Table:
    note = (
        "A drop's depth is the accuracy that a change costs at its worst. A learner that has not "
        "recovered by the next change counts all the rows until then."
    )
    return scores.means(study, "recovery", "Recovery from drift", note, [ACCURACY, *metrics.DRIFT])


def drift(study: Study) -> list[Part]:
    if not study.has("drop_depth"):
        return []
    points, names = study.of_each_run("recovery"), list(_looks(study))
    # Long after the slowest learner has recovered, a curve shows nothing but noise.
    slowest = points["data"].map(study.table("rows_to_recover").max(axis=1))
    points = points[points["rows_since_change"] <= (2 * slowest).clip(lower=_LEAST_ROWS_SHOWN)]
    x, x_label, origin = "rows_since_change", "rows since the change", [(0, 0)]
    panels = [
        Panel(str(data), x_label, _lines(rows, x, "accuracy", names), origin)
        for data, rows in points.groupby("data", sort=False)
    ]
    # Only where every data set has a point, or the mean would jump as the shorter ones end.
    across = points.groupby(["learner", *REPEAT, x], dropna=False)["accuracy"].agg(
        ["mean", "count"]
    )
    whole = across[across["count"] == len(panels)].reset_index()
    mean = Panel("", x_label, _lines(whole, x, "mean", names), origin)
    caption = (
        "Accuracy over the last 100 rows, around a change of concept: the mean over the changes"
    )
    parts = _paged("mean_recovery", f"{caption} and data sets.", [mean], "accuracy", study)
    if len(panels) > 1:
        parts += _paged("recovery_curves", f"{caption}.", panels, "accuracy", study)
    return [recovery(study), *parts]


def settings(study: Study) -> list[Part]:
    parts: list[Part] = [*_picked(study)] if study.findings.tune else []
    pictures = list(_sensitivities(study))
    return [*parts, Group("figures", "", pictures)] if pictures else parts


def _picked(study: Study) -> Iterator[Table]:
    runs = study.runs[study.runs["status"] == "ok"]
    columns = {DATA_SET: words(study.data.index)}
    for grid in study.findings.grids:
        own = runs[runs["learner"] == grid]
        for option in study.options(grid):
            picks = own[option].dropna().astype(str).groupby(own["data"]).unique().str.join(", ")
            columns[Column(f"{grid}: {option}", is_text=True)] = words(
                picks.reindex(study.data.index).fillna("")
            )
    note = (
        f"Each was the best by {scores.lead(study).phrase} on the first "
        f"{study.findings.protocol['unscored']:,} rows, which no other figure counts."
    )
    note += " Each run picks for itself." * (study.repeats > 1)
    yield Table.of_columns("picked_settings", "The settings that were picked", note, columns)


def _sensitivities(study: Study) -> Iterator[Picture]:
    lead = scores.lead(study)
    for place, grid in enumerate(study.findings.grids, 1):
        runs = study.settings[study.settings["grid"] == grid]
        if lead.name not in runs:
            continue
        # Each setting must be judged on the same data sets.
        runs = runs[runs.groupby("learner")[lead.name].transform("count") > 0]
        runs = runs[~runs["data"].isin(runs.loc[runs[lead.name].isna(), "data"])]
        options = [option for option in study.options(grid) if runs[option].nunique() > 1]
        if not options:
            continue
        panels = [Panel("", option, _by_value(runs, option, lead.name)) for option in options]
        looks = style.looks(list(panels[0].lines))
        caption = f"{lead.title} of {grid} against its options."
        caption += " Each point is a mean over the other options." * (len(options) > 1)
        caption += f" A band is one standard deviation over {study.repeats} runs." * (
            study.repeats > 1
        )
        figure = line_figures.over_settings(panels, lead.phrase, looks)
        yield Picture("sensitivity" + f"_{place}" * (place > 1), caption, figure)


def _by_value(runs: pd.DataFrame, option: str, metric: str) -> dict[str, pd.DataFrame]:
    """A line for each data set, if they are few, and one for their mean."""
    values = list(runs[option].dropna().unique())
    if not any(isinstance(value, str) for value in values):
        values.sort()

    def line(rows: pd.DataFrame) -> pd.DataFrame:
        repeats = rows.groupby([option, *REPEAT], dropna=False, sort=False)[metric].mean()
        return repeats.groupby(option, sort=False).agg(["mean", "std"]).reindex(values)

    each = {str(data): line(rows) for data, rows in runs.groupby("data", sort=False)}
    mean = {f"mean of {count(len(each), 'data set')}": line(runs)} if len(each) > 1 else {}
    return mean | (each if len(each) <= _MOST_SETS_DRAWN else {})


def labels(study: Study) -> list[Part]:
    folds: list[Part] = []
    for data, rows in study.labels.groupby("data", sort=False):
        support = rows.groupby("label", sort=False)["support"].first().nlargest(_LABELS_SHOWN)
        table = rows.pivot(index="label", columns="learner", values="f_measure")
        table = table.reindex(columns=study.learners)
        body = [
            [
                *words([label]),
                Entry.number(size, metrics.whole),
                *contest(table.T[label], metrics.fraction),
            ]
            for label, size in support.items()
        ]
        columns = [Column("Label", is_text=True), Column("Rows"), *map(Column, study.learners)]
        folds.append(Group("folded", str(data), [Table("", "", "", columns, body)]))
    text = "The F-measure of each data set's commonest labels. labels.csv has them all."
    return [*_rare_labels(study), Text(text), Group("folds", "", folds)]


def _rare_labels(study: Study) -> list[Part]:
    """It sets the rare labels' scores beside those of all labels."""
    of_all = map(metrics.named, ("macro_recall", "macro_f_measure", "macro_g_mean"))
    shown = [metric for metric in (*metrics.RARE, *of_all) if study.has(metric.name)]
    if not study.has(metrics.RARE[0].name) or not scores.order(study):
        return []
    note = "The rare labels are the rarer half of those that occur; the macro scores are of all."
    return [scores.means(study, "rare_labels", "Rare labels", note, shown)]
