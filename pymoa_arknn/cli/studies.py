"""What the commands that run a study share."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from . import arguments
from .status import BAD_INPUT

if TYPE_CHECKING:
    from ..study.results import Study

CELLS_FAILED = 1


def add_resources(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="DIR", help="the folder for results; a rerun resumes")
    add("--jobs", type=arguments.positive, metavar="N", help="cells at once (default: one a core)")
    add("--timeout", type=float, metavar="SECONDS", help="give up a run that takes longer")
    add("--scheduler", metavar="ADDRESS", help="run the cells on this Dask scheduler's workers")


def resources(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("out", "jobs", "timeout", "scheduler")}


def conclude(study: "Study") -> int:
    """Prints the summary, and returns the exit status."""
    from ..study import grid
    from ..study.report import sections

    if not study.ranking().scores.empty:
        print(sections.overview(study).text(), end="\n\n")
    for notice in sections.notices(study):
        print(notice.text, end="\n\n")
    failures = study.failures
    failed = f", {len(failures):,} without a result" if len(failures) else ""
    print(f"Cells: {study.computed:,} run, {study.reused:,} already stored{failed}.")
    print(f"Report: {study.out / 'report.html'}")
    if failures.empty:
        return 0
    return BAD_INPUT if (failures["status"] == grid.BAD_INPUT).any() else CELLS_FAILED
