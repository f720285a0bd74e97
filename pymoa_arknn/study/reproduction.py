"""Repeats the experiments of the ARkNN paper."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from . import datasets, grid, paper
from .plan import Plan, Resources
from .runner import carry_out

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
    learners, folder = grid.expand(list(paper.TABLE_3 | paper.TABLE_4)), Path(data_dir)
    plan = Plan(_sets_in(folder), learners, [paper.PROTOCOL], paper_folder=folder)
    return carry_out(plan, Resources(jobs, timeout, scheduler, progress), Path(out))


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
