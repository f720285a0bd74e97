"""Opens a stored study, whichever release ran it. It needs no data, no learner and no Java."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from . import findings, folder, migration
from . import metrics as known_metrics
from .findings import Findings

if TYPE_CHECKING:
    from .results import Study


def open_study(out: str | os.PathLike[str]) -> "Study":
    """The study in a folder, as ``compare`` or ``reproduce`` returned it. Nothing is written."""
    from .results import Study

    return Study(_read(Path(out)), Path(out))


def report(
    out: str | os.PathLike[str],
    *,
    metrics: str | Iterable[str] | None = None,
    tune: bool | None = None,
) -> "Study":
    """Write a stored study's report, tables and figures again, without running anything.

    Args:
        out: The study's folder.
        metrics: As for ``compare``. By default, those of the last report.
        tune: As for ``compare``. By default, as in the last report.
    """
    from .report import write
    from .results import Study

    out = Path(out)
    if not (out / "cells").is_dir():
        _read(out)  # Says what is wrong, before a claim would make the folder.
    with folder.claimed(out):
        found = _read(out)
        found = found._replace(
            metrics=known_metrics.listed(metrics) or found.metrics,
            tune=found.tune if tune is None else tune,
        )
        known_metrics.check(found.metrics)
        if found.tune:
            known_metrics.check_tuning(found.metrics, found.protocol, bool(found.grids))
        study = Study(found, out)
        write(study)
    return study


def _read(out: Path) -> Findings:
    return Findings.read(out) if (out / findings.FILE).exists() else migration.recover(out)
