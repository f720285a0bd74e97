"""Carries out requests, so that no answer is given before what it promises is in the store.

All of it runs on the event loop's thread: a row takes less time than a hand-over to another.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Literal, TypeVar

from ..errors import JavaError
from . import _events
from .commits import Commits, unavailable
from .errors import Refusal
from .ledger import Ledger
from .residents import Residents, Tenant
from .settings import Settings
from .snapshots import Snapshots
from .store import ModelRecord, Store

T = TypeVar("T")
Kind = Literal["predict", "learn", "batch"]

_CHORE_SECONDS = 1.0
_EXPIRED_ROWS_PER_COMMIT = 200
_MOST_NOTICES = 100
_FAILURES = (sqlite3.Error, OSError, JavaError)

_log = logging.getLogger("pymoa_arknn.service")


class Tagger:
    def __init__(self, settings: Settings) -> None:
        _events.check_learner(settings.learner, settings.columns_json)
        self._settings = settings
        self.store = Store(settings.store)
        self._snapshots = Snapshots(settings.store / "snapshots")
        self._commits = Commits(self.store)
        self.residents = Residents(self.store, self._snapshots, self._commits, settings)
        self._ledger = Ledger(self.store, self._commits, settings, self.residents.drop)
        self._handler = _events.Handler(self._ledger, settings.wait_millis)
        self._said: set[str] = set()
        self._forgot_at: dict[str, float] = {}
        self._background: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = asyncio.create_task(self._do_chores())
        try:
            yield
        finally:
            chores.cancel()
            for task in self._background:
                task.cancel()
            self._commits.flush()
            self.store.close()

    async def answer(self, name: str, kind: Kind, body: bytes) -> bytes:
        """The JSON answer to the JSON body of a request."""
        # Requests that are ready go through each stage together, which keeps it in the CPU's cache.
        await asyncio.sleep(0)
        tenant = self.residents.tenant(name)
        try:
            async with tenant.lock:
                if tenant.model is None:
                    await self.residents.load(tenant)
                outcome = self._commits.join(durable=kind != "predict")
                answer = self._change(lambda: self._handle(tenant, kind, body))
        except _FAILURES as failure:
            raise unavailable(failure) from None
        if failed := await outcome:
            raise unavailable(failed)
        if self.residents.is_due_a_snapshot(tenant):
            self._start(self.residents.save_if_due(tenant))
        if self.residents.is_crowded():
            await self.residents.make_room()
        return answer

    def _handle(self, tenant: Tenant, kind: Kind, body: bytes) -> bytes:
        self._ledger.tenant = tenant
        self.residents.touch(tenant)
        lesson_before = tenant.last_lesson
        if kind != "predict":
            self._ledger.drop_on_failure()
        try:
            answer = self._handler.answer(tenant.model, kind, body)
            if kind == "predict":
                self._ledger.model_number()
        except Exception as failure:
            if not isinstance(failure, Refusal):
                self.residents.drop(tenant)  # It may have stopped in the middle of a row.
            raise
        finally:
            if tenant.number is None:
                self.residents.drop(tenant)
        if tenant.last_lesson != lesson_before:
            self.residents.note_growth(tenant, len(body))
            self._store_alarms(tenant)
            self._log_notices(tenant)
        return answer

    def _store_alarms(self, tenant: Tenant) -> None:
        alarms = _events.alarms(tenant.model)
        if tenant.number is not None and alarms != tenant.alarms:
            self.store.set_alarms(tenant.number, alarms)
            tenant.alarms = alarms

    def _log_notices(self, tenant: Tenant) -> None:
        """Models tend to have the same columns, so each notice is logged for only one of them."""
        for notice in _events.notices(tenant.model):
            if notice not in self._said and len(self._said) < _MOST_NOTICES:
                self._said.add(notice)
                _log.warning("note: in the model %r, %s", tenant.name, notice)

    def _change(self, change: Callable[[], T]) -> T:
        """A refusal has changed nothing. Any other failure may have left a change half made."""
        try:
            return change()
        except Refusal:
            raise
        except Exception as failure:
            self._commits.abort(failure)
            raise

    def record(self, name: str) -> ModelRecord:
        self._commits.flush()
        record = self.store.model(name)
        if record is None:
            raise Refusal(404, "there is no model of this name")
        return record

    async def forget(self, name: str, id: str) -> None:
        """Erases a row, and all that was made from it: the model is then made again without it."""
        tenant = self.residents.tenant(name)
        try:
            async with tenant.lock:
                number = self.record(name).number
                if self.store.last_lesson(number, id):
                    self._snapshots.remove(number)
                    self.residents.drop(tenant)
                    self._forgot_at[name] = time.monotonic()
                await self._commit_alone(lambda: self.store.forget(number, id))
                self._commits.flush()
                self.store.scrub()
        except _FAILURES as failure:
            raise unavailable(failure) from None

    async def _commit_alone(self, change: Callable[[], T]) -> T:
        self._commits.flush()
        outcome = self._commits.join(durable=True)
        result = self._change(change)
        self._commits.flush()
        if failed := await outcome:
            raise failed
        return result

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def _do_chores(self) -> None:
        while True:
            await asyncio.sleep(_CHORE_SECONDS)
            try:
                self._start_rebuilds()
                await self.residents.evict_idle(self._settings.idle_seconds)
                while await self._commit_alone(self._expire_some) == _EXPIRED_ROWS_PER_COMMIT:
                    await asyncio.sleep(0)
            except _FAILURES as failure:
                _log.warning("old rows could not be erased: %s", failure)

    def _expire_some(self) -> int:
        before = _events.now_millis() - self._settings.wait_millis
        return self.store.expire(before, _EXPIRED_ROWS_PER_COMMIT)

    def _start_rebuilds(self) -> None:
        """A model waits for a pause in its deletions, so that a run of them costs one rebuild."""
        pause_began = time.monotonic() - _CHORE_SECONDS
        for name in [name for name, at in self._forgot_at.items() if at < pause_began]:
            del self._forgot_at[name]
            self._start(self._rebuild(self.residents.tenant(name)))

    async def _rebuild(self, tenant: Tenant) -> None:
        async with tenant.lock:
            if tenant.model is None:
                await self.residents.load(tenant)
        await self.residents.save_if_due(tenant)
        await self.residents.make_room()
