"""The options of a run that ``evaluate`` and ``compare`` share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from .._protocol import Protocol

_NAMES = (
    *("delay", "time", "labelled_fraction", "unscored"),
    *("drift", "changes", "window", "probabilities"),
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--delay",
        help="labels arrive N rows late, or LEAST..MOST at random; with --time, after a duration "
        "such as 2h or 1..3d, or at the time in the column of this name",
    )
    add("--time", metavar="COLUMN", help="the rows' times, for --delay")
    add("--labelled-fraction", type=float, metavar="F", help="only this share of labels arrives")
    add(
        "--drift",
        action="append",
        help='add drift, as in "SwapLabels -at 2000 -width 500"; the others are PermuteFeatures, '
        "ShiftImbalance and ChangeDependence",
    )
    add(
        "--probabilities",
        action="store_true",
        help="also ask a Python learner for probabilities, which the ranking metrics need",
    )
    add_scoring(parser)


def add_scoring(parser: ArgumentParser) -> None:
    """Those that have no effect on the learner."""
    add = parser.add_argument
    add("--unscored", type=int, metavar="N", help="leave the first N rows out of the scores")
    add("--changes", type=_rows, metavar="N,...", help="the rows before the data's known changes")
    add("--window", type=int, metavar="N", help="rows behind the window_ metrics")
    parser.set_defaults(**{name: Protocol._field_defaults[name] for name in _NAMES})


def keywords(args: Namespace) -> dict[str, Any]:
    """Those options, as ``Protocol.of`` and ``compare`` take them."""
    return {name: getattr(args, name) for name in _NAMES}


def _rows(text: str) -> list[int]:
    if not all(part.strip().isdecimal() for part in text.split(",")):
        raise ArgumentTypeError(f"expected row numbers joined by commas, not '{text}'")
    return [int(part) for part in text.split(",")]
