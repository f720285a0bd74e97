"""Runs a model over a batch of rows, piece by piece, on as many cores as pay."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from .. import _jvm
from .._jvm import Java
from ..data.arrays import Rows

# Models keep scratch space, so each thread needs a copy, which takes at most about this long.
_COPY_SECONDS = 1e-3
_COPY_SECONDS_A_BYTE = 2e-9
_TRIAL_ROWS = 128
# Short pieces let the threads end together, but each costs a crossing.
_PIECES_A_THREAD = 16
_SHORTEST_PIECE_SECONDS = 1e-3

# Lasting threads, because the JVM keeps a record of each thread that has called it.
_helpers = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="pymoa_arknn")


class BatchPass:
    """One pass over the rows. ``answers`` has each label's probability, or if it is predicted."""

    def __init__(self, model: Java, rows: Rows, answer_type: type | None) -> None:
        self._model = model
        self._rows = rows
        self._stopped = threading.Event()
        width = model.outputCount() if answer_type else 0
        self.answers = np.zeros((rows.count, width), answer_type)

    def train(self) -> None:
        """Predict then train, in order. Another core turns the next piece into Java rows."""
        pieces = self._rows.pieces()
        ready = self._rows.convert(pieces[0]) if pieces else None
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            ahead = following and _helpers.submit(self._rows.convert, following)
            self._run(self._model, piece, ready, trains=True)
            ready = ahead and ahead.result()

    def predict(self, threads: int | None) -> None:
        """Threads take pieces in turn, once a trial has shown that there is enough work."""
        trial = slice(0, min(_TRIAL_ROWS, self._rows.count))
        seconds_left = self._predict(self._model, trial) * (self._rows.count / _TRIAL_ROWS - 1)
        helpers = self._helpers_that_pay(threads, seconds_left)
        twins = None
        shares = min(_PIECES_A_THREAD * (helpers + 1), int(seconds_left / _SHORTEST_PIECE_SECONDS))
        pieces = iter(self._rows.pieces(trial.stop, at_least=shares if twins else 1))

        def work(model: Java) -> None:
            for piece in pieces:
                if not self._stopped.is_set():
                    self._predict(model, piece)

        self._together(work, twins, helpers if twins else 0)

    def _helpers_that_pay(self, threads: int | None, seconds: float) -> int:
        """Making their copies must be less work than the batch itself."""
        if seconds < _COPY_SECONDS:
            return 0
        copy = _COPY_SECONDS + _COPY_SECONDS_A_BYTE * self._model.heapBytes()
        return max(0, min((threads or _jvm.cores()) - 1, int(seconds / copy)))

    def _together(self, work: Callable[[Java], None], twins: Java, helpers: int) -> None:
        """Each helper makes its own copy, while this thread is already at work."""
        others = [_helpers.submit(lambda: work(twins.get())) for _ in range(helpers)]
        try:
            work(self._model)
            for other in others:
                other.result()
        finally:
            self._stopped.set()
            wait(others)

    def _predict(self, model: Java, piece: slice) -> float:
        converted = self._rows.convert(piece)
        start = time.perf_counter()
        self._run(model, piece, converted, trains=False)
        return time.perf_counter() - start

    def _run(self, model: Java, piece: slice, converted: Java, *, trains: bool) -> None:
        answers = self.answers[piece]
        out = _jvm.buffer(answers) if answers.size else None
        scores = answers.dtype == np.float64
        batch = _jvm.java_class("arknn.bridge.Batch")(model, converted, trains, out, scores)
        while _jvm.advance(batch) and not self._stopped.is_set():
            pass
