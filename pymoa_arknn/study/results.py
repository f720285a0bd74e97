"""The results of a study, in pandas."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from .grid import CONTROL, Failure, Measured
from .metrics import lower_is_better
from .runner import Findings, Run
from .statistics import Ranking

OK = "ok"
_PLACE = ["data", "learner"]


class Study:
    """What ``compare`` or ``reproduce`` measured.

    Attributes:
        out: The folder that holds the report.
        learners: The learners' commands, with option grids spelt out.
        data: The rows, features, labels and digest of each data set that could be read.
        computed: How many cells this call ran, the control's among them.
        reused: How many it found already stored.
    """

    def __init__(self, findings: Findings, out: Path) -> None:
        self.out = out
        self.plan = findings.plan
        self.learners = findings.plan.learners
        self.data = pd.DataFrame(findings.facts.values(), index=list(findings.facts))
        self.computed = findings.computed
        self.reused = findings.reused
        self._runs = findings.runs
        self._rankings: dict[tuple[str, ...], Ranking] = {}

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each data set, learner, seed and shuffle."""
        return self._asked(self._all_runs)

    @property
    def results(self) -> pd.DataFrame:
        """A row for each data set and learner: the means over its runs, if all of them finished."""
        return self._asked(self._all_results)

    @property
    def failures(self) -> pd.DataFrame:
        """The runs that gave no result, and why."""
        runs = self.runs
        return runs.loc[runs["status"] != OK, [*_PLACE, "seed", "shuffle", "status", "message"]]

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The metrics over a sliding window against the rows, for the control too."""
        frames = [
            pd.DataFrame({"data": run.data, "learner": run.learner} | measured["curve"])
            for run, measured in self._finished()
        ]
        if not frames:
            return pd.DataFrame(columns=[*_PLACE, "rows", "window_accuracy"])
        points = pd.concat(frames).set_index(_PLACE).astype(float).astype({"rows": int})
        return points.groupby([*_PLACE, "rows"], sort=False).mean().reset_index()

    @cached_property
    def labels(self) -> pd.DataFrame:
        """The support, precision, recall and F-measure of each label."""
        rows = [
            (run.data, run.learner, *label)
            for run, measured in self._finished()
            for label in measured["labels"]
        ]
        keys = [*_PLACE, "label"]
        frame = pd.DataFrame(rows, columns=[*keys, "support", "precision", "recall", "f_measure"])
        return self._asked(frame.groupby(keys, sort=False).mean().reset_index())

    @property
    def environments(self) -> pd.DataFrame:
        """Each distinct combination of software and machine that ran a cell."""
        return pd.DataFrame([one["environment"] for _, one in self._finished()]).drop_duplicates()

    def table(self, metric: str = "accuracy", learners: Sequence[str] = ()) -> pd.DataFrame:
        """One metric, with a row for each data set and a column for each learner."""
        results = self._all_results.reindex(columns=[*_PLACE, metric])
        if metric not in self._all_results and any(self._finished()):
            raise KeyError(f"no metric '{metric}'; see the columns of results")
        for learner in learners:
            if learner not in (*self.learners, CONTROL):
                raise KeyError(f"no learner '{learner}'; give a list from {self.learners}")
        table = results.pivot(index="data", columns="learner", values=metric)
        return table.reindex(index=self.data.index, columns=list(learners or self.learners))

    def control(self, metric: str = "accuracy") -> "pd.Series[float]":
        """What repeating the previous row's labels scores on each data set."""
        return self.table(metric, [CONTROL])[CONTROL]

    def ranking(self, metric: str = "accuracy", learners: Sequence[str] = ()) -> Ranking:
        """Ranks and tests, on the data sets that every learner with any result finished."""
        key = (metric, *(learners or self.learners))
        if key not in self._rankings:
            scores = self.table(metric, learners).dropna(axis=1, how="all").dropna()
            self._rankings[key] = Ranking(scores, lower_is_better(metric))
        return self._rankings[key]

    def __repr__(self) -> str:
        return f"Accuracy (see {self.out / 'report.html'})\n{self.table().round(4).to_string()}"

    def _finished(self) -> list[tuple[Run, Measured]]:
        """The runs of the pairs of data set and learner whose every run finished."""
        broken = {run[:2] for run in self._runs if isinstance(run.outcome, Failure)}
        return [
            (run, run.outcome)
            for run in self._runs
            if run[:2] not in broken and not isinstance(run.outcome, Failure)
        ]

    def _asked(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[frame["learner"].isin(self.learners)].reset_index(drop=True)

    @cached_property
    def _all_runs(self) -> pd.DataFrame:
        heads, figures = [], []
        for data, learner, protocol, outcome in self._runs:
            state = outcome if isinstance(outcome, Failure) else (OK, "")
            heads.append((data, learner, protocol.seed, protocol.shuffle, *state))
            figures.append({} if isinstance(outcome, Failure) else outcome["summary"])
        head = pd.DataFrame(heads, columns=[*_PLACE, "seed", "shuffle", "status", "message"])
        head = head.astype({"seed": "Int64", "shuffle": "Int64"})
        return head.join(pd.DataFrame(figures, dtype=float))

    @cached_property
    def _all_results(self) -> pd.DataFrame:
        runs = self._all_runs.drop(columns=["seed", "shuffle"]).set_index(_PLACE)
        states, figures = runs[["status", "message"]], runs.drop(columns=["status", "message"])
        groups = figures.groupby(_PLACE, sort=False)
        means = groups.mean()
        if len(self.plan.protocols) > 1:
            whole_run = [name for name in means if not str(name).startswith(("window_", "faded_"))]
            means = means.join(groups.std()[whole_run[1:]].add_suffix("_std"))
        failed = states[states["status"] != OK].groupby(_PLACE).first().reindex(means.index)
        means.loc[failed["status"].notna()] = float("nan")
        return failed.fillna({"status": OK, "message": ""}).join(means).reset_index()
