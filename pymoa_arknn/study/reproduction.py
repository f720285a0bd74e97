"""Repeats the experiments of the ARkNN paper."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from . import datasets, paper
from .runner import Plan, Resources, carry_out

if TYPE_CHECKING:
    from .results import Study


def reproduce(
    data_dir: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> "Study":
    """Run the 13 learners of the paper's Tables 3 and 4 on those of its 37 sets that are at hand.

    ``out`` gets all that ``compare`` writes, and ``reproduction.md``: the two tables beside the
    published figures, the average ranks, and a test of each of the paper's claims.

    Args:
        data_dir: A folder of ARFF files, plain or gzipped, that are named as in the paper.
        out: The folder for the results. The other arguments are as for ``compare``.
    """
    learners = list(paper.TABLE_3 | paper.TABLE_4)
    plan = Plan(_sets_in(Path(data_dir)), learners, [paper.PROTOCOL], paper_scores=True)
    findings = carry_out(plan, Resources(jobs, timeout, scheduler, progress), Path(out))

    from . import report
    from .report import claims
    from .results import Study

    study = Study(findings, Path(out))
    arguments = ["reproduce", "--data-dir", os.fspath(data_dir)]
    report.write(study, "Reproduction of the ARkNN paper", claims.write, arguments)
    return study


def _sets_in(folder: Path) -> dict[str, Path]:
    """Case and punctuation do not matter: CHD_49.arff is CHD49."""

    def letters(name: str) -> str:
        return re.sub(r"[\W_]", "", name).lower()

    files = {
        letters(datasets.stem(path)): path
        for path in sorted(folder.iterdir(), reverse=True)
        if path.name.lower().endswith((".arff", ".arff.gz"))
    }
    found = {name: files[letters(name)] for name in paper.SETS if letters(name) in files}
    if not found:
        raise InputError(
            f"{folder} holds none of the paper's data sets. It needs NAME.arff or NAME.arff.gz, "
            f"with NAME among {', '.join(paper.SETS)}"
        )
    return found
