"""Compares learners on data sets."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._protocol import Protocol
from ..data import Labels, Source
from . import datasets, grid
from .metrics import listed
from .plan import Plan, Resources
from .runner import carry_out

if TYPE_CHECKING:
    from .results import Study


def compare(
    learners: grid.Learners,
    data: Source,
    out: str | os.PathLike[str],
    *,
    labels: Labels = None,
    columns: Mapping[Any, str] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    limit: int | None = None,
    seeds: int | Iterable[int] | None = None,
    shuffle: int | Iterable[int] | None = None,
    delay: Any = 0,
    time: str | None = None,
    labelled_fraction: float = 1.0,
    unscored: int = 0,
    drift: Any = None,
    changes: Iterable[int] = (),
    window: int = 1000,
    probabilities: bool = False,
    metrics: str | Iterable[str] | None = None,
    tune: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> "Study":
    """Evaluate every learner on every data set, and write a report, tables and figures.

    Each finished cell is stored in ``out`` at once, and a later call runs only what is missing or
    changed. A cell that fails is listed in the result's ``failures`` and spares the others.

    The keywords that are not listed here are ``evaluate``'s, and hold for every cell.

    Args:
        learners: Whatever ``evaluate`` takes, a list of such, or a dict from display names to them.
            ``"ARkNN -k {1,3,5}"`` stands for three, and so does ``Grid(Mine, k=[1, 3, 5])``. Each
            cell gets its own copy of an object.
        data: A source as for ``evaluate``, a list or glob of them, or a dict from names to sources.
        out: The folder for ``results.csv``, ``report.html`` and the rest.
        limit: Use only this many rows of each data set. An endless stream needs it.
        seeds: Repeat each run with these seeds, and average. By default, the learner's own.
        shuffle: Repeat each run on the rows as shuffled by these seeds, and average.
        metrics: The metrics to rank and table. The first leads the summary and the figures.
        tune: Count each grid as one learner, at its best setting on the ``unscored`` rows.
        jobs: How many cells run at once on this machine. By default, one for each core.
        timeout: Give up a run after this many seconds.
        scheduler: The address of a Dask scheduler, whose workers then run the cells.
        progress: Show a progress bar, and failures as they happen, on standard error.
    """
    common = Protocol.of(
        delay=delay,
        time=time,
        labelled_fraction=float(labelled_fraction),
        unscored=unscored,
        drift=drift,
        changes=changes,
        window=window,
        probabilities=probabilities,
    )
    orders = _repeats(shuffle)
    protocols = [
        common._replace(seed=seed, shuffle=order) for seed in _repeats(seeds) for order in orders
    ]
    given = {"labels": labels, "columns": columns, "encoding": encoding, "separator": separator}
    reading = {name: value for name, value in given.items() if value is not None}
    sources, entrants = datasets.named(data), grid.expand(learners)
    plan = Plan(sources, entrants, protocols, reading, limit, listed(metrics), tune)
    return carry_out(plan, Resources(jobs, timeout, scheduler, progress), Path(out))


def _repeats(seeds: int | Iterable[int] | None) -> list[int | None]:
    if seeds is None or seeds is False:  # shuffle=False must not mean the seed 0.
        return [None]
    return list(dict.fromkeys(map(int, seeds if isinstance(seeds, Iterable) else [seeds])))
