"""The result of an evaluation, in pandas."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from ._record import PER_LABEL, Record

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .learners import Learner


@dataclass(frozen=True, eq=False)
class Result:
    """What ``evaluate`` measured.

    Attributes:
        learner: The learner's command.
        data: The stream's name.
        summary: The last point of the curve: ``rows``, each metric (cumulative, and again with
            the prefixes ``window_`` and ``faded_``), ``learner_seconds``, ``ram_hours`` and
            ``model_bytes``.
        curve: The same columns, with a row for each checkpoint.
        labels: The cumulative support, precision, recall and F-measure of each label.
        interrupted: Whether Ctrl-C ended the run early.
        model: The trained learner.
    """

    learner: str
    data: str
    summary: "pd.Series[float]"
    curve: pd.DataFrame
    labels: pd.DataFrame
    interrupted: bool
    model: "Learner | None" = None

    @classmethod
    def of(cls, record: Record, model: "Learner | None" = None) -> "Result":
        labels = pd.DataFrame(
            record.per_label,
            index=pd.Index(record.labels, name="label"),
            columns=list(PER_LABEL),
        )
        return cls(
            learner=record.learner,
            data=record.data,
            summary=pd.Series(record.summary, name=record.learner),
            curve=pd.DataFrame(record.curve, columns=record.columns).astype({"rows": int}),
            labels=labels.astype({"support": int}),
            interrupted=record.interrupted,
            model=model,
        )

    def plot(self) -> "Figure":
        """The learning curve as a matplotlib figure."""
        from .plots import learning_curve

        return learning_curve(self.curve, f"{self.learner} on {self.data}")

    def __repr__(self) -> str:
        cumulative = self.summary[~self.summary.index.str.match("window_|faded_")]
        return (
            f"{self.learner} on {self.data}\n{cumulative.to_string(float_format='{:.6g}'.format)}"
        )
