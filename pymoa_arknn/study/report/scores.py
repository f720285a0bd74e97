"""The sections of a report that table, rank and test the learners' scores."""

import math
from collections.abc import Sequence

import pandas as pd

from .. import metrics
from ..grid import CONTROL
from ..metrics import COSTS, Metric, lower_is_better, p_value
from ..results import Study
from ..statistics import LEVEL, MOST_PAIRED, Ranking
from . import rank_figures
from .document import Group, Part, Picture, Text
from .tables import BLANK, PLUS_MINUS, Column, Entry, Table, contest, numbers, words

LEARNER, DATA_SET = Column("Learner", is_text=True), Column("Data set", is_text=True)
RANK = "{:.2f}".format

_TESTS = {"nemenyi": "the Nemenyi test", "holm": "Wilcoxon's test with Holm's correction"}


def lead(study: Study) -> Metric:
    return metrics.lead(study.findings.metrics)


def chosen(study: Study) -> list[Metric]:
    """The metrics that the user named, or else the usual ones for this kind of data."""
    if study.findings.metrics:
        return [metrics.named(name) for name in study.findings.metrics]
    kinds = study.data["multi_label"]
    if kinds.all():
        return list(metrics.MULTI_LABEL)
    return list(metrics.EITHER_KIND if kinds.any() else metrics.SINGLE_LABEL)


def with_costs(some: Sequence[Metric], costs: Sequence[Metric] = COSTS) -> list[Metric]:
    return list(dict.fromkeys([*some, *costs]))


def order(study: Study) -> list[str]:
    """The learners that have a result, the best ranked first."""
    return list(study.ranking(lead(study).name).average_ranks.index)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spread_note(study: Study) -> str:
    if study.repeats == 1:
        return ""
    return f" After {PLUS_MINUS} is the standard deviation over {study.repeats} runs."


def means(study: Study, name: str, title: str, note: str, shown: Sequence[Metric]) -> Table:
    """A row for each learner and the control, with these metrics' means over the data sets."""
    learners = order(study)
    columns = {LEARNER: words([*learners, f"{CONTROL} (control)"])}
    for metric in shown:
        figures = _means_of(study, metric)
        mean, std = figures.loc[learners, "mean"], figures.loc[learners, "std"]
        entries = contest(mean, metric.show, lower_is_better(metric.name), std)
        columns[Column(metric.title)] = [*entries, _control(metric, *figures.loc[CONTROL])]
    sets = count(len(study.ranking(lead(study).name).scores), "data set")
    note = f"Means over {sets}; the best is bold.{spread_note(study)} {note}"
    return Table.of_columns(name, title, note, columns, footer=1)


def _has_spread(study: Study, metric: Metric) -> bool:
    """A cost's long figures would not fit a page twice over, so its spread must be asked for."""
    return metric not in COSTS or metric.name in study.findings.metrics


def _means_of(study: Study, metric: Metric) -> pd.DataFrame:
    figures = study.mean(metric.name)
    return figures if _has_spread(study, metric) else figures.assign(std=math.nan)


def _control(metric: Metric, mean: float, spread: float) -> Entry:
    """Its costs are left out, as it is not warmed up like the learners."""
    return BLANK if metric in COSTS else Entry.number(mean, metric.show, spread)


def overview(study: Study) -> Table:
    note = "The control learns nothing: it repeats the previous row's labels."
    table = means(study, "summary", "All learners", note, with_costs(chosen(study)))
    ranks = contest(study.ranking(lead(study).name).average_ranks, RANK, lower_is_better=True)
    return table.with_column(Column(f"{lead(study).title} rank"), [*ranks, BLANK])


def stacked_ranks(
    study: Study, name: str, ranked: Sequence[Metric], learners: Sequence[str] = ()
) -> list[Part]:
    ranks = pd.DataFrame(
        {metric.title: study.ranking(metric.name, learners).ranks.mean() for metric in ranked}
    ).dropna(axis=1)
    if len(ranks) < 2 or ranks.empty:
        return []
    caption = "Learners are ranked on each data set (1 is best), and the ranks are averaged."
    return [Picture(name, caption, rank_figures.stacked_ranks(ranks))]


