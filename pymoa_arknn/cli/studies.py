"""What the commands that run a study share."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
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


def add_presentation(parser: ArgumentParser) -> None:
    """The options that change the report, and run nothing again."""
    parser.add_argument(
        "--metric",
        dest="metrics",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="rank and table these columns of results.csv; the first leads the figures",
    )
    parser.add_argument(
        "--tune",
        action=BooleanOptionalAction,
        help="count each grid as one learner, at its best setting on the --unscored rows",
    )


def resources(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("out", "jobs", "timeout", "scheduler")}


def conclude(study: "Study") -> int:
    """Prints the summary, and returns the exit status."""
    from ..study import cells
    from ..study.report import insights, notices, scores

    if not study.ranking(scores.lead(study).name).scores.empty:
        print(scores.overview(study).text(), end="\n\n")
    if study.has("drop_depth"):
        print(insights.recovery(study).text(), end="\n\n")
    for notice in notices.of(study):
        print(notice.text, end="\n\n")
    failures = study.failures
    failed = f", {len(failures):,} without a result" if len(failures) else ""
    print(f"Cells: {study.computed:,} run, {study.reused:,} already stored{failed}.")
    print(f"Report: {study.out / 'report.html'}")
    if failures.empty:
        return 0
    return BAD_INPUT if (failures["status"] == cells.BAD_INPUT).any() else CELLS_FAILED
