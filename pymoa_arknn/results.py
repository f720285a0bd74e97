"""The result of an evaluation, in pandas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ._record import PER_LABEL, Drop, Record

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Result:
    """What ``evaluate`` measured.

    Attributes:
        learner: The learner's command.
        data: The stream's name.
        summary: The last point of the curve: ``rows``, each metric (cumulative, and again with
            the prefixes ``window_`` and ``faded_``), ``learner_seconds``, ``ram_hours`` and
            ``model_bytes``. Then the ``rare_`` metrics and, if there were changes of concept,
            the means of ``drops``.
        curve: A row for each checkpoint.
        labels: The cumulative support, precision, recall, F-measure and G-mean of each label.
        interrupted: Whether Ctrl-C ended the run early.
        prefix: The metrics of the unscored first rows.
        drops: For each known change of concept: its row and width, the accuracy before it, the
            depth of the drop, the rows to recover, and whether the learner did recover.
        recovery: The accuracy by the rows since a change, as a mean over the changes.
        alarms: The rows at which the learner raised a drift alarm.
        model: The trained learner.
    """

    learner: str
    data: str
    summary: "pd.Series[float]"
    curve: pd.DataFrame
    labels: pd.DataFrame
    interrupted: bool
    prefix: "pd.Series[float]"
    drops: pd.DataFrame
    recovery: "pd.Series[float]"
    alarms: list[int]
    model: Any = None

    @classmethod
    def of(cls, record: Record, model: Any = None) -> "Result":
        recovery = pd.Series(dict(record.recovery), name="accuracy", dtype=float)
        return cls(
            learner=record.learner,
            data=record.data,
            summary=pd.Series(record.summary, name=record.learner),
            curve=_table(record.curve, record.columns),
            labels=_table(record.per_label, PER_LABEL, pd.Index(record.labels, name="label")),
            interrupted=record.interrupted,
            prefix=pd.Series(record.prefix, name=record.learner, dtype=float),
            drops=pd.DataFrame(record.drops, columns=list(Drop._fields)),
            recovery=recovery.rename_axis("rows_since_change"),
            alarms=record.alarms,
            model=model,
        )

    def plot(self) -> "Figure":
        """The learning curve as a matplotlib figure."""
        from .plots import learning_curve

        changes = list(zip(self.drops["row"], self.drops["width"], strict=True))
        return learning_curve(self.curve, f"{self.learner} on {self.data}", changes, self.alarms)

    def __repr__(self) -> str:
        cumulative = self.summary[~self.summary.index.str.match("window_|faded_")]
        return (
            f"{self.learner} on {self.data}\n{cumulative.to_string(float_format='{:.6g}'.format)}"
        )


def _table(rows: list[list[float]], columns: Sequence[str], index: Any = None) -> pd.DataFrame:
    """The first column counts rows."""
    values = np.reshape(rows, (len(rows), len(columns)))
    table = pd.DataFrame(values[:, 1:], index=index, columns=list(columns[1:]))
    table.insert(0, columns[0], values[:, 0].astype(int))
    return table
