"""A cell is one run of one learner on one data set. It ends in figures or in a failure."""

import traceback
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, cast

from .. import _bridge, _jvm
from .._run import Protocol
from ..errors import Error, InputError
from .recipes import Recipe

BAD_INPUT, FAILED, TIMED_OUT = "bad input", "failed", "timed out"
UNTIMED = ""  # The family of the cells that any worker can run.

# What a finished cell measured; docs/compare.md lists the keys.
Measured = dict[str, Any]


class Cell(NamedTuple):
    """All that decides one run's result, apart from this package's own build."""

    digest: str  # Of the rows.
    recipe: Recipe
    protocol: Protocol
    paper_scores: bool = False
    timed: bool = True  # False if nobody will rank its time, so that it needs no rehearsal.

    @property
    def family(self) -> str:
        """Cells of one family may share a worker process."""
        return self.recipe.family if self.timed else UNTIMED


class Failure(NamedTuple):
    status: str  # BAD_INPUT, FAILED or TIMED_OUT
    message: str
    traceback: str = ""

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if isinstance(error, Error):
            if _is_javas(error.__context__):
                crash = _bridge.cells().crashBehind(error.__context__)
                if crash is not None:
                    return cls(FAILED, str(error), str(crash.stacktrace()))
            return cls(BAD_INPUT if isinstance(error, InputError) else FAILED, str(error))
        if _is_javas(error):
            return cls(FAILED, str(error), str(cast(_jvm.Java, error).stacktrace()))
        message = f"{type(error).__name__}: {error}"
        return cls(FAILED, message, "".join(traceback.format_exception(error)))


Outcome = Measured | Failure


def _is_javas(error: BaseException | None) -> bool:
    return hasattr(error, "stacktrace")


def longest_first(cells: Iterable[Cell], sizes: Mapping[str, int]) -> list[Cell]:
    """A long cell that started last would keep every other core waiting.

    Learners in Python are taken to be the slowest, and then the size of the data decides. The
    order in which the user named the learners plays no part, so it cannot sway the timings.
    """
    return sorted(
        cells,
        key=lambda cell: (
            not cell.timed,
            cell.recipe.runs_in_java,
            -sizes[cell.digest],
            cell.digest,
            cell.recipe.command,
        ),
    )
