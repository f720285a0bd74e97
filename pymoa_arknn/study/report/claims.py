"""Sets a reproduction beside the paper: its two tables, its ranks, and its claims."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from .. import paper
from ..grid import CONTROL
from ..metrics import MULTI_LABEL, RAM_HOURS, SIZE, TIME, Metric, fraction, p_value
from ..results import Study
from ..statistics import LEVEL, Ranking, holm
from ..ties import differences
from . import document, notices, scores, tables
from .document import Group, Part, Text
from .scores import DATA_SET, LEARNER, RANK
from .tables import BLANK, Column, Entry, Table, contest, numbers, words

Published = dict[str, tuple[float, float, float]]

_OURS = "ARkNN"
_VIEWS = {"Paper's protocol": "paper_", "Cumulative": ""}
_BY_PROTOCOL = [metric._replace(name=f"paper_{metric.name}") for metric in MULTI_LABEL]
_STACKED = [*_BY_PROTOCOL, TIME, RAM_HOURS]
# Each step of the ablation, and the learner that it builds on.
_STEPS = [("FAD", "SLI"), ("QBR", "FAD"), ("ABR", "FAD"), ("PRU", "ABR"), (_OURS, "PRU")]
_RIVALS = [(_OURS, rival) for rival in paper.TABLE_4 if rival != _OURS]
_LEAK = (
    "The authors' MLSAkNN and AESAKNNS let a row's own labels sway its prediction, and their "
    "published figures include that. Ours do not, and have a higher default penalty to suit."
)
_SIGNED = "{:+.4f}".format


def apply_to(study: Study) -> bool:
    """Whether it is the paper's study. No other has the paper's learners under its protocol."""
    has_protocol = study.findings.protocol == {"every": paper.PROTOCOL.every}
    return has_protocol and {*paper.TABLE_3, *paper.TABLE_4} <= set(study.learners)


def sections(study: Study) -> list[Group]:
    used = list(study.ranking("paper_accuracy").scores.index)
    absent = [name for name in paper.SETS if name not in used]
    scope = f"These figures are means over {len(used)} of the paper's {len(paper.SETS)} data sets."
    if absent:
        scope += (
            " The published ones are over all of them, so compare the gaps between learners "
            f"rather than the levels. Left out: {', '.join(absent)}."
        )
    contents: dict[str, list[Part]] = {"Data": [Text(scope)]}
    if used:
        contents = {
            "Table 3": [Text(scope), *_experiment(study, 3, paper.TABLE_3, _STEPS, used)],
            "Table 4": [
                Text(_LEAK),
                *_experiment(study, 4, paper.TABLE_4, _RIVALS, used),
                _costs(study, used),
            ],
            "The evaluator": _evaluators(study, used),
        }
    return [Group("section", title, parts) for title, parts in contents.items()]


def markdown(study: Study, groups: Sequence[Group]) -> str:
    """Those sections as reproduction.md, with the notices that the page has further down."""
    cautions = notices.of(study)
    blocks = []
    for group in [*groups, Group("section", "Cautions", cautions)] if cautions else groups:
        blocks.append(f"## {group.title}")
        for part in document.leaves(group.parts):
            if isinstance(part, Table):
                blocks += [
                    f"### {part.title}",
                    part.markdown().rstrip(),
                    tables.markdown(part.note),
                ]
            elif isinstance(part, Text):
                blocks.append(tables.markdown(part.text))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _experiment(
    study: Study, number: int, published: Published, pairs: list[tuple[str, str]], used: list[str]
) -> list[Part]:
    name, learners = f"table_{number}", list(published)
    parts: list[Part] = [_means(study, name, published, used), _ranks(study, name, learners)]
    parts += scores.stacked_ranks(study, f"{name}_stacked_ranks", _STACKED, learners)
    if (ranking := study.ranking("paper_accuracy", learners)).is_testable:
        basis = "Accuracy by the paper's protocol"
        parts.append(scores.diagram(ranking, f"{name}_critical_difference", basis))
        parts.append(_claims(study, name, published, pairs, used))
    return parts


def _means(study: Study, name: str, published: Published, used: list[str]) -> Table:
    shown = {_OURS: "DWV (ARkNN)"} if published is paper.TABLE_3 else {}
    columns = {
        LEARNER: words([*(shown.get(one, one) for one in published), f"{CONTROL} (control)"])
    }
    for place, metric in enumerate(MULTI_LABEL):
        figures = contest([row[place] for row in published.values()], fraction)
        columns[Column("Published", metric.title)] = [*figures, BLANK]
        for view, prefix in _VIEWS.items():
            means = study.table(prefix + metric.name, [*published, CONTROL]).loc[used].mean()
            control = Entry.number(means.pop(CONTROL), fraction)
            columns[Column(view, metric.title)] = [*contest(means, fraction), control]
    note = (
        "The paper's protocol is the mean, over checkpoints every 100 rows, of scores faded by "
        "0.995 and summed as the authors' evaluator does; its F-measure is the harmonic mean of "
        "precision and recall. Cumulative scores count every row alike."
    )
    return Table.of_columns(name, "Mean scores", note, columns, footer=1)


def _ranks(study: Study, name: str, learners: list[str]) -> Table:
    columns = {LEARNER: words([*learners, "Friedman p"])}
    ranked = {
        Column(metric.title, view): prefix + metric.name
        for view, prefix in _VIEWS.items()
        for metric in MULTI_LABEL
    } | {Column("Time", "Cost"): TIME.name, Column("RAM-hours", "Cost"): RAM_HOURS.name}
    for column, metric in ranked.items():
        ranking = study.ranking(metric, learners)
        ranks = contest(ranking.average_ranks.reindex(learners), RANK, lower_is_better=True)
        columns[column] = [*ranks, Entry.number(ranking.friedman_p, p_value)]
    total = sum(study.ranking(one.name, learners).ranks.mean() for one in _STACKED)
    totals = contest(pd.Series(total).reindex(learners), RANK, lower_is_better=True)
    columns[Column("Stacked")] = [*totals, BLANK]
    note = (
        "1 is best. Stacked is the sum of the five ranks in the paper's figure: the three by its "
        "protocol, and both costs."
    )
    if (ranking := study.ranking("paper_accuracy", learners)).is_testable:
        note += (
            f" By the Nemenyi test at {LEVEL}, two ranks differ if they are "
            f"{ranking.critical_difference:.3f} or more apart."
        )
    return Table.of_columns(f"{name}_ranks", "Average ranks", note, columns, footer=1)


class _Duel(NamedTuple):
    gap: float
    wins: int
    losses: int
    p: float

    def verdict(self, published_gap: float) -> str:
        is_clear = self.p < LEVEL and (self.wins - self.losses) * self.gap > 0
        if self.gap * published_gap > 0:
            return "holds" if is_clear else "same sign"
        return "reversed" if is_clear else "no gap" if self.gap == 0 else "other sign"


def _duels(study: Study, metric: str, pairs: list[tuple[str, str]], used: list[str]) -> list[_Duel]:
    duels = []
    for pair in pairs:
        table = study.table(metric, pair).loc[used]
        wins, _, losses, p = Ranking(table).duel(*pair)
        (gap,) = differences([table[pair[0]].mean()], [table[pair[1]].mean()])
        duels.append(_Duel(gap, wins, losses, p))
    adjusted = holm([duel.p for duel in duels])
    return [duel._replace(p=p) for duel, p in zip(duels, adjusted, strict=True)]


def _claims(
    study: Study, name: str, published: Published, pairs: list[tuple[str, str]], used: list[str]
) -> Table:
    finished = study.ranking("paper_accuracy").scores.columns
    pairs = [pair for pair in pairs if all(learner in finished for learner in pair)]
    columns = [Column("Comparison", is_text=True), Column("Published gap")]
    for view in _VIEWS:
        columns += [Column(title, view) for title in ("Gap", "Won", "Lost", "p")]
        columns.append(Column("Verdict", view, is_text=True))
    rows = []
    for place, metric in enumerate(MULTI_LABEL):
        views = [_duels(study, prefix + metric.name, pairs, used) for prefix in _VIEWS.values()]
        for (first, second), *duels in zip(pairs, *views, strict=True):
            gap = published[first][place] - published[second][place]
            row = [Entry.words(f"{metric.title}: {first} - {second}"), Entry.number(gap, _SIGNED)]
            for duel in duels:
                verdict = duel.verdict(gap)
                row += [Entry.number(duel.gap, _SIGNED), *numbers([duel.wins, duel.losses], str)]
                row += [Entry.number(duel.p, p_value), Entry(verdict, verdict, duel.p < LEVEL)]
            rows.append(row)
    note = (
        "A gap is the first learner's mean less the second's. Won and lost count data sets. p is "
        "Wilcoxon's, with Holm's correction within each metric. A published gap holds if ours has "
        f"its sign and p is below {LEVEL}, and is reversed if ours has the other sign and p is "
        "below that."
    )
    return Table(f"{name}_claims", "Do the published gaps hold?", note, columns, rows)


def _costs(study: Study, used: list[str]) -> Table:
    learners = list(paper.TABLE_4)
    columns = {LEARNER: words(learners)}
    for metric in (TIME, RAM_HOURS, SIZE):
        means = study.table(metric.name, learners).loc[used].mean()
        columns[Column("Mean", metric.title)] = contest(means, metric.show, lower_is_better=True)
        ratios = numbers(means / means[_OURS], "{:,.2f}".format)
        columns[Column(f"Ratio to {_OURS}", metric.title)] = ratios
    note = (
        "The paper has the next best at 5 times ARkNN's time and 50 times its RAM-hours. It "
        "measured the authors' classes, and this measures ours."
    )
    return Table.of_columns("table_4_costs", "Cost", note, columns)


def _evaluators(study: Study, used: list[str]) -> list[Part]:
    text = (
        "A row with no predicted label has no precision, and one with no true label has no recall. "
        "The authors' evaluator leaves such a row out of the sum and skips its fading, but counts "
        "it in the divisor. Ours, in MOA too, scores it 1, as scikit-learn can. The tables above "
        "use the authors' sums; these show the same checkpoints summed both ways."
    )
    by_learner = {LEARNER: words(study.learners)}
    by_data_set = {DATA_SET: words(used)}
    measures = [(Column("Empty predictions"), Metric("empty_predictions", "", "{:.1%}".format))]
    for metric in MULTI_LABEL[1:]:
        for title, prefix in (("Authors' sums", "paper_"), ("Our sums", "checkpoint_")):
            measures.append((Column(title, metric.title), Metric(prefix + metric.name, "")))
    for column, (name, _, show) in measures:
        table = study.table(name).loc[used]
        by_learner[column] = numbers(table.mean(), show)
        by_data_set[column] = numbers(table[_OURS], show)
    return [
        Text(text),
        Table.of_columns("evaluators_by_learner", "Means over the data sets", "", by_learner),
        Table.of_columns("evaluators_by_data_set", f"{_OURS} on each data set", "", by_data_set),
    ]
