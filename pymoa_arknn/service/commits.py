"""Group commit: requests that arrive together share one transaction, and one write to the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from .errors import Refusal
from .store import Store


class Commits:
    """A request calls ``join``, changes the store without awaiting anything, and then waits for
    the outcome that ``join`` gave it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._outcome: asyncio.Future[Exception | None] | None = None
        self._durable = False
        self._undo: list[Callable[[], None]] = []

    def join(self, *, durable: bool) -> "asyncio.Future[Exception | None]":
        """Opens a transaction, or joins the open one. Its outcome is None or why it failed."""
        if durable and not self._durable:
            self.flush()
        if self._outcome is None:
            self._store.begin(durable=durable)
            self._durable = durable
            loop = asyncio.get_running_loop()
            self._outcome = loop.create_future()
            loop.call_soon(self.flush)  # After the requests that are ready now.
        return self._outcome

    def on_failure(self, undo: Callable[[], None]) -> None:
        """Registers what brings memory back in step with the store if this transaction fails."""
        self._undo.append(undo)

    def flush(self) -> None:
        """Commits now."""
        if self._outcome is None:
            return
        try:
            self._store.commit()
        except sqlite3.Error as error:
            self.abort(error)
        else:
            self._end(None)

    def abort(self, cause: Exception) -> None:
        """Fails every request of the open transaction."""
        with suppress(sqlite3.Error):
            self._store.rollback()
        for undo in self._undo:
            undo()
        self._end(cause)

    def _end(self, failure: Exception | None) -> None:
        if self._outcome is not None and not self._outcome.done():
            self._outcome.set_result(failure)
        self._outcome, self._undo = None, []


def unavailable(cause: Exception) -> Refusal:
    """The answer to a request that failed through no fault of its own."""
    return Refusal(503, f"the request was not carried out; send it again ({cause})")
