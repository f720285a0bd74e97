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
from typing import Any, BinaryIO

from ..._runtime import OPTIONS_VARIABLE
from ..cells import FAILED, TIMED_OUT, UNTIMED, Cell, Failure, Outcome
from ..datasets import Blocks
from ..environment import GIVEN_OPTIONS_VARIABLE
from . import measure

_TIMED_OUT_STATUS = 124
_LAST_BYTES = 4000
# A cell has one core, and only its own thread is timed. NumPy and its like would start more.
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Worker:
    """Runs one family of learners. In a shared JVM, code compiled for one would slow the next."""

    def __init__(self, first: Cell) -> None:
        self.family = first.family
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        given = os.environ.get(OPTIONS_VARIABLE, "")
        times_java = first.timed and first.recipe.runs_in_java
        options = f"{measure.JAVA_OPTIONS} {given}" if times_java else given
        java = {OPTIONS_VARIABLE: options, GIVEN_OPTIONS_VARIABLE: given}
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_ONE_THREAD | dict(os.environ) | java,
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )

    def serves(self, cell: Cell) -> bool:
        return cell.family in (self.family, UNTIMED) and self._process.poll() is None

    def run(self, cell: Cell, blocks: Blocks, timeout: float | None) -> Outcome:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        self.family = cell.family  # After another family's cell, it is no longer fit for its own.
        try:
            pickle.dump((cell, blocks, timeout), requests)
            requests.flush()
            outcome: Outcome = pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._process.wait()
            if status == _TIMED_OUT_STATUS:
                return Failure(TIMED_OUT, f"not finished after {timeout:g} s")
            return self._death(status)
        return outcome

    def _death(self, status: int) -> Failure:
        """What the process last printed stands in for a traceback."""
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LAST_BYTES))
        printed = self._log.read().decode(errors="replace")
        said = [one for one in printed.splitlines() if one[:1].strip() and "WARNING" not in one]
        last_words = f": {said[-1]}" if said else ""
        return Failure(FAILED, f"its process ended with status {status}{last_words}", printed)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._log, self._process:
            self.kill()


def serve() -> None:
    """The child's side: answer each request on standard input."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Some of MOA's learners print.
    # On Windows, loading a library such as the JVM waits for as long as any thread is reading
    # standard input. So the requests are read from a duplicate, and standard input is left empty.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    try:
        while True:
            pickle.dump(_attempt(*requests.get()), replies)
            replies.flush()
    finally:
        os._exit(1)


def _listen(pipe: BinaryIO, requests: "queue.SimpleQueue[Any]") -> None:
    """However the parent ends, its pipe closes, and this process ends too, even in mid-cell."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _attempt(cell: Cell, blocks: Blocks, timeout: float | None) -> Outcome:
    try:
        return measure.measure(cell, blocks, partial(_guard, timeout))
    except (Exception, SystemExit) as error:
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
