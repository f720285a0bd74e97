"""The results of a study, in pandas."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from .._record import PER_LABEL
from . import frames, metrics, tuning
from .cells import Failure, Measured
from .findings import Findings
from .frames import PLACE, REPEAT
from .grid import CONTROL
from .statistics import Ranking


class Study:
    """What ``compare`` or ``reproduce`` measured.

    Attributes:
        out: The folder that holds the report.
        learners: The learners' names. A grid has one for each setting or, if tuned, one in all.
        data: The rows, features, labels and digest of each data set that could be read.
        computed: How many cells this call ran, the control's among them.
        reused: How many it found already stored.
    """

    def __init__(self, findings: Findings, out: Path, computed: int = 0) -> None:
        self.out = out
        self.findings = findings
        self.data = pd.DataFrame(findings.facts.values(), index=list(findings.facts))
        self.computed = computed
        self.reused = max(0, len({run.key for run in findings.runs} - {""}) - computed)
        self._options = {one: o for grid in findings.grids.values() for one, o in grid.items()}
        counted = (
            tuning.tuned(findings) if findings.tune else [(r.learner, r) for r in findings.runs]
        )
        self._runs = [run._replace(learner=name) for name, run in counted]
        self._run_options = [self._options.get(run.learner, {}) for _, run in counted]
        names = dict.fromkeys(name for name, _ in counted)
        self.learners = [name for name in names if name != CONTROL or name in findings.learners]
        self._rankings: dict[tuple[str, ...], Ranking] = {}

    @property
    def repeats(self) -> int:
        """How often each learner ran on each data set."""
        return len({(run.seed, run.shuffle) for run in self._runs})

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each data set, learner, seed and shuffle."""
        return self._asked(frames.with_options(self._all_runs, self._run_options))

    @property
    def results(self) -> pd.DataFrame:
        """A row for each data set and learner: the means over its runs, if all of them finished."""
        seen: dict[tuple[str, str], list[dict[str, Any]]] = {}
        for run, options in zip(self._runs, self._run_options, strict=True):
            seen.setdefault((run.data, run.learner), []).append(options)
        merged = [_merged(options) for options in seen.values()]
        return self._asked(frames.with_options(self._all_results, merged))

    @cached_property
    def settings(self) -> pd.DataFrame:
        """As ``runs``, for every setting of every grid, whether tuning picked it or not."""
        grid_of = {one: grid for grid, ones in self.findings.grids.items() for one in ones}
        runs = [run for run in self.findings.runs if run.learner in grid_of]
        options = [self._options[run.learner] for run in runs]
        frame = frames.with_options(frames.of_runs(runs), options)
        frame.insert(1, "grid", [grid_of[run.learner] for run in runs])
        return frame

    @property
    def failures(self) -> pd.DataFrame:
        """The runs that gave no result, and why."""
        rows = [
            (*run[:4], *run.outcome)
            for run in self.findings.runs
            if isinstance(run.outcome, Failure) and run.learner in self.findings.learners
        ]
        frame = pd.DataFrame(rows, columns=[*PLACE, *REPEAT, *Failure._fields])
        return frame.astype(dict.fromkeys(REPEAT, "Int64"))

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The metrics over a sliding window against the rows, for the control too."""
        return frames.averaged(self.of_each_run("curve"), "rows").astype({"rows": int})

    @cached_property
    def labels(self) -> pd.DataFrame:
        """The support, precision, recall, F-measure and G-mean of each label."""

        def columns(measured: Measured) -> dict[str, Any]:
            figures = zip(*measured["labels"], strict=True)  # Version 0.2.0 had no G-mean.
            return dict(zip(("label", *PER_LABEL), figures, strict=False))

        return self._asked(frames.averaged(frames.gathered(self._runs, columns), "label"))

    @cached_property
    def drops(self) -> pd.DataFrame:
        """For each run and change point: the depth of the drop, and the rows to recover."""
        return self._asked(self.of_each_run("drops"))

    @cached_property
    def recovery(self) -> pd.DataFrame:
        """Accuracy against the rows since a change: the mean over a data set's changes."""
        return frames.averaged(self.of_each_run("recovery"), "rows_since_change")

    @property
    def environments(self) -> pd.DataFrame:
        """Each distinct combination of software and machine that ran a cell."""
        finished = frames.finished(self._runs)
        return pd.DataFrame([one["environment"] for _, one in finished]).drop_duplicates()

    def of_each_run(self, part: str) -> pd.DataFrame:
        """The stored ``curve``, ``drops`` or ``recovery`` of every seed and shuffle."""
        return frames.gathered(self._runs, lambda measured: measured.get(part, {}))

    def options(self, grid: str) -> list[str]:
        """The columns of ``results`` and ``settings`` that hold a grid's options."""
        names = {name: None for options in self.findings.grids[grid].values() for name in options}
        return [frames.option_column(name, self._all_runs) for name in names]

    def has(self, metric: str) -> bool:
        """Whether any learner has a value of this metric."""
        results = self._asked(self._all_results)
        return metric in results and bool(results[metric].notna().any())

    def table(self, metric: str = "accuracy", learners: Sequence[str] = ()) -> pd.DataFrame:
        """One metric, with a row for each data set and a column for each learner."""
        if metric not in self._all_results and frames.finished(self._runs):
            raise KeyError(f"no metric '{metric}'; see the columns of results")
        for learner in learners:
            if learner not in (*self.learners, CONTROL):
                raise KeyError(f"no learner '{learner}'; give a list from {self.learners}")
        results = self._all_results.reindex(columns=[*PLACE, metric])
        table = results.pivot(index="data", columns="learner", values=metric)
        return table.reindex(index=self.data.index, columns=list(learners or self.learners))

    def spread(self, metric: str = "accuracy", learners: Sequence[str] = ()) -> pd.DataFrame:
        """As ``table``, with the sample standard deviations over the repeats."""
        table = self.table(metric, learners)
        runs = self._all_runs.reindex(columns=[*PLACE, metric])
        spreads = runs.groupby(PLACE)[metric].std().unstack().reindex_like(table)
        return spreads.where(table.notna())

    def mean(self, metric: str = "accuracy") -> pd.DataFrame:
        """Each learner's and the control's ``mean`` over the data sets that ``ranking`` uses,
        and the ``std`` of that mean over the repeats."""
        used, learners = self.ranking(metric).scores.index, [*self.learners, CONTROL]
        table = self.table(metric, list(dict.fromkeys(learners))).loc[used]
        runs = self._all_runs.reindex(columns=[*PLACE, *REPEAT, metric])
        repeats = runs[runs["data"].isin(used)].groupby(["learner", *REPEAT], dropna=False)
        spreads = repeats[metric].mean().groupby("learner").std()
        means = table.mean(skipna=False)
        return pd.DataFrame(
            {"mean": means, "std": spreads.reindex(means.index).where(means.notna())}
        )

    def control(self, metric: str = "accuracy") -> "pd.Series[float]":
        """What repeating the previous row's labels scores on each data set."""
        return self.table(metric, [CONTROL])[CONTROL]

    def ranking(self, metric: str = "accuracy", learners: Sequence[str] = ()) -> Ranking:
        """Ranks and tests, on the data sets that every learner with any result finished."""
        key = (metric, *(learners or self.learners))
        if key not in self._rankings:
            scores = self.table(metric, learners).dropna(axis=1, how="all").dropna()
            self._rankings[key] = Ranking(scores, metrics.lower_is_better(metric))
        return self._rankings[key]

    def __repr__(self) -> str:
        lead = metrics.lead(self.findings.metrics)
        table = self.table(lead.name).round(4).to_string()
        return f"{lead.title} (see {self.out / 'report.html'})\n{table}"

    def _asked(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[frame["learner"].isin(self.learners)].reset_index(drop=True)

    @cached_property
    def _all_runs(self) -> pd.DataFrame:
        return frames.of_runs(self._runs)

    @cached_property
    def _all_results(self) -> pd.DataFrame:
        return frames.means(self._all_runs)


def _merged(repeats: list[dict[str, Any]]) -> dict[str, Any]:
    """Each option's value or, where tuning picked several in different repeats, a list in words."""
    values = {name: list(dict.fromkeys(one[name] for one in repeats)) for name in repeats[0]}
    return {name: v[0] if len(v) == 1 else ", ".join(map(str, v)) for name, v in values.items()}
