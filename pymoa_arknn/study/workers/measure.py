"""Runs one cell in this process, and times it on compiled code.

A new JVM runs a learner many times slower than a warm one, and new data can send it back to the
compiler. So a cell is first rehearsed, and a short one is repeated; the fastest run counts.
A learner in Python is run once.
"""

import math
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from statistics import fmean
from typing import Any

from ... import _bridge, _jvm, _run, outside
from ..._record import Drop, Record
from ...outside.models import PythonModel
from .. import environment, paper
from ..cells import Cell, Measured
from ..datasets import Blocks, Replay
from ..metrics import PREFIX, RAM_HOURS, TIME
from ..recipes import Recipe

# The learner waits for the compiler, off its own clock. Otherwise a compiler that other work keeps
# from the processor would seem to have finished, and uncompiled code would be timed.
# Nor does it pay for the first touch of each page, which in a virtual machine can cost more than a
# row. So the heap is touched as it grows, and starts small.
JAVA_OPTIONS = "-XX:+AlwaysPreTouch -XX:InitialRAMPercentage=0 -Xbatch"

_REHEARSED_ROWS = 2500  # Enough to fill the usual windows, so that eviction runs too.
_REHEARSAL_SECONDS = 2.5
_REPEATING_SECONDS = 1.0
_GRACE_SECONDS = 30  # Only the first full run is held to the time-out itself.
_QUIET_SECONDS = 0.1
_QUIET_SHARE = 0.15
_CURVE_POINTS = 200

# The learners and data sets that this process has rehearsed. Another seed runs the same code.
_rehearsed: set[tuple[Recipe, str]] = set()

# Ends the process if its block outlasts the time-out by more than the given seconds.
Guard = Callable[[float], AbstractContextManager[None]]


class _Compiler:
    """Watches the JIT compiler, by the CPU time of the process's other threads."""

    def __init__(self) -> None:
        self._start = self._own = time.thread_time()
        self._all = time.process_time()

    @property
    def seconds(self) -> float:
        """This thread's CPU time since the watch began."""
        return time.thread_time() - self._start

    def has_settled(self) -> bool:
        own, everyone = time.thread_time() - self._own, time.process_time() - self._all
        if own < _QUIET_SECONDS:
            return False
        self._own += own
        self._all += everyone
        return everyone - own < _QUIET_SHARE * own


class _Rehearsed(Exception):
    """Cuts a slow learner's rehearsal short."""


class _Run:
    """A new model of a cell's learner, and the rows to run it on."""

    def __init__(self, cell: Cell, rows: Replay) -> None:
        self._stream = rows.open()
        self._model = outside.new_model(cell.recipe.learner(), self._stream, cell.protocol.seed)
        self.is_python = isinstance(self._model, PythonModel)

    def finish(
        self,
        protocol: _run.Protocol,
        predictions: Path | None = None,
        progress: _run.Progress | None = None,
    ) -> Record:
        record = _run.run(self._model, self._stream, protocol, predictions, progress)
        if record.interrupted:
            raise KeyboardInterrupt
        return record


def measure(cell: Cell, blocks: Blocks, guard: Guard) -> Measured:
    with _jvm.translating(), tempfile.TemporaryDirectory() as folder:
        rows = Replay(blocks)
        with guard(_GRACE_SECONDS):
            cell.recipe.verify()
            first = _Run(cell, rows)
        is_rehearsed = cell.timed and not first.is_python
        if is_rehearsed and (cell.recipe, cell.digest) not in _rehearsed:
            with guard(_GRACE_SECONDS):
                _rehearse(cell, rows)
            _rehearsed.add((cell.recipe, cell.digest))
        predictions = Path(folder, "predictions.txt") if cell.paper_scores else None
        compiler = _Compiler()
        with guard(0):
            records = [first.finish(cell.protocol, predictions)]
        del first  # A large model should not share the heap with the next.
        while is_rehearsed and compiler.seconds < _REPEATING_SECONDS and not compiler.has_settled():
            with guard(_GRACE_SECONDS):
                records.append(_Run(cell, rows).finish(cell.protocol))
        figures = _costs([record.summary for record in records])
        if predictions and (lines := predictions.read_text().splitlines()):
            figures |= paper.authors_scores(rows.labelsets(), lines)
            figures |= paper.faded_scores(records[0])
        return _condense(records[0], figures)


def _rehearse(cell: Cell, rows: Replay) -> None:
    """Runs the first rows until the compiler is quiet, or for as long as is allowed."""
    _bridge.cells().warmUp()
    compiler = _Compiler()
    # The unscored rows and the changes of concept may lie beyond the limit.
    brief = cell.protocol._replace(limit=_REHEARSED_ROWS, unscored=0, drift=None, changes=())

    def cut_short(*_: float) -> None:
        if compiler.seconds > _REHEARSAL_SECONDS:
            raise _Rehearsed

    with suppress(_Rehearsed):
        while not compiler.has_settled() and compiler.seconds < _REHEARSAL_SECONDS:
            _Run(cell, rows).finish(brief, progress=cut_short)


def _costs(summaries: list[dict[str, float]]) -> dict[str, float]:
    """Those of the fastest run, unless the clock ticks too seldom to see it.

    Such a clock gives most runs no time and a few a whole tick, and only their mean is right.
    """
    fastest = min(summaries, key=lambda summary: summary[TIME.name])
    counted = [fastest] if fastest[TIME.name] > 0 else summaries
    return {cost.name: fmean(one[cost.name] for one in counted) for cost in (TIME, RAM_HOURS)}


def _condense(record: Record, extra: dict[str, float]) -> Measured:
    """The summary, and enough of the curve to draw it. JSON has no NaN, so that becomes None."""

    def plain(value: Any) -> Any:
        return None if math.isnan(value) else value

    def columns(names: Iterable[str], rows: Iterable[Sequence[Any]]) -> dict[str, list[Any]]:
        tables = zip(names, zip(*rows, strict=True), strict=False)
        return {name: [plain(round(value, 6)) for value in values] for name, values in tables}

    step = math.ceil(len(record.curve) / _CURVE_POINTS)
    curve = columns(record.columns, record.curve[::-step][::-1])
    prefix = {PREFIX + name: value for name, value in record.prefix.items()}
    return {
        "summary": {name: plain(x) for name, x in (record.summary | prefix | extra).items()},
        "curve": {
            name: values
            for name, values in curve.items()
            if name in ("rows", "model_bytes") or name.startswith("window_")
        },
        "labels": [
            [name, *map(plain, figures)]
            for name, figures in zip(record.labels, record.per_label, strict=True)
        ],
        "drops": columns(Drop._fields, record.drops),
        "recovery": columns(("rows_since_change", "accuracy"), record.recovery),
        "environment": environment.describe(),
    }
