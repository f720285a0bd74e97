"""Runs as DataFrames."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from .cells import Failure, Measured
from .findings import Run
from .metrics import VIEWS

OK = "ok"
PLACE = ["data", "learner"]
REPEAT = ["seed", "shuffle"]
STATE = ["status", "message"]

_HEAD = [*PLACE, *REPEAT, *STATE]


def of_runs(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each run, with its state and its figures."""
    heads, figures = [], []
    for data, learner, seed, shuffle, outcome, _ in runs:
        state = outcome[:2] if isinstance(outcome, Failure) else (OK, "")
        heads.append((data, learner, seed, shuffle, *state))
        figures.append({} if isinstance(outcome, Failure) else outcome["summary"])
    head = pd.DataFrame(heads, columns=_HEAD).astype(dict.fromkeys(REPEAT, "Int64"))
    return head.join(pd.DataFrame(figures, dtype=float))


def means(runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each data set and learner: the means over its repeats, if all of them finished."""
    indexed = runs.drop(columns=REPEAT).set_index(PLACE)
    states, groups = indexed[STATE], indexed.drop(columns=STATE).groupby(PLACE, sort=False)
    figures = groups.mean()
    if len(figures) < len(runs):
        whole_run = [name for name in figures.columns[1:] if not name.startswith(VIEWS)]
        figures = figures.join(groups.std()[whole_run].add_suffix("_std"))
    failed = states[states["status"] != OK].groupby(PLACE).first().reindex(figures.index)
    figures.loc[failed["status"].notna()] = float("nan")
    return failed.fillna({"status": OK, "message": ""}).join(figures).reset_index()


def with_options(frame: pd.DataFrame, options: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """Adds a column for each option, after the learner's."""
    added = pd.DataFrame(list(options), index=frame.index, dtype=object).convert_dtypes()
    added = added.rename(columns=lambda name: option_column(name, frame))
    return pd.concat([frame[PLACE], added, frame.drop(columns=PLACE)], axis=1)


def option_column(name: str, beside: pd.DataFrame) -> str:
    return f"option_{name}" if name in (*beside, *REPEAT, "grid") else name


def finished(runs: Sequence[Run]) -> list[tuple[Run, Measured]]:
    """The runs of the pairs of data set and learner whose every run finished."""
    broken = {run[:2] for run in runs if isinstance(run.outcome, Failure)}
    return [
        (run, run.outcome)
        for run in runs
        if run[:2] not in broken and not isinstance(run.outcome, Failure)
    ]


def gathered(
    runs: Sequence[Run], part: Callable[[Measured], Mapping[str, Sequence[Any]]]
) -> pd.DataFrame:
    """One table out of each finished cell, given by its columns, set one below another."""
    keys = [*PLACE, *REPEAT]
    rows = [
        dict(zip((*keys, *columns), (*run[:4], *values), strict=True))
        for run, measured in finished(runs)
        if (columns := part(measured))
        for values in zip(*columns.values(), strict=True)
    ]
    frame = pd.DataFrame(rows) if rows else pd.DataFrame(columns=keys)
    return frame.astype(dict.fromkeys(REPEAT, "Int64"))


def averaged(frame: pd.DataFrame, key: str) -> pd.DataFrame:
    """The means over the repeats, for each data set, learner and value of ``key``."""
    if frame.empty:
        return pd.DataFrame(columns=[*PLACE, key])
    figures = frame.drop(columns=REPEAT).set_index([*PLACE, key]).astype(float)
    return figures.groupby([*PLACE, key], sort=False).mean().reset_index()
