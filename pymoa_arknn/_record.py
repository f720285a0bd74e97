"""What a run measured, as plain Python values, so that the command line can do without pandas."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ._jvm import Java

PER_LABEL = ("support", "precision", "recall", "f_measure", "g_mean")
RANKING_METRICS = ("ranking_loss", "one_error", "coverage", "average_precision")


class Drop(NamedTuple):
    """What a known change of concept did to the accuracy; docs/drift.md defines the figures."""

    row: int
    width: int
    before: float
    depth: float
    rows_to_recover: float
    recovered: bool


class Record(NamedTuple):
    learner: str
    data: str
    columns: list[str]
    curve: list[list[float]]
    labels: list[str]
    per_label: list[list[float]]  # As in PER_LABEL.
    interrupted: bool
    prefix: dict[str, float]  # The metrics of the unscored rows.
    drops: list[Drop]
    recovery: list[tuple[int, float]]  # The rows since a change, and the mean accuracy then.
    alarms: list[int]

    @classmethod
    def of(
        cls, loop: Java, learner: str, data: str, labels: Sequence[str], interrupted: bool
    ) -> "Record":
        """From a finished arknn.eval.Prequential, given the names of all the stream's labels."""
        scores = loop.scores()
        figures = _floats(scores.perLabel())
        named = [label for label in map(int, scores.labels()) if label < len(labels)]
        width = len(PER_LABEL)
        return cls(
            learner=learner,
            data=data,
            columns=[str(column) for column in loop.columns()],
            curve=[_floats(point) for point in loop.curve()],
            labels=[labels[label] for label in named],
            per_label=[figures[width * i : width * (i + 1)] for i in range(len(named))],
            interrupted=interrupted,
            prefix={str(name): float(value) for name, value in scores.prefix().items()},
            drops=[_drop(drop) for drop in scores.recovery().drops()],
            recovery=[(int(p[0]), p[1]) for p in map(_floats, scores.recovery().meanCurve())],
            alarms=list(map(int, loop.alarms())),
        )

    def without(self, metrics: Sequence[str]) -> "Record":
        """The same, with NaN for these metrics, in every view."""
        gone = [name.endswith(tuple(metrics)) for name in self.columns]
        return self._replace(
            curve=[
                [math.nan if blank else x for blank, x in zip(gone, point, strict=True)]
                for point in self.curve
            ],
            prefix={name: math.nan if name in metrics else x for name, x in self.prefix.items()},
        )

    @property
    def summary(self) -> dict[str, float]:
        """The curve's last point, and the figures that only the whole run gives."""
        last = dict(zip(self.columns, self.curve[-1], strict=True))
        return last | self._rare_labels() | self._mean_drop()

    def _rare_labels(self) -> dict[str, float]:
        occurring = [figures for figures in self.per_label if figures[0] > 0]
        middle = (
            sorted(figures[0] for figures in occurring)[(len(occurring) - 1) // 2]
            if occurring
            else 0
        )
        rare = [figures for figures in occurring if figures[0] <= middle]
        return {
            f"rare_{name}": _mean([figures[PER_LABEL.index(name)] for figures in rare])
            for name in ("recall", "f_measure", "g_mean")
        }

    def _mean_drop(self) -> dict[str, float]:
        measured = [drop for drop in self.drops if not math.isnan(drop.depth)]
        if not measured:
            return {}
        return {
            "drop_depth": _mean([drop.depth for drop in measured]),
            "rows_to_recover": _mean([drop.rows_to_recover for drop in measured]),
            "recovered": _mean([drop.recovered for drop in measured]),
        }


def _floats(doubles: Java) -> list[float]:
    return list(memoryview(doubles))


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else math.nan


def _drop(drop: Java) -> Drop:
    change = drop.change()
    before, depth, rows = map(float, (drop.before(), drop.depth(), drop.rowsToRecover()))
    return Drop(int(change.row()), int(change.width()), before, depth, rows, bool(drop.recovered()))
