"""Runs cells on this machine's cores."""

from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from ..cells import UNTIMED, Cell, Outcome
from ..datasets import Blocks
from .process import Worker

# Once Java is running, Ctrl-C does not wake a thread that waits without a time-out.
POLL_SECONDS = 0.2


def run_locally(
    cells: list[Cell], data: dict[str, Blocks], timeout: float | None, jobs: int
) -> Generator[tuple[Cell, Outcome]]:
    """Each cell's outcome, as it finishes. Closing the generator stops the workers."""
    waiting = list(cells)
    running: dict[Future[Outcome], tuple[Cell, Worker]] = {}
    threads = ThreadPoolExecutor(jobs)

    def start(worker: Worker | None) -> None:
        # A warm worker keeps to its family; a new one prefers a family that has none.
        cell = next((cell for cell in waiting if worker and worker.family == cell.family), None)
        if cell is None and waiting:
            taken = {busy.family for busy, _ in running.values()} | {UNTIMED}
            cell = next((cell for cell in waiting if cell.family not in taken), waiting[0])
        if worker and not (cell and worker.serves(cell)):
            worker.close()
            worker = None
        if cell:
            waiting.remove(cell)
            worker = worker or Worker(cell)
            running[threads.submit(worker.run, cell, data[cell.digest], timeout)] = cell, worker

    try:
        for _ in range(min(jobs, len(cells))):
            start(None)
        while running:
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running[future][0], future.result()
                start(running.pop(future)[1])
    finally:
        for _, worker in running.values():
            worker.kill()
        threads.shutdown()
        for _, worker in running.values():
            worker.close()
