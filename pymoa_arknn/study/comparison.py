"""Compares learners on data sets."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from .._run import Protocol
from ..data import Labels, Source
from . import datasets, grid
from .runner import Plan, Resources, carry_out

if TYPE_CHECKING:
    from .results import Study


def compare(
    learners: grid.Learners,
    data: Source,
    out: str | os.PathLike[str],
    *,
    labels: Labels = None,
    limit: int | None = None,
    seeds: int | Iterable[int] | None = None,
    shuffle: int | Iterable[int] | None = None,
    delay: int = 0,
    labelled_fraction: float = 1.0,
    window: int = 1000,
    jobs: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> "Study":
    """Evaluate every learner on every data set, and write a report, tables and figures.

    Each finished cell is stored in ``out`` at once, and a later call runs only what is missing or
    changed. A cell that fails is listed in the result's ``failures`` and spares the others.

    Args:
        learners: Commands as for ``evaluate``. ``"ARkNN -k {1,3,5}"`` stands for three.
        data: A source as for ``evaluate``, a list or glob of them, or a dict from names to sources.
        out: The folder for ``results.csv``, ``report.html`` and the rest.
        labels: Which columns are labels, if the data does not say.
        limit: Use only this many rows of each data set. An endless stream needs it.
        seeds: Repeat each run with these seeds, and average. By default, the learner's own.
        shuffle: Repeat each run on the rows as shuffled by these seeds, and average.
        delay: A row's labels arrive after this many more rows have been predicted.
        labelled_fraction: The share of rows whose labels arrive.
        window: The rows behind each point of a learning curve.
        jobs: How many cells run at once on this machine. By default, one for each core.
        timeout: Give up a run after this many seconds.
        scheduler: The address of a Dask scheduler, whose workers then run the cells.
        progress: Show a progress bar, and failures as they happen, on standard error.
    """
    common = Protocol(window=window, delay=delay, labelled_fraction=float(labelled_fraction))
    orders = _repeats(shuffle)
    protocols = [
        common._replace(seed=seed, shuffle=order) for seed in _repeats(seeds) for order in orders
    ]
    plan = Plan(datasets.named(data), grid.expand(learners), protocols, labels, limit)
    findings = carry_out(plan, Resources(jobs, timeout, scheduler, progress), Path(out))

    from . import report
    from .results import Study

    study = Study(findings, Path(out))
    report.write(study)
    return study


def _repeats(seeds: int | Iterable[int] | None) -> list[int | None]:
    if seeds is None or seeds is False:  # shuffle=False must not mean the seed 0.
        return [None]
    return list(dict.fromkeys(map(int, seeds if isinstance(seeds, Iterable) else [seeds])))
