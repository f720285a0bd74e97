"""Runs one cell in this process, and times it on compiled code.

A new JVM runs a learner many times slower than a warm one, and new data can send it back to the
compiler. So a cell is first rehearsed, and a short one is repeated; the fastest run counts.
"""

import math
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ... import _jvm, _run
from ..._jvm import Java
from .. import environment, paper
from ..datasets import Blocks
from ..grid import Cell, Measured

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


class _Runs:
    """Runs of a cell's learner on its rows, each with a new model."""

    def __init__(self, cell: Cell, blocks: Blocks, guard: Guard) -> None:
        self._cell = cell
        self._guard = guard
        self._blocks = _jvm.java_class("java.util.ArrayList")()
        for block in blocks:
            self._blocks.add(_jvm.java_class("java.nio.ByteBuffer").wrap(block).array())

    def rehearse(self) -> None:
        compiler = _Compiler()

        def cut_short(*_: float) -> None:
            if compiler.seconds > _REHEARSAL_SECONDS:
                raise _Rehearsed

        with self._guard(_GRACE_SECONDS), suppress(_Rehearsed):
            while not compiler.has_settled() and compiler.seconds < _REHEARSAL_SECONDS:
                self._once(limit=_REHEARSED_ROWS, progress=cut_short)

    def fastest(self, predictions: Path | None = None) -> _run.Record:
        compiler = _Compiler()
        with self._guard(0):
            records = [self._once(predictions=predictions)]
        while compiler.seconds < _REPEATING_SECONDS and not compiler.has_settled():
            with self._guard(_GRACE_SECONDS):
                records.append(self._once())
        return min(records, key=lambda record: record.summary["learner_seconds"])

    def labelsets(self) -> list[str]:
        """The true labels, as lines of a predictions file."""
        return str(_jvm.java_class("arknn.eval.RowBlocks").labelsets(self._rows())).splitlines()

    def _rows(self) -> Java:
        return _jvm.java_class("arknn.eval.RowBlocks").replay(self._blocks)

    def _once(
        self,
        limit: int | None = None,
        predictions: Path | None = None,
        progress: _run.Progress | None = None,
    ) -> _run.Record:
        protocol, stream = self._cell.protocol._replace(limit=limit), self._rows()
        model = _run.new_model(self._cell.learner, stream.schema(), protocol.seed)
        record = _run.run(model, stream, protocol, predictions, progress)
        if record.interrupted:
            raise KeyboardInterrupt
        return record


def measure(cell: Cell, blocks: Blocks, guard: Guard) -> Measured:
    _jvm.java_class("arknn.simd.WarmUp").finish()
    with _jvm.translating():
        runs = _Runs(cell, blocks, guard)
        runs.rehearse()
        if not cell.paper_scores:
            return _condense(runs.fastest(), {})
        with tempfile.TemporaryDirectory() as folder:
            predictions = Path(folder, "predictions.txt")
            record = runs.fastest(predictions)
            lines = predictions.read_text().splitlines()
        if not lines:
            return _condense(record, {})
        authors = paper.authors_scores(runs.labelsets(), lines)
        return _condense(record, authors | paper.faded_scores(record))


def _condense(record: _run.Record, extra: dict[str, float]) -> Measured:
    """The summary, and enough of the curve to draw it. JSON has no NaN, so that becomes None."""

    def plain(value: float) -> float | None:
        return None if math.isnan(value) else value

    step = math.ceil(len(record.curve) / _CURVE_POINTS)
    points = record.curve[::-step][::-1]
    return {
        "summary": {name: plain(value) for name, value in (record.summary | extra).items()},
        "curve": {
            name: [plain(round(point[place], 6)) for point in points]
            for place, name in enumerate(record.columns)
            if name in ("rows", "model_bytes") or name.startswith("window_")
        },
        "labels": [
            [name, *figures[:4]]
            for name, figures in zip(record.labels, record.per_label, strict=True)
        ],
        "environment": environment.describe(),
    }
