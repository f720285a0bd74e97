"""Runs cells on a Dask cluster. The rows travel with the tasks, so no disk need be shared."""

import threading
import warnings
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from ..._version import __version__
from ...errors import InputError
from ..cells import FAILED, Cell, Failure, Outcome
from ..datasets import Blocks
from .pool import POLL_SECONDS
from .process import Worker

_CONNECT_SECONDS = 10

# On each Dask worker: its child processes that are between cells.
_idle: list[Worker] = []
_idle_lock = threading.Lock()


def run_on_cluster(
    cells: list[Cell], data: dict[str, Blocks], timeout: float | None, address: str
) -> Generator[tuple[Cell, Outcome]]:
    """Each cell's outcome, as it finishes. Dask gives a lost worker's cells to the others."""
    with _connect(address) as client, warnings.catch_warnings():
        # Scattered data would be lost with its worker; a task's result is made again.
        warnings.filterwarnings("ignore", "Sending large graph")
        rows = {
            digest: client.submit(_Rows.identity, _Rows(data[digest]), pure=False)
            for digest in {cell.digest for cell in cells}
        }
        families = list(dict.fromkeys(cell.family for cell in cells))
        finished: SimpleQueue[Any] = SimpleQueue()
        running = {}
        for place, cell in enumerate(sorted(cells, key=lambda c: families.index(c.family))):
            arguments = cell, rows[cell.digest], timeout, __version__
            future = client.submit(_run_cell, *arguments, pure=False, priority=-place)
            running[future.key] = cell, future
            future.add_done_callback(finished.put)
        try:
            while running:
                with suppress(Empty):
                    cell, future = running.pop(finished.get(timeout=POLL_SECONDS).key)
                    yield cell, _outcome(future)
        finally:
            if client.status == "running":
                client.run(_close_idle, on_error="ignore")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'pymoa-arknn[dask]'") from None
    if not address.strip():
        raise InputError("the scheduler's address is empty")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"no Dask scheduler at {address}: {error}") from None


def _outcome(future: Any) -> Outcome:
    try:
        outcome: Outcome = future.result()
    except Exception as error:
        return Failure.of(error)
    return outcome


class _Rows:
    """Keeps Dask from searching the blocks for tasks."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks

    def identity(self) -> "_Rows":
        return self

    def __sizeof__(self) -> int:
        return sum(map(len, self.blocks))


def _run_cell(cell: Cell, rows: _Rows, timeout: float | None, version: str) -> Outcome:
    if version != __version__:
        return Failure(FAILED, f"a Dask worker has version {__version__}, the client {version}")
    with _idle_lock:
        _idle.sort(key=lambda worker: worker.serves(cell))
        worker = _idle.pop() if _idle else Worker(cell)
    if not worker.serves(cell):
        worker.close()
        worker = Worker(cell)
    outcome = worker.run(cell, rows.blocks, timeout)
    with _idle_lock:
        _idle.append(worker)
    return outcome


def _close_idle() -> None:
    with _idle_lock:
        while _idle:
            _idle.pop().close()