def by_metric(study: Study, metric: Metric) -> Group:
    """One metric on every data set, and what the tests make of it."""
    ranking = study.ranking(metric.name)
    parts: list[Part] = [_by_data_set(study, metric)]
    if not ranking.is_testable:
        parts.append(Text("Tests of significance need two learners and two data sets."))
        return Group("plain", metric.title, parts)
    diagrams = [diagram(ranking, f"critical_difference_{metric.name}", metric.title)]
    tests = [_pairs(ranking, metric)]
    if len(ranking.average_ranks) <= MOST_PAIRED:
        diagrams.append(diagram(ranking, f"wilcoxon_holm_{metric.name}", metric.title, "holm"))
        tests.insert(0, _holm_matrix(ranking, metric))
    parts += [Group("figures", "", diagrams), Group("folded", "Tests of each pair", tests)]
    return Group("plain", metric.title, parts)


def _by_data_set(study: Study, metric: Metric) -> Table:
    everyone = list(dict.fromkeys([*study.learners, CONTROL]))
    table, spreads = study.table(metric.name, everyone), study.spread(metric.name, everyone)
    overall, ranking = _means_of(study, metric), study.ranking(metric.name)
    lower, has_spread = lower_is_better(metric.name), _has_spread(study, metric)
    spreads = spreads if has_spread else spreads * math.nan

    def row(name: object, mean: "pd.Series[float]", std: "pd.Series[float]") -> list[Entry]:
        entries = contest(mean[study.learners], metric.show, lower, std[study.learners])
        return [*words([name]), *entries, _control(metric, mean[CONTROL], std[CONTROL])]

    rows = [row(name, table.T[name], spreads.T[name]) for name in table.index]
    rows.append(row("Mean", overall["mean"], overall["std"]))
    ranks = contest(ranking.average_ranks.reindex(study.learners), RANK, lower_is_better=True)
    rows.append([*words(["Average rank"]), *ranks, BLANK])
    note = f"{'Lower' if lower else 'Higher'} is better, and the best is bold."
    note += spread_note(study) if has_spread else ""
    if len(ranking.scores) < len(table):
        note += " Means and ranks leave out the data sets on which a learner has a gap."
    columns = [DATA_SET, *map(Column, study.learners), Column("Control")]
    if metric in COSTS:
        columns, rows = columns[:-1], [entries[:-1] for entries in rows]
    return Table(metric.name, metric.title, note, columns, rows, footer_rows=2)


def diagram(ranking: Ranking, name: str, basis: str, test: str = "nemenyi") -> Picture:
    data_sets, learners = ranking.scores.shape
    caption = (
        f"{basis}: average ranks of {learners} learners on {data_sets} data sets. A bar joins "
        f"those that {_TESTS[test]} cannot tell apart at {LEVEL}."
    )
    if learners > 2:
        p = p_value(ranking.friedman_p)
        verdict = "differ" if ranking.friedman_p < LEVEL else "are not shown to differ"
        caption += f" By Friedman's test the learners {verdict} (p {'' if '<' in p else '= '}{p})."
    return Picture(name, caption, rank_figures.critical_difference(ranking, test))


def _p_values(values: "pd.Series[float]") -> list[Entry]:
    return [BLANK if pd.isna(p) else Entry(p, p_value(p), best=p < LEVEL) for p in values]


def _holm_matrix(ranking: Ranking, metric: Metric) -> Table:
    names = list(ranking.average_ranks.index)
    p = ranking.pairs.pivot(index="rival", columns="learner", values="holm_p").reindex(names[1:])
    columns = {LEARNER: words(f"{place}. {name}" for place, name in enumerate(names[1:], 2))}
    for place, name in enumerate(names[:-1], 1):
        columns[Column(f"1. {name}" if place == 1 else f"{place}.")] = _p_values(p[name])
    note = f"Two-sided p by {_TESTS['holm']}, best ranked first; bold is below {LEVEL}."
    return Table.of_columns(f"holm_{metric.name}", f"{metric.title}: each pair", note, columns)


def _pairs(ranking: Ranking, metric: Metric) -> Table:
    pairs = ranking.pairs
    columns = {LEARNER: words(pairs["learner"]), Column("Rival", "", True): words(pairs["rival"])}
    for name in ("wins", "ties", "losses"):
        columns[Column(name.title())] = numbers(pairs[name], str)
    columns[Column("Rank gap")] = numbers(pairs["rank_gap"], RANK)
    tests = {"nemenyi_p": "Nemenyi p", "wilcoxon_p": "Wilcoxon p", "holm_p": "With Holm"}
    for name, title in tests.items():
        columns[Column(title)] = _p_values(pairs[name])
    note = (
        f"Two-sided tests; bold is below {LEVEL}. The last column is Wilcoxon's signed-rank test "
        "with Holm's correction for all these pairs."
    )
    return Table.of_columns(f"tests_{metric.name}", "", note, columns)
