"""Which models are in memory: they come on demand, and leave when idle or when room is short."""

import asyncio
import logging
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from .. import _bridge
from .._jvm import Java
from ..errors import JavaError
from . import _events
from .commits import Commits
from .errors import Refusal
from .settings import Settings
from .snapshots import Snapshots
from .store import Store

_LESSONS_BETWEEN_SNAPSHOTS = 5000
# Replaying fewer lessons than this costs no more than a snapshot would.
_FEWEST_LESSONS_TO_SAVE = 10
_LESSONS_PER_REPLAY = 250
# The rest is for requests, for models that are loading, and for the garbage collector.
_SHARE_OF_HEAP = 0.4
# Measuring a model is slow, so between measurements its growth is guessed from its requests.
_GUESSED_BYTES_PER_REQUEST_BYTE = 40

_log = logging.getLogger("pymoa_arknn.service")


@dataclass(eq=False)
class Tenant:
    """One model name. Whoever uses, loads or saves its model holds the lock."""

    name: str
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    model: Java = None
    number: int | None = None  # None until the store has it.
    last_lesson: int = 0
    unsaved_lessons: int = 0
    alarms: int = 0
    measured_bytes: int = 0
    guessed_bytes: int = 0
    used_at: float = 0.0


class Residents:
    """Loading and saving run on other threads, so that the other models go on answering."""

    def __init__(
        self, store: Store, snapshots: Snapshots, commits: Commits, settings: Settings
    ) -> None:
        self._store = store
        self._snapshots = snapshots
        self._commits = commits
        self._settings = settings
        self._tenants: WeakValueDictionary[str, Tenant] = WeakValueDictionary()
        self._least_recent_first: OrderedDict[Tenant, None] = OrderedDict()
        self._most_bytes = _SHARE_OF_HEAP * _bridge.heap_limit()
        self.bytes = 0

    def __len__(self) -> int:
        return len(self._least_recent_first)

    def tenant(self, name: str) -> Tenant:
        tenant = self._tenants.get(name)
        if tenant is None:
            tenant = self._tenants[name] = Tenant(name)
        return tenant

    async def load(self, tenant: Tenant) -> None:
        """Brings a model in from its snapshot and later lessons, or makes a new one."""
        record = self._store.model(tenant.name)
        if record is None:
            if self._store.model_count() >= self._settings.max_models:
                raise Refusal(409, f"the limit of {self._settings.max_models:,} models is reached")
            model = _events.new_model(self._settings.learner, self._settings.columns_json)
            last = replayed = 0
        else:
            model, last = await self._from_snapshot(record.number) or (
                _events.new_model(record.learner, record.columns),
                0,
            )
            replayed = 0
            while lessons := self._store.lessons(record.number, last, _LESSONS_PER_REPLAY):
                await asyncio.to_thread(_events.replay, model, lessons)
                last, replayed = lessons[-1].number, replayed + len(lessons)
        tenant.model, tenant.number = model, record.number if record else None
        tenant.last_lesson, tenant.unsaved_lessons = last, replayed
        tenant.alarms = record.alarms if record else 0
        self._least_recent_first[tenant] = None
        self.touch(tenant)
        self._measure(tenant)

    async def _from_snapshot(self, number: int) -> tuple[Java, int] | None:
        if not self._snapshots.exists(number):
            return None
        found = await asyncio.to_thread(self._snapshots.load, number)
        # A store that was restored from a backup may be older than the snapshot.
        if found and self._store.has_lesson(number, found[1]):
            return found
        self._snapshots.remove(number)
        return None

    def touch(self, tenant: Tenant) -> None:
        tenant.used_at = time.monotonic()
        self._least_recent_first.move_to_end(tenant)

    def note_growth(self, tenant: Tenant, request_bytes: int) -> None:
        guess = _GUESSED_BYTES_PER_REQUEST_BYTE * request_bytes
        tenant.guessed_bytes += guess
        self.bytes += guess
        if tenant.guessed_bytes > tenant.measured_bytes:
            self._measure(tenant)

    def _measure(self, tenant: Tenant) -> None:
        size = _events.heap_bytes(tenant.model)
        self.bytes += size - tenant.measured_bytes - tenant.guessed_bytes
        tenant.measured_bytes, tenant.guessed_bytes = size, 0

    def drop(self, tenant: Tenant) -> None:
        """Lets go of a model without saving it. The store has all that it needs to come back."""
        self._least_recent_first.pop(tenant, None)
        self.bytes -= tenant.measured_bytes + tenant.guessed_bytes
        tenant.model = None
        tenant.measured_bytes = tenant.guessed_bytes = tenant.unsaved_lessons = 0

    def is_due_a_snapshot(self, tenant: Tenant) -> bool:
        return tenant.unsaved_lessons >= _LESSONS_BETWEEN_SNAPSHOTS

    async def save_if_due(self, tenant: Tenant) -> None:
        async with tenant.lock:
            if self.is_due_a_snapshot(tenant):
                await self._save(tenant)

    async def _save(self, tenant: Tenant) -> None:
        self._commits.flush()  # A snapshot must hold no lesson that may yet be rolled back.
        if tenant.number is None or tenant.unsaved_lessons < _FEWEST_LESSONS_TO_SAVE:
            return
        tenant.unsaved_lessons = 0
        try:
            await asyncio.to_thread(
                self._snapshots.save, tenant.number, tenant.model, tenant.last_lesson
            )
        except (OSError, JavaError) as error:
            _log.warning("no snapshot of %r, so it will load slowly: %s", tenant.name, error)

    def is_crowded(self) -> bool:
        return self.bytes > self._most_bytes and len(self) > 1

    async def make_room(self) -> None:
        while self.is_crowded():
            await self._evict(next(iter(self._least_recent_first)))

    async def evict_idle(self, seconds: float) -> None:
        since = time.monotonic() - seconds
        while self and (oldest := next(iter(self._least_recent_first))).used_at <= since:
            await self._evict(oldest)

    async def _evict(self, tenant: Tenant) -> None:
        async with tenant.lock:
            await self._save(tenant)
            self.drop(tenant)
