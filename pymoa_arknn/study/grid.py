"""The cells of a study, and the order in which to run them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from .._run import Protocol, command_of
from ..errors import Error, InputError

MOST_LEARNERS = 1000
CONTROL = "Previous"  # Runs in every study, to show what the order of the rows gives away.

_CHOICES = re.compile(r"\{([^{}]*)\}")
# Rough costs of a row against ARkNN's. They decide only which cells start first.
_STOCK_SLOWNESS = 50
_SLOWNESS = {
    "aesaknns": 100,
    "mlknn": 30,
    "csbknn": 20,
    "mlsaknn": 10,
    "mlsamknn": 4,
    "mlsampknn": 3,
}
_SLOWNESS |= dict.fromkeys(("br", "isouptree", "amrules", "mlnaivebayes"), _STOCK_SLOWNESS)

# A command, a learner object (which stands for its command), or several of those.
Learners = Any
# What a finished cell measured; docs/compare.md lists the keys.
Measured = dict[str, Any]


class Cell(NamedTuple):
    """All that decides one run's result, apart from the software's version."""

    digest: str
    learner: str
    protocol: Protocol
    paper_scores: bool

    @property
    def family(self) -> str:
        """The learner without its options."""
        return self.learner.strip("( )").partition(" ")[0].lower()


class Failure(NamedTuple):
    status: str  # BAD_INPUT, FAILED or TIMED_OUT
    message: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, InputError):
            return cls(BAD_INPUT, str(error))
        kind = "" if isinstance(error, Error) else f"{type(error).__name__}: "
        return cls(FAILED, f"{kind}{error}")


BAD_INPUT, FAILED, TIMED_OUT = "bad input", "failed", "timed out"
Outcome = Measured | Failure


def expand(learners: Learners) -> list[str]:
    """Each distinct command: ``"A -k {1,3}"`` stands for ``"A -k 1"`` and ``"A -k 3"``."""
    several = isinstance(learners, Iterable) and not isinstance(learners, str)
    given: Iterable[Any] = learners if several else [learners]
    every = (command for learner in given for command in _commands(command_of(learner)))
    commands = list(islice(every, MOST_LEARNERS + 1))
    if len(commands) > MOST_LEARNERS:
        raise InputError(f"a study can have at most {MOST_LEARNERS:,} learners")
    return list(dict.fromkeys(commands))


def _commands(pattern: str) -> Iterator[str]:
    if found := _CHOICES.search(pattern):
        for choice in found[1].split(","):
            yield from _commands(pattern[: found.start()] + choice + pattern[found.end() :])
    else:
        yield " ".join(pattern.split())


def longest_first(cells: Iterable[Cell], rows: dict[str, int]) -> list[Cell]:
    """A long cell that started last would keep every other core waiting.

    The order in which the user named them plays no part, so it cannot sway the timings.
    """

    def cost(cell: Cell) -> int:
        usual = _STOCK_SLOWNESS if "." in cell.family else 1
        return rows[cell.digest] * _SLOWNESS.get(cell.family, usual)

    return sorted(cells, key=lambda cell: (-cost(cell), cell.digest, cell.learner))
