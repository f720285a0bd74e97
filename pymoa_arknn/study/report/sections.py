"""The sections of a report that show the learners' scores."""

from collections.abc import Sequence

import pandas as pd

from .. import metrics
from ..grid import CONTROL
from ..metrics import ACCURACY, RAM_HOURS, SIZE, TIME, Metric, lower_is_better, p_value
from ..results import Study
from ..statistics import LEVEL, Ranking
from . import figures
from .document import Group, Part, Picture, Text
from .tables import Column, Entry, Table, contest, numbers, words

LEARNER, DATA_SET = Column("Learner", is_text=True), Column("Data set", is_text=True)
RANK = "{:.2f}".format

_LABELS_SHOWN = 8


def scores(study: Study) -> tuple[Metric, ...]:
    return metrics.MULTI_LABEL if study.data["multi_label"].all() else metrics.SINGLE_LABEL


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def overview(study: Study) -> Table:
    common = study.ranking().scores
    order = list(study.ranking().average_ranks.index)
    columns = {LEARNER: [*words(order), Entry.words(f"{CONTROL} (control)")]}
    for metric in (*scores(study), TIME, RAM_HOURS, SIZE):
        means = study.table(metric.name, order).loc[common.index].mean()
        control = study.control(metric.name)[common.index].mean(skipna=False)
        columns[Column(metric.title)] = [
            *contest(means, metric.show, lower_is_better(metric.name)),
            Entry.number(control, metric.show),
        ]
    ranks = contest(study.ranking().average_ranks, RANK, lower_is_better=True)
    columns[Column("Accuracy rank")] = [*ranks, Entry.number(float("nan"), RANK)]
    note = (
        f"Means over {count(len(common), 'data set')}, of scores over all rows. The best is bold. "
        "The control learns nothing: it repeats the previous row's labels."
    )
    return Table.of_columns("summary", "", note, columns, footer=1)


def notices(study: Study) -> list[Text]:
    """What a reader must know before trusting the summary."""
    return [*_control_notice(study), *_timing_notice(study)]


def _timing_notice(study: Study) -> list[Text]:
    setups = study.environments.reindex(columns=["pymoa_arknn", "Java", "System", "Processor"])
    mixed = [
        f"{name} ({'; '.join(seen.unique())})"
        for name, seen in setups.items()
        if seen.nunique() > 1
    ]
    if not mixed:
        return []
    text = (
        f"The cells differ in {' and '.join(mixed)}, so their times and RAM-hours cannot be "
        "compared. For those, run the study on one setup, in a new folder."
    )
    return [Text(text, "The times come from unlike setups")]


def _control_notice(study: Study) -> list[Text]:
    learners = [learner for learner in study.learners if learner != CONTROL]
    best, control = study.table("accuracy", learners).max(axis=1), study.control()
    wins = [
        f"{name} ({control[name]:.3f} against {best[name]:.3f})"
        for name in control.index[control > best]
    ]
    if not wins:
        return []
    advice = (
        "The rows were shuffled, so no learner has found much in the features there."
        if study.plan.protocols[0].shuffle is not None
        else "Rows with the same labels probably come together there, so a score says more about "
        "their order than about the learner. Compare again with --shuffle."
    )
    text = (
        "Repeating the previous row's labels is more accurate than every learner on "
        f"{', '.join(wins)}. {advice}"
    )
    return [Text(text, f"The control wins on {count(len(wins), 'data set')}")]


def stacked_ranks(
    study: Study, name: str, ranked: Sequence[Metric], learners: Sequence[str] = ()
) -> list[Part]:
    ranks = pd.DataFrame(
        {metric.title: study.ranking(metric.name, learners).ranks.mean() for metric in ranked}
    ).dropna(axis=1)
    if len(ranks) < 2 or ranks.empty:
        return []
    caption = "Learners are ranked on each data set (1 is best), and the ranks are averaged."
    return [Picture(name, caption, figures.stacked_ranks(ranks))]


def by_metric(study: Study, metric: Metric) -> Group:
    """One metric on every data set, and what the tests make of it."""
    ranking = study.ranking(metric.name)
    parts: list[Part] = [_by_data_set(study, metric)]
    if ranking.is_testable:
        parts.append(diagram(ranking, f"critical_difference_{metric.name}", metric.title))
        parts.append(Group("folded", "Tests of each pair", [_pairs(ranking, metric)]))
    else:
        parts.append(Text("Tests of significance need two learners and two data sets."))
    return Group("plain", metric.title, parts)


