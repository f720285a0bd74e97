"""Picks each grid's best setting by its score on the unscored rows."""

import numpy as np

from . import metrics
from .cells import Failure
from .findings import Findings, Run
from .ties import levelled


def tuned(findings: Findings) -> list[tuple[str, Run]]:
    """The runs that count, each under its grid's name or else its learner's.

    Each repeat picks for itself: one shuffle's unscored rows are scored in the others.
    """
    grid_of = {learner: grid for grid, settings in findings.grids.items() for learner in settings}
    rivals: dict[tuple[str, str, int | None, int | None], list[Run]] = {}
    for run in findings.runs:
        name = grid_of.get(run.learner, run.learner)
        rivals.setdefault((name, run.data, run.seed, run.shuffle), []).append(run)
    metric = metrics.lead(findings.metrics).name
    return [(place[0], _best(runs, metric)) for place, runs in rivals.items()]


def _best(runs: list[Run], metric: str) -> Run:
    """Of equals, the first. A setting that failed is passed over, unless they all did."""
    finished = [(run, run.outcome) for run in runs if not isinstance(run.outcome, Failure)]
    if not finished:
        return runs[0]
    scores = levelled(
        [measured["summary"].get(metrics.PREFIX + metric) for _, measured in finished]
    )
    merits = -scores if metrics.lower_is_better(metric) else scores
    return finished[int(np.argmax(np.nan_to_num(merits, nan=-np.inf)))][0]
