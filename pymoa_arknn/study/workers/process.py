"""A child process that runs cells, so that a crash or a time-out costs only its own cell.

It is started afresh, not forked and not by multiprocessing: a forked JVM hangs, and
multiprocessing would run the user's script again.
"""

import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ..._runtime import OPTIONS_VARIABLE
from ..datasets import Blocks
from ..grid import FAILED, TIMED_OUT, Cell, Failure, Outcome
from . import measure

_TIMED_OUT_STATUS = 124
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Worker:
    """Runs one family of learners. In a shared JVM, code compiled for one would slow the next."""

    def __init__(self, family: str) -> None:
        self.family = family
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        java_options = f"{measure.JAVA_OPTIONS} {os.environ.get(OPTIONS_VARIABLE, '')}"
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {OPTIONS_VARIABLE: java_options},
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )

    def serves(self, cell: Cell) -> bool:
        return self.family == cell.family and self._process.poll() is None

    def run(self, cell: Cell, blocks: Blocks, timeout: float | None) -> Outcome:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            pickle.dump((cell, blocks, timeout), requests)
            requests.flush()
            outcome: Outcome = pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._process.wait()
            if status == _TIMED_OUT_STATUS:
                return Failure(TIMED_OUT, f"not finished after {timeout:g} s")
            return Failure(FAILED, f"its process ended with status {status}{self._last_words()}")
        return outcome

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1000))
        lines = self._log.read().decode(errors="replace").splitlines()
        said = [line for line in lines if line.strip() and not line.startswith(("WARNING", "\t"))]
        return f": {said[-1]}" if said else ""

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._log, self._process:
            self.kill()


def serve() -> None:
    """The child's side: answer each request on standard input."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Some of MOA's learners print.
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        while True:
            pickle.dump(_attempt(*requests.get()), replies)
            replies.flush()
    finally:
        os._exit(1)


def _listen(requests: "queue.SimpleQueue[Any]") -> None:
    """However the parent ends, its pipe closes, and this process ends too, even in mid-cell."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(cell: Cell, blocks: Blocks, timeout: float | None) -> Outcome:
    try:
        return measure.measure(cell, blocks, partial(_guard, timeout))
    except Exception as error:
        return Failure.of(error)


@contextmanager
def _guard(timeout: float | None, grace: float) -> Iterator[None]:
    if timeout is None:
        yield
        return
    seconds = min(timeout + grace, threading.TIMEOUT_MAX)
    timer = threading.Timer(seconds, os._exit, [_TIMED_OUT_STATUS])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