def _by_data_set(study: Study, metric: Metric) -> Table:
    table, ranking = study.table(metric.name), study.ranking(metric.name)
    control, lower = study.control(metric.name), lower_is_better(metric.name)
    table_rows = [
        *((name, row, control[str(name)]) for name, row in table.iterrows()),
        (
            "Mean",
            ranking.scores.mean().reindex(table.columns),
            control[ranking.scores.index].mean(),
        ),
    ]
    rows = [
        [*words([name]), *contest(row, metric.show, lower), Entry.number(base, metric.show)]
        for name, row, base in table_rows
    ]
    ranks = contest(ranking.average_ranks.reindex(table.columns), RANK, lower_is_better=True)
    rows.append([*words(["Average rank"]), *ranks, Entry.number(float("nan"), RANK)])
    note = f"{'Lower' if lower else 'Higher'} is better; darker is better ranked."
    if len(ranking.scores) < len(table):
        note += " Means and ranks leave out the data sets on which a learner has a gap."
    columns = [DATA_SET, *map(Column, table.columns), Column("Control")]
    return Table(metric.name, metric.title, note, columns, rows, footer_rows=2)


def diagram(ranking: Ranking, name: str, basis: str) -> Picture:
    data_sets, learners = ranking.scores.shape
    caption = (
        f"{basis}: average ranks of {learners} learners on {data_sets} data sets. A bar joins "
        f"those that the Nemenyi test cannot tell apart at {LEVEL}."
    )
    if learners > 2:
        p = p_value(ranking.friedman_p)
        verdict = "differ" if ranking.friedman_p < LEVEL else "are not shown to differ"
        caption += f" By Friedman's test the learners {verdict} (p {'' if '<' in p else '= '}{p})."
    return Picture(name, caption, figures.critical_difference(ranking))


def _pairs(ranking: Ranking, metric: Metric) -> Table:
    pairs = ranking.pairs
    columns = {LEARNER: words(pairs["learner"]), Column("Rival", "", True): words(pairs["rival"])}
    for name in ("wins", "ties", "losses"):
        columns[Column(name.title())] = numbers(pairs[name], str)
    columns[Column("Rank gap")] = numbers(pairs["rank_gap"], RANK)
    tests = {"nemenyi_p": "Nemenyi p", "wilcoxon_p": "Wilcoxon p", "holm_p": "With Holm"}
    for name, title in tests.items():
        columns[Column(title)] = [Entry(p, p_value(p), best=p < LEVEL) for p in pairs[name]]
    note = (
        f"Two-sided tests; bold is below {LEVEL}. The last column is Wilcoxon's signed-rank test "
        "with Holm's correction for all these pairs."
    )
    return Table.of_columns(f"tests_{metric.name}", "", note, columns)


def costs(study: Study) -> list[Part]:
    common = study.ranking().scores
    look = figures.lines(study.learners)
    axes = (
        (TIME, "time", "mean learner time (s)", 1, "The learner's own CPU time, once compiled."),
        (SIZE, "memory", "mean model size (kB)", 1000, "The model's size after the last row."),
    )
    pictures = []
    for metric, name, title, unit, caption in axes:
        cost = study.table(metric.name).loc[common.index].mean() / unit
        points = pd.DataFrame({title: cost[cost > 0], "mean accuracy": common.mean()}).dropna()
        if not points.empty:
            figure = figures.trade_off(points, look)
            pictures.append(Picture(f"{ACCURACY.name}_against_{name}", caption, figure))
    text = "Up and to the left is better. The line joins the learners that nothing cheaper beats."
    return [Text(text), Group("pair", "", pictures)]


def curves(study: Study) -> list[Part]:
    look = figures.lines(study.learners)
    panels = [
        Picture("", "", figures.learning_curves(panel, look, legend=False))
        for _, panel in study.curves.groupby("data", sort=False)
    ]
    together = figures.learning_curves(study.curves, look, legend=True)
    return [
        Text(f"Accuracy over the last {study.plan.protocols[0].window:,} rows, against the rows."),
        Group("gallery", "", panels, legend=dict(look)),
        Picture("learning_curves", "", together, on_page=False),
    ]


def labels(study: Study) -> list[Part]:
    folds: list[Part] = []
    for data, rows in study.labels.groupby("data", sort=False):
        support = rows.groupby("label", sort=False)["support"].first().nlargest(_LABELS_SHOWN)
        table = rows.pivot(index="label", columns="learner", values="f_measure")
        table = table.reindex(columns=study.learners)
        body = [
            [
                *words([label]),
                Entry.number(size, "{:,.0f}".format),
                *contest(table.T[label], metrics.fraction),
            ]
            for label, size in support.items()
        ]
        columns = [Column("Label", is_text=True), Column("Rows"), *map(Column, study.learners)]
        folds.append(Group("folded", str(data), [Table("", "", "", columns, body)]))
    text = "The F-measure of each data set's commonest labels. labels.csv has them all."
    return [Text(text), Group("folds", "", folds)]
